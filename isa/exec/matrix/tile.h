// What the tensor cores do in one step: D = A B + C, with 8 or 16 rows and 8 columns.
//
// A register holds a fragment of eight lines, each 16 bytes long and in four lanes. A's lines are rows and
// B's are columns. Later registers go on along the lines, except that with 16 rows every second one of A is
// the lower eight.
#ifndef ISA_EXEC_MATRIX_TILE_H
#define ISA_EXEC_MATRIX_TILE_H

#include "isa/exec/real/rounding.h"

enum { COLUMNS = 8, ROW_LIMIT = 16, DEPTH_LIMIT = 64, FRAGMENT_LIMIT = 8, FRAGMENT_LINE_BYTES = 16 };
enum { KEPT_BITS = 25, FLOAT_FRACTION_BITS = 23 };

// That of a sum whose terms are all zero. No product of factors that are not extreme has a smaller one.
#define LEAST_SCALE 0x1p-90F

typedef struct {
    DataType a, b, sums; // the last is TYPE_S32 for integers; factors of one bit have TYPE_NONE
    int rows, words;     // the second is B's registers
    int kept_bits;       // of a real sum's terms, below the largest exponent among them
    bool saturates;
    Mode bit_operation;
} TileFormat;

// The low bits that a sum in FP32 never has.
INLINE uint32_t lost_bits(const TileFormat *format) {
    return (uint32_t)low_bits(MAX(FLOAT_FRACTION_BITS - format->kept_bits, 0));
}

// Sums do not depend on the order of their terms, so A and B only have to agree on one. A slab holds one
// element of one register, and so four terms of each of eight lines.
typedef struct {
    Row slab[2][DEPTH_LIMIT / 4];
} Factor;

// A row of results has the even columns first, as those lie in one register and the odd ones in the next.
typedef struct {
    _Alignas(32) float term[DEPTH_LIMIT][COLUMNS];
} Columns;

// A and B, unpacked. An extreme one has elements so large or small that a product might leave a float's
// range.
typedef struct {
    Factor value, scale;
    Factor kept; // of a sparse one: zero where it has no term
    bool is_extreme, is_sparse;
} Left;

typedef struct {
    Columns value, scale;
    Row bits[2];
    bool is_extreme;
} Right;

// Each line of a block-scaled factor is cut into equal blocks, and has a byte for each, the first lowest.
typedef struct {
    DataType type;
    int blocks;
    uint32_t of_line[ROW_LIMIT];
} BlockScales;

// Where element (row, column) of C and D lies, counting a register for each element that a lane holds.
INLINE int result_element(int row, int column) {
    return row / 8 * 2 + column % 2;
}

INLINE int result_lane(int row, int column) {
    return row % 8 * 4 + column / 2;
}

// Where line `line` of a source is at `place` along it, counting a register for each word or double.
INLINE int line_register(int tiles_across, int line, int place) {
    return place / 4 * tiles_across + line / 8;
}

INLINE int line_lane(int line, int place) {
    return line % 8 * 4 + place % 4;
}

// tile.c
// That of an MMA or a WGMMA, but for `rows` and `words`.
TileFormat BUILT(tile_format)(const Instruction *in);
void BUILT(tile_read_left)(const TileFormat *format, const Row *fragments, Left *left);
void BUILT(tile_scale_left)(const TileFormat *format, const BlockScales *scales, Left *left);
// `scales` may be NULL.
void BUILT(tile_read_right)(const TileFormat *format, const Row *fragments, const BlockScales *scales,
                            Right *right);
// Adds the product to the sums, which are laid out as C's registers.
void BUILT(tile_multiply)(const TileFormat *format, const Left *left, const Right *right, Row *sums);

// sparse.c. The fragments hold half of each row, and the metadata of the lanes that `selector` picks tell
// which.
void BUILT(tile_read_sparse)(const TileFormat *format, const Row *fragments, const Row *metadata,
                             int selector, Left *left);

#endif
