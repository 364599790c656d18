#include "isa/exec/matrix/shared_tile.h"

enum { PATTERN_ROW_BITS = 7 }; // a swizzle's pattern changes every 128 bytes

SharedTile BUILT(shared_tile)(uint64_t descriptor, const uint8_t *memory, uint32_t size, SharedSpan *span) {
    static const uint32_t WIDTHS[] = {FRAGMENT_LINE_BYTES, 128, 64, 32};
    *span = (SharedSpan){UINT32_MAX, 0};
    return (SharedTile){.memory = memory,
                        .size = size,
                        .start = (descriptor & 0x3fff) * 16,
                        .leading = (descriptor >> 16 & 0x3fff) * 16,
                        .stride = (descriptor >> 32 & 0x3fff) * 16,
                        .base = descriptor >> 49 & 7,
                        .width = WIDTHS[descriptor >> 62],
                        .atom = FRAGMENT_LINE_BYTES,
                        .span = span};
}

INLINE void read_bytes(const SharedTile *t, uint32_t at, uint32_t count, void *bytes) {
    at ^= ((at >> PATTERN_ROW_BITS) - t->base) * t->atom & (t->width - 1);
    *t->span = (SharedSpan){MIN(t->span->start, at), MAX(t->span->end, at + count)};
    if (at + count <= t->size)
        memcpy(bytes, t->memory + at, count);
}

// Of a transposed tile: where it has the byte that lies `along` its rows or columns, at that depth.
INLINE uint32_t transposed_address(const SharedTile *t, uint32_t along, uint32_t depth) {
    bool is_swizzled = t->width > FRAGMENT_LINE_BYTES;
    uint32_t together = 8 * FRAGMENT_LINE_BYTES / t->atom;
    return t->start + along % t->width + along / t->width * (is_swizzled ? t->leading : t->stride) +
           depth % together * t->width + depth / together * (is_swizzled ? t->stride : t->leading);
}

// Halves, the usual case, are read eight at a time.
INLINE void read_transposed(const SharedTile *t, uint32_t eighth, uint32_t step, Row *fragment) {
    uint32_t bytes = t->transposed_bytes, depths = FRAGMENT_LINE_BYTES / bytes;
    Row lines = {0};
    if (bytes == 2) {
        for (uint32_t depth = 0; depth < 8; depth++)
            read_bytes(t, transposed_address(t, eighth * FRAGMENT_LINE_BYTES, step * 8 + depth),
                       FRAGMENT_LINE_BYTES, &lines.u[4 * depth]);
        transpose_halves(&lines, fragment);
        return;
    }
    for (uint32_t line = 0; line < 8; line++)
        for (uint32_t depth = 0; depth < depths; depth++)
            read_bytes(t, transposed_address(t, (8 * eighth + line) * bytes, step * depths + depth), bytes,
                       (uint8_t *)&lines.u[4 * line] + depth * bytes);
    *fragment = lines;
}

INLINE void read_fragment(const SharedTile *t, int eighth, int step, Row *fragment) {
    if (t->transposed_bytes) {
        read_transposed(t, (uint32_t)eighth, (uint32_t)step, fragment);
        return;
    }
    uint32_t along = (uint32_t)step * FRAGMENT_LINE_BYTES;
    uint32_t start =
        t->start + (uint32_t)eighth * t->stride + along % t->width + along / t->width * t->leading;
    *fragment = (Row){0};
    for (uint32_t line = 0; line < 8; line++)
        read_bytes(t, start + line * t->width, FRAGMENT_LINE_BYTES, &fragment->u[4 * line]);
}

// With copies, the compiler knows that no byte of the fragment is part of the tile or its span.
void BUILT(shared_tile_read)(const SharedTile *tile, int eighth, int step, Row *fragment) {
    SharedSpan span = *tile->span;
    SharedTile own = *tile;
    own.span = &span;
    read_fragment(&own, eighth, step, fragment);
    *tile->span = span;
}
