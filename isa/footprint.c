#include "isa/footprint.h"

static uint64_t uniform_bits(int first, int count) {
    return low_bits(count) << first & low_bits(UNIFORM_COUNT);
}

static uint16_t predicate_bits(int first, int count) {
    return (uint16_t)(low_bits(count) << first & ~(1U << PT | 1U << UPT));
}

static void add_operand(RegisterSet *set, const Operand *operand) {
    if (names_register(operand))
        for (int r = operand->index; r < operand->index + operand->width; r++)
            set->word[r / 64] |= (uint64_t)1 << r % 64;
    if (operand->kind == OPERAND_ADDRESS && operand->descriptor)
        set->word[SET_UNIFORMS] |= uniform_bits(operand->descriptor - 1, 2);
    switch (operand->kind) {
    case OPERAND_DESCRIPTORS:
    case OPERAND_UNIFORM: set->word[SET_UNIFORMS] |= uniform_bits(operand->index, operand->width); break;
    case OPERAND_CONSTANT:
    case OPERAND_ADDRESS:
        set->word[SET_UNIFORMS] |=
            uniform_bits(operand->uniform, operand->flags & OPERAND_WIDE_UNIFORM ? 2 : 1);
        break;
    case OPERAND_PREDICATE: set->word[SET_PREDICATES] |= predicate_bits(operand->index, 1); break;
    case OPERAND_ALL_PREDICATES: set->word[SET_PREDICATES] |= predicate_bits(operand->index, PT); break;
    default: break;
    }
}

Footprint footprint_of(const Instruction *in) {
    Footprint footprint = {.steering = predicate_bits(in->guard.index, 1)};
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        add_operand(operand->flags & OPERAND_WRITTEN ? &footprint.writes : &footprint.reads, operand);
    if (in->timing == CLASS_BRANCH) {
        footprint.steering |= (uint16_t)footprint.reads.word[SET_PREDICATES];
        footprint.reads.word[SET_PREDICATES] = 0;
    }
    return footprint;
}
