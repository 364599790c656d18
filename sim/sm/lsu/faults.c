#include "sim/sm/sm.h"

void faults_create(Sm *sm, const Uvm *uvm) {
    sm->faults = (Faults){.uvm = uvm, .replay_at = NEVER, .idle_from = NEVER};
    if (uvm)
        sm->faults.accesses = NEW(&sm->arena, FaultedAccess, SM_WARP_LIMIT);
}

// Returns those of the entry's `lines` that are still missing, and raises their faults.
static uint32_t try_lines(const Sm *sm, const LsuEntry *entry, uint32_t lines, Cycle now) {
    const Uvm *uvm = sm->faults.uvm;
    bool writes = entry->kind == LSU_STORE || entry->kind == LSU_ATOMIC || entry->kind == LSU_REDUCE;
    bool can_raise = true;
    EACH_BIT(i, lines) {
        Line line = entry->lines.use[i].line;
        if (uvm_allows(uvm, line, writes, now))
            lines &= ~(1U << i);
        else if (can_raise)
            can_raise = uvm_raise(uvm, sm->number, line, writes, now);
    }
    return lines;
}

static void await_replay(Sm *sm) {
    sm->faults.replay_at = sm->faults.uvm->replay_at;
    sm->next_command_at = MIN(sm->next_command_at, sm->faults.replay_at);
}

APART bool faults_put_aside(Sm *sm, const LsuEntry *entry, Cycle now) {
    Faults *faults = &sm->faults;
    uint32_t missing = try_lines(sm, entry, (uint32_t)low_bits(entry->lines.count), now);
    if (!missing)
        return false;
    Warp *warp = entry->warp;
    faults->accesses[warp->index] = (FaultedAccess){missing, *entry};
    faults->order[count_bits(faults->waiting)] = warp->index;
    faults->waiting |= warp_bit(warp);
    if (faults->uvm->replay_at > now)
        await_replay(sm);
    mio_claim_boards(entry);
    warp->hold_stall = STALL_LONG_SCOREBOARD;
    warp->hold_until = NEVER;
    return true;
}

bool faults_hold_tma(Sm *sm, Line line, bool writes, Cycle now) {
    const Uvm *uvm = sm->faults.uvm;
    if (uvm_allows(uvm, line, writes, now))
        return false;
    uvm_raise(uvm, sm->number, line, writes, now);
    if (uvm->replay_at > now)
        await_replay(sm);
    return sm->faults.tma_waits = true;
}

void faults_expect_replay(Sm *sm) {
    if (!sm->faults.waiting && !sm->faults.tma_waits)
        return;
    await_replay(sm);
    sm->next_cycle = MIN(sm->next_cycle, sm->faults.replay_at);
}

void faults_replay(Sm *sm, Cycle now) {
    Faults *faults = &sm->faults;
    faults->replay_at = NEVER;
    faults->tma_waits = false;
    tma_resume(sm, now);
    for (int i = 0, kept = 0, count = count_bits(faults->waiting); i < count; i++) {
        FaultedAccess *access = &faults->accesses[faults->order[i]];
        access->missing = try_lines(sm, &access->entry, access->missing, now);
        if (access->missing) {
            faults->order[kept++] = faults->order[i];
            continue;
        }
        Warp *warp = access->entry.warp;
        faults->waiting &= ~warp_bit(warp);
        warp->hold_until = now;
        mio_pass_by(sm, &access->entry, now);
        if (sm->halted & warp_bit(warp))
            sm->check_halted_at = now;
    }
}
