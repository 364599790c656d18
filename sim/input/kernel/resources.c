// The registers, stack, barriers and shared memory that a launch takes.
#include "isa/opcode.h"
#include "sim/input/kernel/abi.h"
#include "sim/input/kernel/kernel.h"

#include <string.h>

enum { STATIC_SHARED_LIMIT = 48 << 10, DEFAULT_STACK_BYTES = 1024, LOCAL_LIMIT_MIB = 4096 };

// The assembler keeps two registers beyond those that the code names.
int registers_needed(const Program *program) {
    return program->registers_declared != NOT_STATED ? program->registers_declared
                                                     : MIN(program->registers_used + 2, REGISTER_COUNT);
}

// Each function makes its frame by lowering R1.
static int64_t frames_in(const Program *program) {
    int64_t frames = 0;
    EACH(in, program->code) {
        bool sets_r1 = in->operand[0].kind == OPERAND_REGISTER && in->operand[0].index == 1;
        if (!sets_r1 || !(opcode_is(in->opcode, "IADD3") || opcode_is(in->opcode, "VIADD")))
            continue;
        for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
            if (operand->kind == OPERAND_IMMEDIATE && (int32_t)operand->value < 0)
                frames -= (int32_t)operand->value;
    }
    return frames;
}

// As under CUDA, a thread gets the default or what its kernel states, whichever is more. Only a listing of
// bare code states nothing, and then has room for all the frames that it makes.
int stack_needed(const Code *code) {
    int64_t stated =
        code->program.local_bytes != NOT_STATED ? code->program.local_bytes : frames_in(&code->program);
    return code->uses_local ? (int)round_up(MIN(MAX(stated, DEFAULT_STACK_BYTES), STACK_LIMIT), 16) : 0;
}

// The assembler counts up to the highest that the code names, and takes all if a register names one.
int barriers_needed(const Program *program) {
    if (program->barriers != NOT_STATED)
        return MIN(program->barriers, BLOCK_BARRIER_COUNT);
    uint64_t count = 0;
    EACH(in, program->code)
        if (opcode_is(in->opcode, "BAR"))
            count =
                MAX(count, in->operand[0].kind == OPERAND_IMMEDIATE ? in->operand[0].value + 1 : UINT64_MAX);
    return (int)MIN(count, BLOCK_BARRIER_COUNT);
}

static bool read_shared(Reader *r, const IniSection *section, const Code *code, Launch *launch) {
    int dynamic = launch->dynamic_shared;
    const Program *program = &code->program;
    const Abi *abi = abi_of(program);
    // Where the system's bytes come first, a listing's figure counts them too.
    int start = program->architecture != NOT_STATED && abi->reserves_start ? abi->reserved_shared : 0;
    int own = program->shared_bytes > 0 ? MAX(program->shared_bytes - start, 0) : program->shared_bytes;
    if (!read_integer(r, section, "static_shared", (Range){0, SHARED_LIMIT}, &own))
        return false;
    own = own == NOT_STATED && !code->uses_shared ? 0 : own;
    launch->shared_bytes = r->config->sm.shared_reserved + MAX(own, 0) + dynamic;
    launch->shared_told = own == NOT_STATED ? NOT_STATED : abi->reserved_shared + own + dynamic;
    int window = start + (own == NOT_STATED ? STATIC_SHARED_LIMIT : own) + dynamic;
    if (!abi->reserves_start && reads_reserved_shared(program))
        window = (int)round_up(window, r->config->sm.shared_unit) + abi->reserved_shared;
    launch->shared_window = code->uses_shared || reads_reserved_shared(program) ? window : 0;
    if (own == NOT_STATED && program->architecture != NOT_STATED)
        warn(r, section->origin,
             "the listing does not give the static shared memory, so occupancy leaves it out; "
             "make it with cuobjdump -sass -res-usage, or add 'static_shared = BYTES'");
    return true;
}

// Bytes, or a share of the largest carve-out, as cudaFuncAttributePreferredSharedMemoryCarveout takes it.
static bool read_carve_out(Reader *r, const IniSection *section, Launch *launch) {
    const IniEntry *entry = ini_entry(section, "carve_out");
    if (!entry)
        return true;
    int64_t amount = 0, most = most_shared_bytes(r->config);
    bool is_share = text_ends_with(entry->value, "%");
    const char *number = arena_copy(r->arena, entry->value, strlen(entry->value) - is_share);
    if (!read_wide(r, number, entry, (Range){0, is_share ? 100 : most}, &amount))
        return false;
    if (!is_share && amount && amount <= 100)
        return BAD_INPUT(r->error, entry->origin, "write '%d%%' for a share, or a size such as 64 KiB",
                         (int)amount);
    launch->has_carve_out = true;
    launch->carve_out = (int)(is_share ? amount * most / 100 : amount);
    return true;
}

bool read_resources(Reader *r, const IniSection *section, const Code *code, Launch *launch) {
    launch->registers = registers_needed(&code->program);
    launch->local_bytes = stack_needed(code);
    launch->barriers = barriers_needed(&code->program);
    if (!read_integer(r, section, "registers", (Range){1, REGISTER_COUNT}, &launch->registers) ||
        !read_integer(r, section, "stack", (Range){0, STACK_LIMIT}, &launch->local_bytes))
        return false;
    launch->local_bytes = (int)round_up(launch->local_bytes, 16);
    return read_shared(r, section, code, launch) && read_carve_out(r, section, launch);
}

bool add_launch(Reader *r, Launch *launch) {
    if (!launch_fit(launch, r->config, r->error))
        return false;
    int64_t blocks = MIN((int64_t)launch_blocks(launch), r->config->gpu.sms * launch->occupancy.blocks);
    int64_t local_mib = blocks * launch_warps(launch) * WARP_SIZE * launch->local_bytes >> 20;
    if (local_mib > LOCAL_LIMIT_MIB)
        return BAD_INPUT(
            r->error, launch->origin,
            "with %d bytes of stack each, the resident threads take %lld MiB, and the limit is %d; "
            "use fewer threads, or lower gpu.sms",
            launch->local_bytes, (long long)local_mib, LOCAL_LIMIT_MIB);
    *APPEND(r->arena, r->workload->launches) = *launch;
    return true;
}
