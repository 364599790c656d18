#include "front/trace/load.h"

#include "base/system/path.h"
#include "base/text/file.h"
#include "base/text/mangled.h"
#include "front/trace/replay.h"
#include "front/workload/kernel/kernel.h"

#include <string.h>

enum { COPY_BYTES = WARP_SIZE * 16 };

// Launches of one kernel share its code.
typedef struct {
    const char *name;
    uint64_t architecture;
    SeenCode seen;
    Function *function; // in the listing, or NULL
    Launch first;       // has the code, once that is made
} Kernel;

typedef struct {
    Reader r;
    Replay *replay;
    AddressMap *map;
    Arena scratch;
    LIST(Kernel) kernels;
    LIST(int) kernel_of; // each launch
    CodeInput input;
    bool has_listing, is_listed; // the second, if it has any of the kernels
} TraceLoader;

static int kernel_for(TraceLoader *l, const TraceHeader *header, const SeenCode *seen) {
    EACH(kernel, l->kernels)
        if (strcmp(kernel->name, header->name) == 0 && kernel->architecture == header->architecture &&
            seen_code_merge(&l->scratch, &kernel->seen, seen))
            return (int)(kernel - l->kernels.items);
    Kernel *kernel = APPEND(&l->scratch, l->kernels);
    *kernel =
        (Kernel){.name = arena_printf(l->r.arena, "%s", header->name), .architecture = header->architecture};
    seen_code_merge(&l->scratch, &kernel->seen, seen);
    return l->kernels.count - 1;
}

static bool scan_file(TraceLoader *l, const char *path, Origin named_at) {
    const Config *config = l->r.config;
    if (l->replay->launches.count == LAUNCH_LIMIT)
        return BAD_INPUT(l->r.error, named_at, "a run has at most %d launches", LAUNCH_LIMIT);
    Arena arena = {0};
    Scan scan = {&arena, &l->replay->spool, l->map, (uint32_t)config->carve_outs[config->carve_out_count - 1],
                 l->r.error};
    ScannedLaunch *launch = APPEND(l->r.arena, l->replay->launches);
    SeenCode seen;
    bool done = scan_launch(&scan, path, named_at, launch, &seen);
    if (done) {
        int kernel = *APPEND(&l->scratch, l->kernel_of) = kernel_for(l, &launch->header, &seen);
        launch->header.name = l->kernels.items[kernel].name;
    }
    arena_free(&arena);
    return done;
}

static bool names_trace(const char *path) {
    return text_ends_with(path, ".xz") || strcasestr(basename(path), ".trace");
}

// Accel-Sim skips a line that it does not know, which here gets a warning. Copies take no time in either.
static bool scan_list(TraceLoader *l, const char *path) {
    char *text;
    Origin origin = {path, 0};
    if (!text_read(&l->scratch, path, (Origin){"--trace", 0}, &text, l->r.error))
        return false;
    for (char *line; (line = text_next_line(&text));) {
        origin.line++;
        if (text_starts_with(line, "kernel") || names_trace(line)) {
            if (!scan_file(l, path_beside(l->r.arena, path, line), origin))
                return false;
        } else if (*line && !text_starts_with(line, "Memcpy") && l->r.loader.warnings->count < 8) {
            warn(&l->r.loader, origin, "skipped, as it names no trace and no copy: '%.80s'", line);
        }
    }
    return l->replay->launches.count ||
           BAD_INPUT(l->r.error, (Origin){path, 1},
                     "no trace is named here; expected lines like kernel-1.traceg");
}

static bool check_listed(TraceLoader *l, const SeenCode *seen, const Program *program) {
    for (int at = 0; at < seen->sites.count; at++) {
        const TraceSite *site = &seen->sites.items[at];
        const Instruction *in = at < program->code.count ? &program->code.items[at] : NULL;
        if (site->opcode && !in)
            return BAD_INPUT(l->r.error, site->origin, "the code in %s ends before this PC",
                             l->input.file.path);
        if (site->opcode && strcmp(trace_mnemonic(in, DIALECT_OWN).text, site->in.mnemonic) != 0)
            return BAD_INPUT(l->r.error, site->origin,
                             "the trace has %s at this PC, but %s:%d has '%.200s'; is that another build?",
                             site->in.mnemonic, in->origin.file, in->origin.line, in->text);
    }
    return true;
}

static bool read_listed(TraceLoader *l, const Kernel *kernel, Code *code) {
    code->program = function_program(kernel->function);
    return link_kernel(&l->r.loader, &l->input, kernel->function, kernel->first.origin, code) &&
           check_listed(l, &kernel->seen, &code->program);
}

static bool make_code(TraceLoader *l, Kernel *kernel, uint32_t first) {
    const SeenCode *seen = &kernel->seen;
    Launch *launch = &kernel->first;
    Code *code = *APPEND(l->r.arena, launch->codes) = NEW(l->r.arena, Code, 1);
    uint32_t end = 0;
    for (int warp = 0; warp < BLOCK_WARP_LIMIT; warp++)
        if (seen->entry[warp] == first) {
            launch->code_of_warp[warp] = code;
            end = MAX(end, seen->end[warp]);
        }
    if (launch->function && first)
        return BAD_INPUT(l->r.error, seen->sites.items[first].origin,
                         "a warp begins here, and not at PC 0, so its code cannot be a listing's");
    if (launch->function
            ? !read_listed(l, kernel, code)
            : !trace_infer(l->r.arena, seen->sites.items, (int)first, (int)end, &code->program, l->r.error))
        return false;
    code->program.name =
        first ? arena_printf(l->r.arena, "%s+0x%x", launch->name, first * INSTRUCTION_BYTES) : launch->name;
    code->program.architecture = (int)kernel->architecture;
    code->progress_register = NO_REGISTER;
    code_prepare(l->r.arena, code, l->r.config);
    return replay_take_over(&l->r, code, seen->sites.items + first, first, (int)(end - first),
                            launch->function);
}

// A trace is of the build for its own chip, whichever the config describes.
static bool find_listed(TraceLoader *l, Kernel *kernel, Origin origin) {
    if (!l->input.arena) {
        CodeFile file = {.path = l->r.workload->code_file,
                         .flags = "",
                         .architecture = (int)kernel->architecture,
                         .named_at = {"--code", 0}};
        if (!code_input_open(l->r.arena, &file, true, &l->input, l->r.error))
            return false;
    }
    bool is_there;
    if (!code_input_holds(&l->input, kernel->name, &is_there))
        return false;
    if (is_there)
        return code_input_find(&l->input, kernel->name, 1, origin, &kernel->function);
    warn(&l->r.loader, origin, "%s does not have '%.300s', so its control codes are inferred",
         l->input.file.path, kernel->first.name);
    return true;
}

static bool make_kernel(TraceLoader *l, Kernel *kernel, Origin origin) {
    const Config *config = l->r.config;
    Launch *launch = &kernel->first;
    *launch = (Launch){.name = mangled_readable(l->r.arena, kernel->name), .origin = origin, .repeat = 1};
    if (l->has_listing && !find_listed(l, kernel, origin))
        return false;
    launch->function = kernel->function;
    l->is_listed |= launch->function != NULL;
    if ((int)kernel->architecture != config->gpu.architecture)
        warn(&l->r.loader, (Origin){l->r.workload->file, 0},
             "a trace is of sm_%d code, and the config is of an sm_%d (%s); its timing is a guess",
             (int)kernel->architecture, config->gpu.architecture, config->gpu.name);
    for (int warp = 0; warp < BLOCK_WARP_LIMIT && kernel->seen.end[warp]; warp++)
        if (!launch->code_of_warp[warp] && !make_code(l, kernel, kernel->seen.entry[warp]))
            return false;
    return true;
}

static bool make_launch(TraceLoader *l, Kernel *kernel, const ScannedLaunch *scanned) {
    const TraceHeader *header = &scanned->header;
    bool is_first = !kernel->first.name;
    if (is_first && !make_kernel(l, kernel, scanned->origin))
        return false;
    Launch launch = kernel->first;
    launch.origin = scanned->origin;
    launch.later_banks = is_first ? NULL : launch.code_of_warp[0]->banks;
    memcpy(launch.grid, header->grid, sizeof launch.grid);
    memcpy(launch.block, header->block, sizeof launch.block);
    launch.registers = (int)header->registers;
    EACH(code, launch.codes)
        launch.barriers = MAX(launch.barriers, launch.function ? barriers_needed(&(*code)->program) : 0);
    launch.shared_bytes = l->r.config->sm.shared_reserved + (int)header->shared_bytes;
    launch.shared_window = (int)MAX(scanned->shared_end, COPY_BYTES);
    launch.local_bytes = (int)(scanned->local_end - scanned->local_start);
    if (launch.local_bytes > STACK_LIMIT)
        return BAD_INPUT(l->r.error, launch.origin,
                         "its local addresses span %d bytes, and a thread has up to %d", launch.local_bytes,
                         STACK_LIMIT);
    if (header->stream != l->replay->launches.items->header.stream)
        warn(&l->r.loader, (Origin){l->r.workload->file, 0},
             "the launches are of several streams, and are replayed one after another");
    return read_sharing(&l->r, &(IniSection){0}, &launch.sharing) && add_launch(&l->r, &launch);
}

static bool load(TraceLoader *l, const char *path, const char *code) {
    if (!spool_open(&l->replay->spool, l->r.error) ||
        !(names_trace(path) ? scan_file(l, path, (Origin){"--trace", 0}) : scan_list(l, path)))
        return false;
    for (int i = 0; i < l->kernel_of.count; i++)
        if (!make_launch(l, &l->kernels.items[l->kernel_of.items[i]], &l->replay->launches.items[i]))
            return false;
    return !code || l->is_listed ||
           BAD_INPUT(l->r.error, (Origin){code, 0}, "none of the traces' kernels is here");
}

bool trace_load(Arena *arena, const char *path, const char *code, const Config *config, Workload *workload,
                TextList *warnings, Error *error) {
    Replay *replay = NEW(arena, Replay, 1);
    code = code ? shipped_path(arena, NULL, code) : NULL;
    *replay = (Replay){.workload = workload, .cursors.arena = arena};
    *workload =
        (Workload){.file = path, .rounds = 1, .is_intercepted = true, .replay = replay, .code_file = code};
    TraceLoader l = {.replay = replay, .has_listing = code};
    reader_start(&l.r, arena, config, workload, warnings, error);
    l.map = NEW(&l.scratch, AddressMap, 1);
    bool loaded = load(&l, path, code);
    code_input_close(&l.input);
    arena_free(&l.scratch);
    // A module's variables have become buffers, which no access will reach.
    workload->store = (Store){.lacks_values = true};
    return loaded;
}

void trace_close(Workload *workload) {
    if (workload->replay)
        spool_close(&workload->replay->spool);
}
