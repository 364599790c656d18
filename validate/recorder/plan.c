#include "validate/recorder/plan.h"

#include "base/system/output.h"
#include "base/system/path.h"
#include "base/system/process.h"
#include "isa/control.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char *scratch_name(Arena *arena, const Workshop *workshop, const char *key, const char *suffix) {
    uint64_t hash = 0;
    for (; *key; key++)
        hash = splitmix64(hash + (unsigned char)*key);
    return arena_printf(arena, "%s/%016" PRIx64 "%s", workshop->scratch, hash, suffix);
}

// The GPU cannot run a listing, so one stands for the cubin or source of the same name.
static bool find_origin(Arena *arena, CodeFile *file, Error *error) {
    static const char *const SUFFIXES[] = {".cubin", ".cu", ".ptx"};
    const char *dot = strrchr(file->path, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - file->path) : strlen(file->path));
    bool is_usable = code_file_is_source(file->path) || text_ends_with(file->path, ".cubin");
    char whole[PATH_MAX];
    for (int i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (realpath(is_usable ? file->path : arena_printf(arena, "%.*s%s", stem, file->path, SUFFIXES[i]),
                     whole)) {
            file->path = arena_printf(arena, "%s", whole);
            return true;
        }
    return BAD_INPUT(error, file->named_at, "a GPU needs %.*s.cu, .ptx or .cubin to run this code", stem,
                     file->path);
}

// Leaves the cubin and its listing in the scratch folder, unless an earlier plan has.
static bool build(Arena *arena, const CodeFile *file, const char *cubin, const char *listing, Error *error) {
    if (access(listing, F_OK) == 0)
        return true;
    char *text;
    Process cuobjdump = {.remedy = TOOLS_REMEDY};
    PROCESS_ADD(arena, &cuobjdump, "cuobjdump", "-elf", "-sass", "-res-usage", cubin);
    return (!code_file_is_source(file->path) || code_file_compile(arena, file, cubin, error)) &&
           process_run(arena, &cuobjdump, file->named_at, &text, error) && output_text(listing, text, error);
}

static bool is_same_instruction(const Statement *a, const Statement *b) {
    char codes[2][CONTROL_TEXT_SIZE];
    control_format(a->control, codes[0]);
    control_format(b->control, codes[1]);
    return (a->encoded && b->encoded ? a->low_word == b->low_word : strcmp(a->text, b->text) == 0) &&
           (!a->control.given || strcmp(codes[0], codes[1]) == 0);
}

static bool check_same_code(const Function *listed, const Function *built, const CodeFile *file,
                            Error *error) {
    const Statement *ours = listed->source.statements.items, *theirs = built->source.statements.items;
    int count = listed->source.statements.count;
    for (int i = 0; i < count; i++)
        if (i == built->source.statements.count || !is_same_instruction(&ours[i], &theirs[i]))
            return BAD_INPUT(error, ours[i].origin,
                             "'%s' gives other machine code from here on; make the listing again, or use the "
                             "compiler that made it",
                             file->path);
    return true;
}

static bool plan_kernel(Plan *plan, const Workshop *workshop, const Launch *launch) {
    Arena *arena = &plan->arena;
    EACH(earlier, plan->kernels)
        if (earlier->launch->code_of_warp[0] == launch->code_of_warp[0]) {
            PlannedKernel again = {launch, earlier->cubin, earlier->function};
            *APPEND(arena, plan->kernels) = again;
            return true;
        }
    const IniSection *section = ini_section(&plan->workload->sections, "kernel", launch->name);
    const IniEntry *code = ini_entry(section, "code"), *flags = ini_entry(section, "nvcc_flags");
    int architecture = launch->function->program.architecture;
    CodeFile file = {.path = path_beside(arena, plan->workload->file, code->value),
                     .flags = flags ? flags->value : "",
                     .architecture = architecture == NOT_STATED
                                         ? wsim_result(plan->sim)->config->gpu.architecture
                                         : architecture,
                     .named_at = code->origin};
    if (!find_origin(arena, &file, &plan->error))
        return false;
    const char *key = arena_printf(arena, "%s\n%s\n%d", file.path, file.flags, file.architecture);
    const char *listed = scratch_name(arena, workshop, key, ".sass");
    PlannedKernel kernel = {
        .launch = launch,
        .cubin = code_file_is_source(file.path) ? scratch_name(arena, workshop, key, ".cubin") : file.path};
    int lock =
        open(scratch_name(arena, workshop, key, ".lock"), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (lock < 0)
        return CANNOT_WRITE(workshop->scratch, &plan->error);
    flock(lock, LOCK_EX);
    bool built = build(arena, &file, kernel.cubin, listed, &plan->error);
    close(lock);

    Listing *listing = NEW(arena, Listing, 1);
    const char *name = *launch->function->program.name ? launch->function->program.name : launch->name;
    if (!built || !listing_read(arena, listed, code->origin, listing, &plan->error))
        return false;
    Functions functions = listing_functions(arena, listing);
    Wanted wanted = {
        .name = name, .architecture = file.architecture, .file = file.path, .named_at = code->origin};
    Function *function;
    if (!function_choose(&functions, &wanted, &function, &plan->error))
        return false;
    kernel.function = function;
    *APPEND(arena, plan->kernels) = kernel;
    return check_same_code(launch->function, kernel.function, &file, &plan->error);
}

static bool load(Plan *plan, const Setup *setup, const char *path) {
    Wsim *earlier = plan->sim;
    bool loaded = setup_load(setup, path, &plan->sim, &plan->error);
    plan->workload = wsim_result(plan->sim)->workload;
    wsim_destroy(earlier);
    return loaded;
}

static bool make(Plan *plan, const Workshop *workshop) {
    if (!load(plan, &workshop->setup, plan->path))
        return false;
    if (plan->workload->textures.count)
        return BAD_INPUT(&plan->error, (Origin){plan->path, 0}, "the recorder cannot make a [texture]");
    if (plan->workload->is_shared || plan->workload->managed_room)
        return BAD_INPUT(&plan->error, (Origin){plan->path, 0},
                         "the recorder makes one launch after another, on plain buffers; remove %s",
                         plan->workload->is_shared ? "the streams, contexts and times" : "'managed'");
    const char *probe = scratch_name(&plan->arena, workshop, plan->path, ".wl");
    if (plan->workload->is_mix && !(mix_write_as_probe(&plan->arena, plan->workload, probe, &plan->error) &&
                                    load(plan, &workshop->setup, probe)))
        return false;
    EACH(launch, plan->workload->launches)
        if (!plan_kernel(plan, workshop, launch))
            return false;
    return true;
}

void plan_make(Plan *plan, const Workshop *workshop) {
    plan->failed = !make(plan, workshop);
}

void plan_free(Plan *plan) {
    wsim_destroy(plan->sim);
    arena_free(&plan->arena);
}
