// What the handlers share: reading and writing operands as rows of 32 lanes.
//
// A handler computes all 32 lanes in loops that the compiler vectorises; the put_ functions keep those
// that are active. Every file here is compiled once for each EXEC_BUILD (see the Makefile). The PLAIN build
// serves instructions that use none of the rarer options (see opcode_build), and so does not test for them.
#ifndef ISA_EXEC_LANES_H
#define ISA_EXEC_LANES_H

#include "isa/executor.h"

#include <math.h>
#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#ifndef EXEC_BUILD
#define EXEC_BUILD portable
#endif
#ifndef PLAIN
#define PLAIN false
#endif
#define PASTE(name, build) name##_##build
#define IN_BUILD(name, build) PASTE(name, build)
#define BUILT(name) IN_BUILD(name, EXEC_BUILD)

// Begins the handler that opcodes.def calls `name`.
#define HANDLER(name) Effect BUILT(exec_##name)(Executor * x)

#define OPCODE(name, handler, timing, operands, modifiers) Handler BUILT(exec_##handler);
#define REFUSED(mnemonic, feature)
#include "isa/opcodes.def"
#undef OPCODE
#undef REFUSED

#define SIGN_BIT 0x80000000U

// A 64-bit value for each lane.
typedef union {
    _Alignas(32) uint64_t u[WARP_SIZE];
    int64_t i[WARP_SIZE];
    double f[WARP_SIZE];
} WideRow;

INLINE bool has(const Executor *x, Flag flag) {
    return !(PLAIN && (flag == FLAG_FTZ || flag == FLAG_SAT)) && has_flag(x->in, flag);
}

// The lanes whose value has its top bit set.
INLINE LaneMask row_signs(const Row *row) {
    LaneMask mask = 0;
#ifdef __AVX2__
    for (int lane = 0; lane < WARP_SIZE; lane += 8)
        mask |= (LaneMask)_mm256_movemask_ps(_mm256_load_ps(&row->f[lane])) << lane;
#else
    EACH_LANE(l)
        mask |= row->u[l] >> 31 << l;
#endif
    return mask;
}

// Copies `size` bytes from a constant bank, or faults.
void BUILT(read_constant)(Executor *x, int bank, uint32_t offset, int size, void *value);

// Word `word` of an operand that is the same in every lane.
INLINE uint32_t scalar_word(Executor *x, const Operand *operand, int word) {
    if (operand->kind == OPERAND_UNIFORM)
        return x->warp->ur[operand->index + word];
    if (PLAIN || operand->kind != OPERAND_CONSTANT)
        return word < 2 ? (uint32_t)(operand->value >> 32 * word) : 0;
    uint32_t value, offset = (uint32_t)operand->value + x->warp->ur[operand->uniform] + 4U * (uint32_t)word;
    const ConstantBank *bank = &x->warp->banks[operand->bank];
    if (constant_is_known(bank, offset, sizeof value))
        memcpy(&value, bank->bytes + offset, sizeof value);
    else
        BUILT(read_constant)(x, operand->bank, offset, sizeof value, &value);
    return value;
}

// Word `word` of the source at position `at`, without its sign or other modifiers. Of a source that is not a
// vector register, two words can be held at once.
INLINE const Row *raw_row(Executor *x, int at, int word) {
    const Operand *operand = &x->in->operand[at];
    if (operand->kind == OPERAND_REGISTER)
        return &x->warp->r[operand->index + word];
    uint32_t value = scalar_word(x, operand, word);
    Row *row = &x->scratch[at][word & 1];
    EACH_LANE(l)
        row->u[l] = value;
    return row;
}

// An integer source, with its - or ~.
INLINE const Row *int_row(Executor *x, int at) {
    const Row *raw = raw_row(x, at, 0);
    uint8_t flags = x->in->operand[at].flags;
    if (PLAIN || !(flags & (OPERAND_NEGATE | OPERAND_INVERT)))
        return raw;
    Row *row = &x->scratch[at][1];
    uint32_t increment = flags & OPERAND_NEGATE ? 1 : 0;
    EACH_LANE(l)
        row->u[l] = ~raw->u[l] + increment;
    return row;
}

// Word `word` of a floating-point source whose sign bits are `signs`, with its - and | |.
INLINE const Row *signed_row(Executor *x, int at, int word, uint32_t signs) {
    const Row *raw = raw_row(x, at, word);
    uint8_t flags = x->in->operand[at].flags;
    if (PLAIN || !(flags & (OPERAND_NEGATE | OPERAND_ABSOLUTE)))
        return raw;
    uint32_t keep = flags & OPERAND_ABSOLUTE ? ~signs : ~0U, flip = flags & OPERAND_NEGATE ? signs : 0;
    Row *row = &x->scratch[at][1];
    EACH_LANE(l)
        row->u[l] = (raw->u[l] & keep) ^ flip;
    return row;
}

// Where the byte or half that an operand names begins.
INLINE int part_shift(const Executor *x, int at) {
    Part part = x->in->operand[at].part;
    return part == PART_H1 ? 16 : part >= PART_B0 && part <= PART_B3 ? 8 * (int)(part - PART_B0) : 0;
}

// All ones for an integer operand with a - or a ~, and else zero.
INLINE uint32_t flip_of(const Executor *x, int at) {
    return !PLAIN && x->in->operand[at].flags & (OPERAND_NEGATE | OPERAND_INVERT) ? ~0U : 0;
}

// The integer of `type`, at most 32 bits wide, whose lowest bit is bit `shift` of the word.
INLINE int32_t integer_field(uint32_t word, int shift, DataType type) {
    int spare = 32 - type_bits(type);
    uint32_t top = word << (spare - shift);
    return type_kind(type) == KIND_SIGNED ? (int32_t)top >> spare : (int32_t)(top >> spare);
}

INLINE uint32_t flush_subnormal(uint32_t bits) {
    return bits & 0x7f800000 ? bits : bits & SIGN_BIT;
}

// An FP32 source, flushed to zero where the instruction says .FTZ.
INLINE const Row *float_row(Executor *x, int at) {
    const Row *value = signed_row(x, at, 0, SIGN_BIT);
    if (!has(x, FLAG_FTZ))
        return value;
    Row *row = &x->scratch[at][1];
    EACH_LANE(l)
        row->u[l] = flush_subnormal(value->u[l]);
    return row;
}

INLINE void join_rows(const Row *low, const Row *high, WideRow *wide) {
#ifdef __AVX2__
    for (int i = 0; i < WARP_SIZE / 8; i++) {
        __m256i lows = ((const __m256i *)low)[i], highs = ((const __m256i *)high)[i];
        __m256i outer = _mm256_unpacklo_epi32(lows, highs), inner = _mm256_unpackhi_epi32(lows, highs);
        ((__m256i *)wide)[2 * i] = _mm256_permute2x128_si256(outer, inner, 0x20);
        ((__m256i *)wide)[2 * i + 1] = _mm256_permute2x128_si256(outer, inner, 0x31);
    }
#else
    EACH_LANE(l)
        wide->u[l] = (uint64_t)high->u[l] << 32 | low->u[l];
#endif
}

// The double that begins at word `word` of a source. Its - and | | leave a NaN as it is.
INLINE void double_row(Executor *x, int at, int word, WideRow *wide) {
    join_rows(raw_row(x, at, word), raw_row(x, at, word + 1), wide);
    uint8_t flags = x->in->operand[at].flags;
    if (PLAIN || !(flags & (OPERAND_NEGATE | OPERAND_ABSOLUTE)))
        return;
    uint64_t sign = (uint64_t)SIGN_BIT << 32;
    uint64_t keep = flags & OPERAND_ABSOLUTE ? ~sign : UINT64_MAX, flip = flags & OPERAND_NEGATE ? sign : 0;
    EACH_LANE(l)
        wide->u[l] = isnan(wide->f[l]) ? wide->u[l] : (wide->u[l] & keep) ^ flip;
}

INLINE LaneMask predicate(const Executor *x, int at) {
    return predicate_value(x->warp, &x->in->operand[at]);
}

INLINE uint32_t first_lane_value(Executor *x, int at) {
    return int_row(x, at)->u[lowest_bit(x->lanes)];
}

// Writes word `word` of the destination at position `at`. A uniform register takes the first active lane's.
INLINE void put_word(Executor *x, int at, int word, const Row *restrict value) {
    const Operand *operand = &x->in->operand[at];
    LaneMask lanes = x->lanes;
    if (operand->kind == OPERAND_REGISTER) {
        Row *restrict row = &x->warp->r[operand->index + word];
        if (lanes == ALL_LANES)
            EACH_LANE(l)
                row->u[l] = value->u[l];
        else
            row_copy_lanes(row, value, lanes);
    } else if (operand->kind == OPERAND_UNIFORM) {
        x->warp->ur[operand->index + word] = value->u[lowest_bit(lanes)];
    }
}

INLINE bool is_written_whole(const Executor *x, int at) {
    return x->lanes == ALL_LANES && x->in->operand[at].kind == OPERAND_REGISTER;
}

// Where to compute a word of a destination: in place if it is written whole, or else where put_word can take
// it.
INLINE Row *result_row(Executor *x, int at, int word) {
    return is_written_whole(x, at) ? &x->warp->r[x->in->operand[at].index + word] : &x->scratch[at][word & 1];
}

// The put_ functions return EFFECT_NONE, so that a handler can end with one.
INLINE Effect put_row(Executor *x, int at, const Row *value) {
    put_word(x, at, 0, value);
    return EFFECT_NONE;
}

INLINE void put_same_word(Executor *x, int at, int word, uint32_t value) {
    const Operand *operand = &x->in->operand[at];
    if (operand->kind == OPERAND_UNIFORM) {
        x->warp->ur[operand->index + word] = value;
        return;
    }
    Row row;
    EACH_LANE(l)
        row.u[l] = value;
    put_word(x, at, word, &row);
}

INLINE Effect put_same(Executor *x, int at, uint32_t value) {
    put_same_word(x, at, 0, value);
    return EFFECT_NONE;
}

INLINE Effect put_wide(Executor *x, int at, const WideRow *value) {
    Row low, high;
    EACH_LANE(l) {
        low.u[l] = (uint32_t)value->u[l];
        high.u[l] = (uint32_t)(value->u[l] >> 32);
    }
    put_word(x, at, 0, &low);
    put_word(x, at, 1, &high);
    return EFFECT_NONE;
}

// Whether anything reads the predicate written at `at`.
INLINE bool is_kept(const Executor *x, int at) {
    return (x->in->operand[at].index & PT) != PT;
}

INLINE Effect put_predicate(Executor *x, int at, LaneMask value) {
    int index = x->in->operand[at].index;
    LaneMask *p = &x->warp->p[index];
    if (index < PT)
        *p ^= (*p ^ value) & x->lanes;
    else if (is_kept(x, at))
        *p = lane_select(value, lowest_bit(x->lanes));
    return EFFECT_NONE;
}

INLINE LaneMask combine(Mode mode, LaneMask a, LaneMask b) {
    return mode == MODE_OR ? a | b : mode == MODE_XOR ? a ^ b : a & b;
}

// The lanes for which the instruction's comparison holds, from those with each outcome.
INLINE LaneMask compared(const Executor *x, LaneMask less, LaneMask equal, LaneMask greater) {
    unsigned wanted = x->in->modifiers.compare;
    return (wanted & OUTCOME_LESS ? less : 0) | (wanted & OUTCOME_EQUAL ? equal : 0) |
           (wanted & OUTCOME_GREATER ? greater : 0) |
           (wanted & OUTCOME_UNORDERED ? ~(less | equal | greater) : 0);
}

INLINE LaneMask compare_floats(const Executor *x, const Row *a, const Row *b) {
    Row less, equal, greater;
    EACH_LANE(l) {
        less.i[l] = -(a->f[l] < b->f[l]);
        equal.i[l] = -(a->f[l] == b->f[l]);
        greater.i[l] = -(a->f[l] > b->f[l]);
    }
    return compared(x, row_signs(&less), row_signs(&equal), row_signs(&greater));
}

// The end of every xSETP: the test and its opposite, each combined with the predicate at `with`.
INLINE Effect put_tests(Executor *x, LaneMask test, int with) {
    LaneMask other = predicate(x, with);
    if (is_kept(x, 1))
        put_predicate(x, 1, combine(x->in->modifiers.mode, ~test, other));
    return put_predicate(x, 0, combine(x->in->modifiers.mode, test, other));
}

#endif
