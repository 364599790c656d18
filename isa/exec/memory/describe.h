// Describing an access from an instruction's operands.
#ifndef ISA_EXEC_MEMORY_DESCRIBE_H
#define ISA_EXEC_MEMORY_DESCRIBE_H

#include "isa/exec/lanes.h"

INLINE bool is_zero(const Octet *values) {
#ifdef __AVX2__
    return _mm256_testz_si256((__m256i)*values, (__m256i)*values);
#else
    uint32_t any = 0;
    for (int l = 0; l < OCTET; l++)
        any |= (*values)[l];
    return !any;
#endif
}

// Of lanes whose addresses differ by just what their `low` words do, if their `high` ones are equal or NULL.
INLINE Pattern find_pattern(const Row *low, const Row *high, uint32_t size) {
    uint32_t first = low->u[0], step = low->u[1] - first;
    if ((step && step != size) || low->u[WARP_SIZE - 1] - first != (WARP_SIZE - 1) * step ||
        low->u[WARP_SIZE - 1] < first)
        return PATTERN_OTHER;
    Octet differs = {0}, expected = (Octet){0, 1, 2, 3, 4, 5, 6, 7} * step + first;
    for (int l = 0; l < WARP_SIZE; l += OCTET, expected += OCTET * step) {
        differs |= *(const Octet *)&low->u[l] ^ expected;
        if (high)
            differs |= *(const Octet *)&high->u[l] ^ high->u[0];
    }
    return !is_zero(&differs) ? PATTERN_OTHER : step ? PATTERN_CONSECUTIVE : PATTERN_SAME;
}

INLINE void space_evenly(uint64_t *address, uint64_t first, uint64_t step) {
    typedef uint64_t Quartet __attribute__((vector_size(32), may_alias, aligned(8)));
    Quartet next = (Quartet){0, step, 2 * step, 3 * step} + first;
    for (int l = 0; l < WARP_SIZE; l += 4, next += 4 * step)
        *(Quartet *)&address[l] = next;
}

// Returns how they lie, for all 32 lanes and an access of `size`.
INLINE Pattern lane_addresses(const Executor *x, int at, uint32_t size, uint64_t *restrict address) {
    const Operand *operand = &x->in->operand[at];
    const uint32_t *ur = &x->warp->ur[operand->uniform];
    bool wide = operand->flags & OPERAND_WIDE_UNIFORM;
    uint64_t base = operand->value + ur[0] + (wide ? (uint64_t)ur[1] << 32 : 0);
    if (operand->index == RZ) {
        space_evenly(address, wide ? base : base & WINDOW_OFFSET_MASK, 0);
        return PATTERN_SAME;
    }
    const Row *r = &x->warp->r[operand->index];
    if (operand->width == 2) {
        Pattern pattern = find_pattern(r, r + 1, size);
        if (pattern != PATTERN_OTHER) {
            space_evenly(address, base + ((uint64_t)r[1].u[0] << 32 | r->u[0]), r->u[1] - r->u[0]);
            return pattern;
        }
        WideRow pairs;
        join_rows(r, r + 1, &pairs);
        EACH_LANE(l)
            address[l] = base + pairs.u[l];
        return pattern;
    }
    Row low;
    uint32_t near = wide ? 0 : (uint32_t)base, kept = wide ? UINT32_MAX : WINDOW_OFFSET_MASK;
    EACH_LANE(l)
        low.u[l] = (near + r->u[l] * operand->scale) & kept;
    EACH_LANE(l)
        address[l] = (wide ? base : 0) + low.u[l];
    return find_pattern(&low, NULL, size);
}

INLINE Access *begin_access(Executor *x, Space space, AccessKind kind, int address_at) {
    Access *access = &x->access;
    access->space = space;
    access->kind = kind;
    access->lanes = x->lanes;
    access->size = x->in->modifiers.size;
    access->coherent = has(x, FLAG_STRONG) && !has(x, FLAG_CTA) && !has(x, FLAG_SM);
    access->bypass_l1 = has(x, FLAG_BYPASS);
    access->matrix_rows = false;
    access->instruction = x->in;
    Pattern pattern = lane_addresses(x, address_at, (uint32_t)access->size, access->address);
    access->pattern = x->lanes == ALL_LANES ? pattern : PATTERN_OTHER;
    return access;
}

// The same for an instruction whose shared addresses may name another block of the cluster.
INLINE Access *begin_cluster_access(Executor *x, AccessKind kind, int address_at) {
    const Operand *operand = &x->in->operand[address_at];
    Access *access = begin_access(x, SPACE_CLUSTER, kind, address_at);
    uint32_t base = (uint32_t)operand->value + x->warp->ur[operand->uniform];
    access->pattern = PATTERN_OTHER;
    EACH_LANE(l)
        access->address[l] = base + (operand->index == RZ ? 0 : x->warp->r[operand->index].u[l]);
    return access;
}

// atomic.c
AtomicUpdate BUILT(update_in_bulk);

INLINE void copy_source(Executor *x, int at, Row *rows) {
    for (int word = 0; word < x->in->operand[at].width; word++)
        row_copy(&rows[word], raw_row(x, at, word));
}

// Leaves the other lanes out.
INLINE Effect narrow_access(Access *access, LaneMask lanes) {
    access->pattern = lanes == access->lanes ? access->pattern : PATTERN_OTHER;
    access->lanes = lanes;
    return lanes ? EFFECT_ACCESS : EFFECT_NONE;
}

// The lanes whose generic address lies in a window.
INLINE LaneMask lanes_in_window(const uint64_t *address, uint32_t window) {
    Row inside;
    EACH_LANE(l)
        inside.i[l] = -(address[l] >> 32 == window);
    return row_signs(&inside);
}

#endif
