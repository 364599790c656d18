// Carrying out a memory instruction at its issue: checking its addresses, moving its data, and telling the
// LSU what work it is. A correct program cannot see that the data came early, as its scoreboard comes late.
#include "mem/banks.h"
#include "sim/sm/sm.h"

#include <inttypes.h>
#include <string.h>

static const char MISALIGNED[] = "which is not a multiple of that size";

static const char *verb(const Access *access) {
    return access->kind == ACCESS_STORE                                 ? "writes"
           : access->kind == ACCESS_LOAD || access->kind == ACCESS_COPY ? "reads"
                                                                        : "updates";
}

// Starts the fault's text; the cause follows.
APART static bool refuse_lane(Sm *sm, int lane, const char *space, const char *cause) {
    const Access *access = &sm->executor->access;
    executor_fault(sm->executor, "lane %d %s %d bytes at %s address 0x%" PRIx64 ", %s", lane, verb(access),
                   access->size, space, access->address[lane], cause);
    sm->executor->failure = cause == MISALIGNED ? FAILURE_ALIGNMENT : FAILURE_ADDRESS;
    return false;
}

static bool check_alignment(Sm *sm, const Extent *extent, const char *space) {
    const Access *access = &sm->executor->access;
    if (!extent->aligned)
        EACH_BIT(lane, access->lanes)
            if (access->address[lane] % (uint64_t)access->size)
                return refuse_lane(sm, lane, space, MISALIGNED);
    return true;
}

// A stack grows down, and an address below zero comes round to the window's other end.
APART static const char *outside_window(Sm *sm, uint64_t address, int size, const char *key) {
    bool is_stack = strcmp(key, "stack") == 0;
    const char *advice = !sm->store->is_live ? arena_printf(&sm->arena, "; '%s = ...' gives more", key)
                         : is_stack          ? "; cudaLimitStackSize gives more"
                                             : "";
    if (address <= WINDOW_OFFSET_MASK / 2)
        return arena_printf(&sm->arena, "but that memory ends at 0x%x%s", size, advice);
    if (is_stack)
        return arena_printf(&sm->arena, "below the end of its stack of %d bytes%s", size, advice);
    return "which is below the start of that memory, or far past its end";
}

static bool check_window(Sm *sm, const Extent *extent, const char *space, int size, const char *key) {
    const Access *access = &sm->executor->access;
    if (extent->last >= (uint64_t)size)
        EACH_BIT(lane, access->lanes)
            if (access->address[lane] + (uint64_t)access->size > (uint64_t)size)
                return refuse_lane(sm, lane, space, outside_window(sm, access->address[lane], size, key));
    return check_alignment(sm, extent, space);
}

APART static const char *outside_buffers(Sm *sm, uint64_t address) {
    uint64_t stretch = (address - ABSENT_VARIABLES) >> ABSENT_STRETCH_BITS;
    if (stretch == 0)
        return "which is in c[0x3], and " ABSENT_BANK_REMEDY;
    if (stretch <= UINT16_MAX / 8 + 1)
        return arena_printf(&sm->arena, "which came from c[0x4][0x%" PRIx64 "], and " ABSENT_BANK_REMEDY,
                            8 * (stretch - 1));
    if (sm->store->is_live)
        return "outside every allocation";
    const Buffer *buffer = store_nearest(sm->store, address);
    if (!buffer)
        return "but the workload has no buffers";
    int64_t offset = (int64_t)(address - buffer->address);
    if (offset < -(int64_t)BUFFER_SPACE || offset > (int64_t)BUFFER_SPACE)
        return "far outside every buffer; is a pointer missing from 'args'?";
    return arena_printf(&sm->arena, "outside every buffer: byte %" PRId64 " of '%s', which has %" PRIu64,
                        offset, buffer->name, buffer->bytes);
}

APART static void note_stray(Sm *sm, const Warp *warp, uint64_t address, Cycle now) {
    const Access *access = &sm->executor->access;
    bool writes = access->kind != ACCESS_LOAD && access->kind != ACCESS_COPY;
    sm_note_stray(sm, (Stray){now, warp->code, warp->op->in, address, access->size, .writes = writes});
}

static bool check_buffers(Sm *sm, const Warp *warp, const Extent *extent, Cycle now) {
    const Access *access = &sm->executor->access;
    if (extent->last < extent->first || !store_holds(sm->store, extent->first, extent->last))
        EACH_BIT(lane, access->lanes) {
            uint64_t address = access->address[lane];
            uint64_t size = access->kind == ACCESS_COPY ? access->copied.u[lane] : (uint64_t)access->size;
            if (store_holds(sm->store, address, address + size - 1))
                continue;
            if (!store_forgives(sm->store, address))
                return refuse_lane(sm, lane, "global", outside_buffers(sm, address));
            note_stray(sm, warp, address, now);
        }
    return check_alignment(sm, extent, "global");
}

static void prepare(Access *access, Extent *extent) {
    transfer_extent(access, extent);
    if (extent->same && access->kind == ACCESS_STORE && access->lanes & (access->lanes - 1))
        transfer_settle_race(access);
}

static void answer(Warp *warp, const Op *op, const Access *access) {
    if (access->kind == ACCESS_LOAD || access->kind == ACCESS_ATOMIC)
        executor_take_answer(&warp->state, op->in, access);
}

APART static void look_for_races(Sm *sm, const Warp *warp, const Extent *extent, Cycle now) {
    const Access *access = &sm->executor->access;
    if (access->kind != ACCESS_LOAD ||
        !tiles_meet(sm, warp->block, (SharedSpan){(uint32_t)extent->first, (uint32_t)extent->last + 1}))
        return;
    EACH_BIT(lane, access->lanes) {
        uint32_t at = (uint32_t)access->address[lane];
        tiles_check_read(sm, warp, (SharedSpan){at, at + (uint32_t)access->size}, now);
    }
}

bool access_perform_unbanked(Sm *sm, Warp *warp) {
    Access *access = &sm->executor->access;
    Extent extent;
    prepare(access, &extent);
    if (!check_window(sm, &extent, "shared", warp->block->launch->shared_window, "shared"))
        return false;
    transfer_perform(access, &extent, warp->block->shared.bytes, 0);
    answer(warp, warp->op, access);
    return true;
}

static BankRule rule_in_shared(const Access *access, const Op *op) {
    if (access->kind == ACCESS_LOAD)
        return BANKS_PAIR;
    return access_is_atomic(access) && !op->counts_lanes ? BANKS_TAKE_TURNS : BANKS_SHARE;
}

APART static bool perform_shared(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now) {
    Access *access = &sm->executor->access;
    Extent extent;
    prepare(access, &extent);
    if (!check_window(sm, &extent, "shared", warp->block->launch->shared_window, "shared"))
        return false;
    if (sm->async.tiles.count)
        look_for_races(sm, warp, &extent, now);
    BankCost cost =
        banks_cost(access, &extent, sm->config->memory.smem.banks, rule_in_shared(access, entry->op));
    // A compare-and-swap goes through the banks twice.
    entry->wavefronts = (uint16_t)MAX(entry->wavefronts, cost.wavefronts * (entry->op->swaps ? 2 : 1));
    tally_of(sm, entry->op)->bank_conflicts += (uint64_t)cost.conflicts;
    transfer_perform(access, &extent, warp->block->shared.bytes, 0);
    answer(warp, entry->op, access);
    return true;
}

// The usual shared access, a row of words or one for all lanes, needs no closer look. Returns whether it was
// one.
static inline bool perform_shared_row(Sm *sm, Warp *warp, const Op *op) {
    Access *access = &sm->executor->access;
    const Block *block = warp->block;
    bool is_plain = access->kind == ACCESS_LOAD
                        ? access->pattern != PATTERN_OTHER
                        : access->kind == ACCESS_STORE && access->pattern == PATTERN_CONSECUTIVE;
    uint64_t first = access->address[0], window = (uint64_t)block->launch->shared_window;
    if (!is_plain || access->size != 4 || first % 4 || first >= window ||
        access->address[WARP_SIZE - 1] + 4 > window || sm->config->memory.smem.banks < WARP_SIZE ||
        sm->async.tiles.count)
        return false;
    transfer_row(access, (uint8_t *)block->shared.bytes + first);
    answer(warp, op, access);
    return true;
}

static LsuKind lsu_kind(const Access *access) {
    switch (access->kind) {
    case ACCESS_STORE: return LSU_STORE;
    case ACCESS_ATOMIC: return LSU_ATOMIC;
    case ACCESS_REDUCE: return LSU_REDUCE;
    case ACCESS_PREFETCH: return LSU_PREFETCH;
    default: return access->coherent || access->bypass_l1 ? LSU_LOAD_UNCACHED : LSU_LOAD;
    }
}

static inline uint64_t descriptor_of(const Warp *warp, const Op *op) {
    uint8_t high = op->descriptor;
    return high ? (uint64_t)warp->state.ur[high] << 32 | warp->state.ur[high - 1] : 0;
}

// Adds to the entry's lines what else the LSU needs to know.
static inline void describe_global(Sm *sm, const Warp *warp, LsuEntry *entry, const Extent *extent) {
    const Access *access = &sm->executor->access;
    entry->kind = lsu_kind(access);
    entry->descriptor = descriptor_of(warp, entry->op);
    if (access_is_atomic(access))
        coalesce_atomic(access, entry->op->swaps ? LINE_BYTES / 2 : LINE_BYTES, &entry->lines);
    if (access->kind == ACCESS_STORE && access->size < 4)
        coalesce_bytes(access, &entry->lines, entry->bytes);
    l1_find_sets(&sm->lsu.l1, &entry->lines);
    if (access->size > 4)
        entry->wavefronts =
            (uint16_t)MAX(entry->wavefronts, banks_cost(access, extent, WARP_SIZE, BANKS_SHARE).wavefronts);
}

WHOLE APART static bool perform_global(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now) {
    Access *access = &sm->executor->access;
    Extent extent;
    prepare(access, &extent);
    if (!sm->store->lacks_values && !check_buffers(sm, warp, &extent, now))
        return false;
    if (sm->notes_accesses)
        block_note_access(warp->block, sm->store, access);
    bool is_atomic = access_is_atomic(access);
    if (sm->store->lacks_values)
        coalesce(access, &extent, &entry->lines, NULL);
    else if (journal_perform(&sm->journal, sm->store, access, &extent, now,
                             access->kind == ACCESS_REDUCE ? NULL : warp, &entry->lines))
        answer(warp, entry->op, access);
    describe_global(sm, warp, entry, &extent);
    int sectors = entry->lines.sectors;
    tally_of(sm, entry->op)->sectors += (uint64_t)sectors;
    if (!is_atomic)
        sm->counters[access->kind == ACCESS_STORE ? COUNT_GLOBAL_STORE_SECTORS : COUNT_GLOBAL_LOAD_SECTORS] +=
            (uint64_t)sectors;
    return true;
}

// From a lane's local address to its place in what the warp holds.
static uint32_t stack_shift(const Warp *warp, int lane) {
    return (uint32_t)((lane + 1) * warp->stack_bytes - warp->block->launch->local_bytes);
}

// The caches see word w of lane l at line w of the warp's region, so lanes in step share lines.
static void describe_local(Sm *sm, const Warp *warp, LsuEntry *entry, int local_bytes) {
    Access *access = &sm->executor->access;
    uint64_t region = (uint64_t)sm->number * SM_WARP_LIMIT + warp->index;
    uint64_t base = LOCAL_BASE + region * WARP_SIZE * (uint64_t)local_bytes;
    EACH_LANE(l) {
        uint32_t offset = (uint32_t)access->address[l] - stack_shift(warp, l);
        uint64_t cached = base + (offset / 4 * LINE_BYTES + 4 * (uint32_t)l + offset % 4);
        access->address[l] = lane_select(access->lanes, l) ? cached : access->address[l];
    }
    int size = access->size;
    access->size = MIN(size, 4); // each further word lies in the next line, as `planes` says
    coalesce(access, &(Extent){0}, &entry->lines, NULL);
    access->size = size;
    if (access->kind == ACCESS_STORE && size < 4)
        coalesce_bytes(access, &entry->lines, entry->bytes);
    entry->descriptor = 0;
    l1_find_sets(&sm->lsu.l1, &entry->lines);
    entry->kind = access->kind == ACCESS_LOAD ? LSU_LOAD : LSU_STORE;
    entry->planes = (int)divide_up(access->size, 4);
    entry->wavefronts = (uint16_t)MAX(entry->wavefronts, entry->planes);
    tally_of(sm, entry->op)->sectors += (uint64_t)(entry->lines.sectors * entry->planes);
}

APART static bool perform_local(Sm *sm, Warp *warp, LsuEntry *entry) {
    Access *access = &sm->executor->access;
    int local_bytes = warp->block->launch->local_bytes;
    Extent extent;
    transfer_extent(access, &extent);
    if (!check_window(sm, &extent, "local", local_bytes, "stack"))
        return false;
    int depth = local_bytes - (int)extent.first;
    if (depth > warp->stack_bytes)
        warp_grow_stack(sm, warp, depth);
    EACH_LANE(l)
        access->address[l] += (uint64_t)(int32_t)(stack_shift(warp, l) & lane_select(access->lanes, l));
    transfer_perform(access, &(Extent){0}, warp->local.bytes, 0);
    answer(warp, entry->op, access);
    describe_local(sm, warp, entry, local_bytes);
    entry->is_local = true;
    return true;
}

// Narrows the access to the lanes whose address lies in a window, and takes them out of `*left`.
static bool take_window(Access *access, uint32_t window, uint32_t offset_mask, LaneMask *left) {
    access->lanes = 0;
    EACH_BIT(lane, *left)
        if (access->address[lane] >> 32 == window) {
            access->lanes |= 1U << lane;
            access->address[lane] &= offset_mask;
        }
    *left &= ~access->lanes;
    return access->lanes;
}

// The kind says whether it is answered. Global lanes may yet change that, to another that is or is not.
static bool perform_in_cluster(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now) {
    Access *access = &sm->executor->access;
    if (launch_cluster_blocks(warp->block->launch) > 1 && !remote_split(sm, warp, entry, PACKET_ACCESS))
        return false;
    if (entry->sends)
        entry->kind = lsu_kind(access);
    return !access->lanes || perform_shared(sm, warp, entry, now);
}

// Lanes may name different spaces. Where both local and global ones do, only the global lines are timed.
APART static bool perform_generic(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now) {
    Access *access = &sm->executor->access;
    LaneMask left = access->lanes;
    uint32_t shared_mask = launch_cluster_blocks(warp->block->launch) > 1 ? UINT32_MAX : WINDOW_OFFSET_MASK;
    if (take_window(access, SHARED_WINDOW, shared_mask, &left) && !perform_in_cluster(sm, warp, entry, now))
        return false;
    if (take_window(access, LOCAL_WINDOW, WINDOW_OFFSET_MASK, &left) && !perform_local(sm, warp, entry))
        return false;
    if (!left)
        return true;
    access->lanes = left;
    entry->planes = 1;
    return perform_global(sm, warp, entry, now);
}

// Lanes that read nothing still write their zeros.
APART static bool perform_copy(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now) {
    Access *access = &sm->executor->access;
    LaneMask all = access->lanes;
    access->lanes &= ~lanes_with(&access->copied, 0);
    if (access->lanes && !perform_global(sm, warp, entry, now))
        return false;
    access->lanes = all;
    transfer_turn_copy(access);
    return perform_shared(sm, warp, entry, now);
}

// Lanes whose address is not in the GPU's memory are left out.
APART static bool perform_prefetch(Sm *sm, const Warp *warp, LsuEntry *entry, Cycle now) {
    Access *access = &sm->executor->access;
    EACH_BIT(lane, access->lanes) {
        uint64_t address = access->address[lane];
        if (!store_holds(sm->store, address, address) ||
            (sm->faults.uvm && !uvm_allows(sm->faults.uvm, line_of(address), false, now)))
            access->lanes &= ~(1U << lane);
    }
    coalesce(access, &(Extent){0}, &entry->lines, NULL);
    describe_global(sm, warp, entry, &(Extent){0});
    return true;
}

bool access_perform(Sm *sm, Warp *warp, LsuEntry *entry, Cycle now) {
    const Access *access = &sm->executor->access;
    if (access->kind == ACCESS_COPY)
        return perform_copy(sm, warp, entry, now);
    if (access->kind == ACCESS_PREFETCH)
        return perform_prefetch(sm, warp, entry, now);
    switch (access->space) {
    case SPACE_SHARED: return perform_shared_row(sm, warp, entry->op) || perform_shared(sm, warp, entry, now);
    case SPACE_LOCAL: return perform_local(sm, warp, entry);
    case SPACE_GENERIC: return perform_generic(sm, warp, entry, now);
    default: return perform_global(sm, warp, entry, now);
    }
}
