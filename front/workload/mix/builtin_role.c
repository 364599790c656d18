// The built-in roles. Each is a loop of validate/probes/probe.cu, and takes that kernel's parameters.
#include "base/text/nearest.h"
#include "front/config/embedded.h"
#include "front/workload/mix/probe.h"
#include "front/workload/mix/role.h"

#include <stdio.h>
#include <string.h>

typedef enum { USES_NOTHING, USES_TILE, USES_RING } Memory;

// In the probe's order.
static const struct {
    const char *name, *file;
    Memory memory;
    int conflict;
} ROLES[] = {
    {"idle", "idle", USES_NOTHING, 1},
    {"fast_independent_alu", "fast_independent_alu", USES_NOTHING, 1},
    {"dependent_alu_chain", "dependent_alu_chain", USES_NOTHING, 1},
    {"shared_load", "shared_load", USES_TILE, 1},
    {"dependent_global_load", "dependent_global_load", USES_RING, 1},
    {"light_alu", "light_alu", USES_NOTHING, 1},
    {"shared_conflict", "shared_load", USES_TILE, 8},
    {"sfu_chain", "sfu_chain", USES_NOTHING, 1},
    {"fp64_alu", "fp64_alu", USES_NOTHING, 1},
    {"divergent_alu", "divergent_alu", USES_NOTHING, 1},
    {"streaming_global_load", "streaming_global_load", USES_RING, 1},
};

enum {
    STEP_REGISTER = 10,
    TILE_BYTES = 8192,
    DEFAULT_FOOTPRINT = 256 << 20,
    HOP_LINES = 4099, // odd, so that a path visits all of a ring; long, so that no two steps share a DRAM row
};

typedef enum { ADDRESSES_COALESCED, ADDRESSES_SCATTERED, ADDRESSES_SAME } Addresses;

int builtin_role_number(const char *name) {
    int i = COUNT_OF(ROLES) - 1;
    while (i >= 0 && strcasecmp(ROLES[i].name, name) != 0)
        i--;
    return i;
}

bool is_builtin_role(const char *name) {
    return builtin_role_number(name) >= 0;
}

const char *builtin_role_name(double number) {
    return number >= 0 && number < COUNT_OF(ROLES) ? ROLES[(int)number].name : NULL;
}

void builtin_offer_roles(Nearest *nearest) {
    for (int i = 0; i < COUNT_OF(ROLES); i++)
        nearest_offer(nearest, ROLES[i].name);
}

// Roles that ask for the same ring share it, as the probe's warps do.
static bool find_ring(Reader *r, Origin origin, uint32_t words, uint32_t hop, uint64_t *address) {
    Buffer ring = {.name = arena_printf(r->arena, "ring of %u words and hop %u", words, hop),
                   .fill = {.kind = FILL_RING, .count = words, .step = hop % words}};
    const Buffer *known = store_named(&r->workload->store, ring.name);
    if (!known && !(read_element_type(r, "u32", origin, &ring.fill.type) && add_buffer(r, &ring, origin)))
        return false;
    *address = known ? known->address : ring.address;
    return true;
}

static bool read_ring(Reader *r, const IniSection *section, const Launch *launch, ProbeParameters *p) {
    static const char *const MODES[] = {"coalesced", "scattered", "same", NULL};
    int footprint = DEFAULT_FOOTPRINT, addresses = ADDRESSES_COALESCED;
    if (!read_integer(r, section, "footprint", (Range){WARP_SIZE * LINE_BYTES, 1 << 30}, &footprint) ||
        !read_choice(r, section, "addresses", MODES, &addresses))
        return false;
    if (footprint & (footprint - 1))
        return BAD_INPUT(r->error, ini_entry(section, "footprint")->origin,
                         "'footprint' must be a power of two, as 4 MiB is");

    uint32_t words = (uint32_t)footprint / 4;
    p->ring_mask = words - 1;
    p->lane_stride = addresses == ADDRESSES_SCATTERED ? LINE_BYTES / 4 : 1;
    uint32_t step_words = WARP_SIZE * p->lane_stride, hop = HOP_LINES * step_words;
    // The warps start evenly spaced along the one path, so none finds another's lines until it has caught up.
    uint64_t warps = launch_blocks(launch) * (uint64_t)launch_warps(launch);
    int warp_stride = (int)(MAX(words / step_words / warps, 1) * hop % words);
    warp_stride = addresses == ADDRESSES_SAME ? 0 : warp_stride;
    if (!read_integer(r, section, "warp_stride", (Range){0, INT32_MAX}, &warp_stride))
        return false;
    p->warp_stride = (uint32_t)warp_stride;
    return find_ring(r, section->origin, words, hop, &p->ring);
}

bool builtin_role_read(Reader *r, const char *base, const IniSection *section, const Launch *launch,
                       Role *role) {
    static const char *const KEYS[][5] = {[USES_NOTHING] = {"base"},
                                          [USES_TILE] = {"base", "conflict"},
                                          [USES_RING] = {"base", "footprint", "addresses", "warp_stride"}};
    int which = builtin_role_number(base), conflict = ROLES[which].conflict;
    Memory memory = ROLES[which].memory;
    ProbeParameters p = {.budget = (uint32_t)launch->budget};
    if (!ini_check_keys(section, KEYS[memory], r->error) ||
        !read_integer(r, section, "conflict", (Range){0, WARP_SIZE}, &conflict) ||
        (memory == USES_RING && !read_ring(r, section, launch, &p)))
        return false;
    p.conflict = (uint32_t)conflict;
    memcpy(role->parameters.bytes, &p, sizeof p);
    role->parameters.size = sizeof p;
    role->shared_bytes = memory == USES_TILE ? TILE_BYTES : 0;

    const char *path = arena_printf(r->arena, "workloads/roles/%s.sass", ROLES[which].file);
    if (!role_append_text(r, path, embedded_text(r->arena, path), &role->code.program))
        return false;
    role->code.progress_register =
        role->code.program.registers_used > STEP_REGISTER ? STEP_REGISTER : NO_REGISTER;
    return true;
}
