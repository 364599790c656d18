// The instructions for mbarriers.
#include "isa/mbarrier.h"
#include "isa/exec/memory/describe.h"

// The operand's words are the arrivals and the bytes that are newly expected.
static AtomicValue update_barrier(const void *instruction, AtomicValue old, AtomicValue operand,
                                  AtomicValue compare) {
    (void)compare;
    uint64_t state = atomic_number(old);
    if (has_flag(instruction, FLAG_OPTOUT))
        state = mbarrier_add(state, MBARRIER_EXPECTED_AT, operand.word[0]);
    return atomic_value(mbarrier_after(state, operand.word[0], -operand.word[1]));
}

// On sm_80 the low word holds what a phase expects, in 30 bits, and the high word what is pending, in 31.
static AtomicValue update_older_barrier(const void *instruction, AtomicValue old, AtomicValue operand,
                                        AtomicValue compare) {
    (void)operand, (void)compare;
    old.word[0] += has_flag(instruction, FLAG_OPTOUT);
    if (!(++old.word[1] & ~SIGN_BIT))
        old.word[1] |= (old.word[0] | SIGN_BIT >> 1) & ~SIGN_BIT;
    return old;
}

static Access *begin_barrier(Executor *x, AccessKind kind, int address_at, AtomicUpdate *update) {
    bool may_be_remote = has(x, FLAG_RED);
    Access *access = may_be_remote ? begin_cluster_access(x, ACCESS_REDUCE, address_at)
                                   : begin_access(x, SPACE_SHARED, kind, address_at);
    access->size = MBARRIER_BYTES;
    access->pattern = PATTERN_OTHER;
    access->update = update;
    return access;
}

HANDLER(syncs_set) {
    Access *access = begin_barrier(x, ACCESS_STORE, 1, NULL);
    copy_source(x, 2, access->data);
    narrow_access(access, x->lanes & -x->lanes);
    return EFFECT_MBARRIER;
}

// The mode counts Arrivals and Transfers: 0, 1, the Register's value, or with X that many completed.
HANDLER(syncs_arrive) {
    Access *access = begin_barrier(x, ACCESS_ATOMIC, 1, update_barrier);
    const Row *count = raw_row(x, 2, 0);
    Mode mode = x->in->modifiers.mode ? x->in->modifiers.mode : MODE_A1TR;
    EACH_LANE(l) {
        access->data[0].u[l] = mode == MODE_ART0 ? count->u[l] : mode == MODE_A1T0 || mode == MODE_A1TR;
        access->data[1].u[l] = mode == MODE_A0TR || mode == MODE_A1TR ? count->u[l]
                               : mode == MODE_A0TX                    ? -count->u[l]
                                                                      : mode == MODE_A0T1;
    }
    return EFFECT_MBARRIER;
}

HANDLER(syncs_check) {
    copy_source(x, 2, begin_barrier(x, ACCESS_LOAD, 1, NULL)->compare);
    return EFFECT_MBARRIER;
}

HANDLER(atoms_arrive) {
    begin_barrier(x, ACCESS_ATOMIC, 1, update_older_barrier);
    return EFFECT_ACCESS;
}

// Tells a barrier when the lane's copies are done.
HANDLER(arrives) {
    Mode mode = x->in->modifiers.mode;
    Access *access =
        begin_barrier(x, ACCESS_REDUCE, 0, mode == MODE_NONE ? update_older_barrier : update_barrier);
    EACH_LANE(l) {
        access->data[0].i[l] = mode == MODE_ARVCNT;
        access->data[1].i[l] = -(mode == MODE_TRANSCNT);
    }
    return EFFECT_ARRIVE_LATER;
}
