// Matrix multiply-add by four warps, with B and perhaps A in shared memory. Each warp has 16 of the 64 rows.
#include "isa/exec/matrix/tile.h"

enum { PATTERN_ROW_BITS = 7 }; // a swizzle's pattern changes every 128 bytes

// A tile in shared memory, as its descriptor gives it.
typedef struct {
    const uint8_t *memory;
    uint32_t size; // of that
    uint32_t start, leading, stride, base;
    uint32_t width; // of the swizzle, in bytes; a fragment's line for none
    bool is_transposed;
    uint32_t negation; // the bits to flip in each word
    SharedSpan *span;
} SharedTile;

static uint32_t sign_bits(DataType type) {
    return type_bits(type) == 8 ? 0x80808080 : type_bits(type) == 16 ? HALF_SIGNS : SIGN_BIT;
}

static SharedTile tile_of(Wgmma *product, int side, DataType type) {
    static const uint32_t WIDTHS[] = {FRAGMENT_LINE_BYTES, 128, 64, 32};
    uint64_t descriptor = product->descriptors[side],
             options = product->in->operand[WGMMA_DESCRIPTORS].value >> side;
    product->read[side] = (SharedSpan){UINT32_MAX, 0};
    return (SharedTile){.memory = product->shared,
                        .size = product->shared_bytes,
                        .start = (descriptor & 0x3fff) * 16,
                        .leading = (descriptor >> 16 & 0x3fff) * 16,
                        .stride = (descriptor >> 32 & 0x3fff) * 16,
                        .base = descriptor >> 49 & 7,
                        .width = WIDTHS[descriptor >> 62],
                        .is_transposed = options & TRANSPOSES_A,
                        .negation = options & NEGATES_A ? sign_bits(type) : 0,
                        .span = &product->read[side]};
}

// Of the fragment for eight rows or columns, at `step` times 16 bytes of depth. Its lines lie `width` apart.
static uint32_t fragment_start(const SharedTile *t, uint32_t eighth, uint32_t step) {
    uint32_t across = t->width / FRAGMENT_LINE_BYTES;
    if (t->is_transposed && across > 1)
        return t->start + eighth % across * FRAGMENT_LINE_BYTES + eighth / across * t->leading +
               step * t->stride;
    return t->start + eighth * t->stride + step % across * FRAGMENT_LINE_BYTES + step / across * t->leading;
}

// What lies outside the memory is left as it is; the span tells of it.
static void read_fragment(const SharedTile *t, int eighth, int step, Row *fragment) {
    uint32_t start = fragment_start(t, (uint32_t)eighth, (uint32_t)step);
    Row lines = {0};
    for (uint32_t line = 0; line < 8; line++) {
        uint32_t at = start + line * t->width;
        at ^= ((at >> PATTERN_ROW_BITS) - t->base) % (t->width / FRAGMENT_LINE_BYTES) * FRAGMENT_LINE_BYTES;
        *t->span = (SharedSpan){MIN(t->span->start, at), MAX(t->span->end, at + FRAGMENT_LINE_BYTES)};
        if (at + FRAGMENT_LINE_BYTES <= t->size)
            memcpy(&lines.u[4 * line], t->memory + at, FRAGMENT_LINE_BYTES);
    }
    EACH_LANE(l)
        lines.u[l] ^= t->negation;
    if (t->is_transposed)
        transpose_halves(&lines, fragment);
    else
        *fragment = lines;
}

static const Row *rows_of(const WarpState *warp, const Operand *operand) {
    static const Row ZEROS[WGMMA_FRAGMENTS];
    return operand->kind == OPERAND_REGISTER ? &warp->r[operand->index] : ZEROS;
}

static void read_left(const Wgmma *product, const TileFormat *format, const SharedTile *a, int warp,
                      Left *left) {
    const Operand *operand = product->in->operand;
    const WarpState *state = product->warps[warp];
    uint32_t negation = operand[WGMMA_A].flags & OPERAND_NEGATE ? sign_bits(format->a) : 0;
    Row fragments[WGMMA_FRAGMENTS];
    for (int i = 0; i < WGMMA_FRAGMENTS; i++)
        if (operand[WGMMA_A].kind == OPERAND_ABSENT)
            read_fragment(a, 2 * warp + i % 2, i / 2, &fragments[i]);
        else
            EACH_LANE(l)
                fragments[i].u[l] = rows_of(state, &operand[WGMMA_A])[i].u[l] ^ negation;
    int selector = (int)(operand[WGMMA_SELECTOR].value % 4);
    if (has_flag(product->in, FLAG_SP)) {
        BUILT(tile_read_sparse)(format, fragments, rows_of(state, &operand[WGMMA_METADATA]), selector, left);
    } else {
        BUILT(tile_read_left)(format, fragments, left);
    }
}

static Row *prepare_sums(const Wgmma *product, int warp) {
    const Operand *c = &product->in->operand[WGMMA_C], *d = &product->in->operand[WGMMA_D];
    Row *registers = product->warps[warp]->r, *sums = registers + d->index;
    if (!product->keeps || c->kind != OPERAND_REGISTER)
        memset(sums, 0, d->width * sizeof(Row));
    else if (c->index != d->index)
        memmove(sums, registers + c->index, d->width * sizeof(Row));
    return sums;
}

static void multiply(Wgmma *product) {
    TileFormat format = BUILT(tile_format)(product->in);
    format.rows = ROW_LIMIT;
    format.words = has_flag(product->in, FLAG_SP) ? 4 : 2;
    SharedTile a = tile_of(product, 0, format.a), b = tile_of(product, 1, format.b);
    Left lefts[WARPGROUP_WARPS];
    Row *sums[WARPGROUP_WARPS];
    for (int warp = 0; warp < WARPGROUP_WARPS; warp++) {
        read_left(product, &format, &a, warp, &lefts[warp]);
        sums[warp] = prepare_sums(product, warp);
    }
    int tiles = product->in->modifiers.extent / COLUMNS,
        tile_words = product->in->operand[WGMMA_D].width / tiles;
    for (int tile = 0; tile < tiles; tile++) {
        Row fragments[4];
        Right right;
        for (int step = 0; step < format.words; step++)
            read_fragment(&b, tile, step, &fragments[step]);
        BUILT(tile_read_right)(&format, fragments, &right);
        for (int warp = 0; warp < WARPGROUP_WARPS; warp++)
            BUILT(tile_multiply)(&format, &lefts[warp], &right, sums[warp] + tile * tile_words);
    }
}

static bool has_types(const Instruction *in) {
    TileFormat format = BUILT(tile_format)(in);
    if (format.sums == TYPE_S32)
        return format.bit_operation != MODE_NONE || (type_bits(format.a) == 8 && type_bits(format.b) == 8);
    return (format.sums == TYPE_F32 || format.sums == TYPE_F16) && format.a != TYPE_F32 &&
           type_bits(format.a) == type_bits(format.b);
}

// One without a destination only closes a group.
HANDLER(wgmma) {
    const Operand *operand = x->in->operand;
    if (x->lanes != ALL_LANES)
        return executor_fault(x, "all 32 lanes must take part in it");
    if (!has_types(x->in))
        return executor_fault(x, "it needs the types of its sums and factors, as in HGMMA.64x8x16.F32.BF16");
    x->wgmma = (Wgmma){.in = x->in,
                       .keeps = predicate(x, WGMMA_KEEPS),
                       .multiply = operand[WGMMA_D].kind == OPERAND_REGISTER ? multiply : NULL};
    if (operand[WGMMA_DESCRIPTORS].index != URZ)
        memcpy(x->wgmma.descriptors, &x->warp->ur[operand[WGMMA_DESCRIPTORS].index],
               sizeof x->wgmma.descriptors);
    return EFFECT_WGMMA;
}

HANDLER(warpgroup_arrive) {
    (void)x;
    return EFFECT_WARPGROUP_ARRIVE;
}

HANDLER(warpgroup_wait) {
    (void)x;
    return EFFECT_WARPGROUP_WAIT;
}

// The SM sets the predicate of one that may fail.
HANDLER(setmaxreg) {
    (void)x;
    return EFFECT_SET_REGISTERS;
}
