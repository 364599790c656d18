// Of every four units in a row of a sparse A, two are kept, and two bits each say where they belong. A unit
// is a byte for factors of that size, and otherwise two.
#include "isa/exec/matrix/tile.h"

static uint8_t *byte_of(Row *fragments, int row, int at) {
    Row *fragment = &fragments[line_register(2, row, at / 4)];
    return (uint8_t *)fragment + row % 8 * FRAGMENT_LINE_BYTES + at % FRAGMENT_LINE_BYTES;
}

// Each 16 kept bytes of two rows take the metadata of one lane, or of two if the units are bytes.
static unsigned place_of(const Row *metadata, int first_lane, int unit_bytes, int row, int unit) {
    int per_stretch = FRAGMENT_LINE_BYTES / unit_bytes, stretch = unit / per_stretch, is_lower = row / 8;
    int lane = row % 8 * 4 + first_lane + (unit_bytes == 1 ? 2 * stretch + is_lower : stretch);
    return metadata->u[lane] >> (2 * (unit % per_stretch) + (unit_bytes == 1 ? 0 : 16 * is_lower)) & 3;
}

void BUILT(tile_read_sparse)(const TileFormat *format, const Row *fragments, const Row *metadata,
                             int selector, Left *left) {
    enum { SOME_NUMBER = 0x3c }; // as any byte of any type
    int unit_bytes = type_bits(format->a) == 8 ? 1 : 2, stretches = format->words / 2;
    int lanes_used = stretches * 2 / unit_bytes, first_lane = selector * lanes_used % 4;
    Row dense[FRAGMENT_LIMIT] = {0}, kept[FRAGMENT_LIMIT] = {0};
    for (int row = 0; row < ROW_LIMIT; row++)
        for (int unit = 0; unit < stretches * FRAGMENT_LINE_BYTES / unit_bytes; unit++) {
            int to = (unit / 2 * 4 + (int)place_of(metadata, first_lane, unit_bytes, row, unit)) * unit_bytes;
            for (int byte = 0; byte < unit_bytes; byte++) {
                *byte_of(dense, row, to + byte) = *byte_of((Row *)fragments, row, unit * unit_bytes + byte);
                *byte_of(kept, row, to + byte) = SOME_NUMBER;
            }
        }
    BUILT(tile_read_left)(format, kept, left);
    left->kept = left->value;
    BUILT(tile_read_left)(format, dense, left);
    left->is_sparse = true;
}
