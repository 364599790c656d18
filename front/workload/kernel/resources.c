// The keys for the registers, stack and shared memory that a launch takes.
#include "front/workload/kernel/kernel.h"

#include <string.h>

static bool read_shared(Reader *r, const IniSection *section, const Code *code, Launch *launch) {
    const Program *program = &code->program;
    int own = static_shared_of(program);
    if (!read_integer(r, section, "static_shared", (Range){0, SHARED_LIMIT}, &own))
        return false;
    own = own == NOT_STATED && !code->uses_shared ? 0 : own;
    launch_set_shared(launch, r->config, code, own);
    if (own == NOT_STATED && program->architecture != NOT_STATED)
        warn(&r->loader, section->origin,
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
    if (!launch_check_room(launch, r->config, r->error))
        return false;
    *APPEND(r->arena, r->workload->launches) = *launch;
    return true;
}
