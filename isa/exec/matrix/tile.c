#include "isa/exec/matrix/tile.h"

#include "isa/opcode.h"
#if defined(WSIM_AVX2) && defined(__AVX2__)
#define HAS_WIDE_SUMS
#include "isa/short_cuts/wide_sums.h"
#endif

enum { FP8_KEPT_BITS = 13, FLOAT_BIAS = 127 };

TileFormat BUILT(tile_format)(const Instruction *in) {
    const Modifiers *m = &in->modifiers;
    if (!m->float_type[0])
        return (TileFormat){m->int_type[0], m->int_type[1], TYPE_S32, .saturates = has_flag(in, FLAG_SAT),
                            .bit_operation = m->mode};
    DataType a = m->float_type[1] ? m->float_type[1] : TYPE_F16, b = m->float_type[2] ? m->float_type[2] : a;
    // QMMA gives each factor a byte. Four bits lie in its middle, and so read as six.
    if (opcode_is(in->opcode, "QMMA")) {
        a = a == TYPE_E2M1 ? TYPE_E2M3 : a;
        b = b == TYPE_E2M1 ? TYPE_E2M3 : b;
    }
    return (TileFormat){a, b, m->float_type[0],
                        .kept_bits = is_wgmma(in) && type_bits(a) == 8 ? FP8_KEPT_BITS : KEPT_BITS};
}

INLINE int depth_of(const TileFormat *format) {
    return format->words * FRAGMENT_LINE_BYTES * 8 / MAX(type_bits(format->a), type_bits(format->b));
}

// This term of a row, and after it the rest of its four.
INLINE const float *row_term(const Factor *a, int row, int term) {
    return &a->slab[row / 8][term / 4].f[line_lane(row, term)];
}

INLINE void take_columns(const Factor *b, int depth, Columns *columns) {
    for (int term = 0; term < depth; term += 4)
        for (int quarter = 0; quarter < 4; quarter++)
            for (int i = 0; i < COLUMNS; i++)
                // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): B's registers fill `depth` terms
                columns->term[term + quarter][i] = b->slab[0][term / 4].f[8 * (i % 4) + i / 4 * 4 + quarter];
}

enum { CELLS = ROW_LIMIT * COLUMNS };

// C or D, row by row.
typedef union {
    _Alignas(32) uint32_t u[CELLS];
    int32_t i[CELLS];
    float f[CELLS];
} Tile;

INLINE void take_tile(const Row *c, int rows, Tile *tile) {
    for (int row = 0; row < rows; row++)
        for (int odd = 0; odd < 2; odd++)
            memcpy(&tile->u[row * COLUMNS + 4 * odd], &c[result_element(row, odd)].u[result_lane(row, 0)],
                   16);
}

INLINE void give_tile(const Tile *tile, int rows, Row *d) {
    for (int row = 0; row < rows; row++)
        for (int odd = 0; odd < 2; odd++)
            memcpy(&d[result_element(row, odd)].u[result_lane(row, 0)], &tile->u[row * COLUMNS + 4 * odd],
                   16);
}

// Two to the power of the exponent field. A zero has no scale, and a subnormal has that of the least normal
// number.
INLINE float scale_of(float value, int bias) {
    FloatBits bits = {value}, least = {.u = (uint32_t)(128 - bias) << 23};
    bits.u = MIN(bits.u & 0x7f800000, 0x7f000000);
    return value == 0 ? 0 : MAX(bits.f, least.f);
}

// The lanes whose value is neither zero nor within a factor `limit` of one.
INLINE LaneMask extreme_lanes(const Row *value, float limit) {
    Row extreme;
    EACH_LANE(l)
        extreme.i[l] =
            -((value->f[l] != 0) & !((fabsf(value->f[l]) < limit) & (fabsf(value->f[l]) > 1 / limit)));
    return row_signs(&extreme);
}

INLINE bool read_reals(const Row *fragments, int count, int tiles_across, DataType type,
                       Factor *restrict value, Factor *restrict scale) {
    int bits = type_bits(type), per_word = 32 / bits, unused = type == TYPE_TF32 ? 13 : 0;
    HalfFormat format = format_of(type);
    LaneMask extreme = 0;
    for (int word = 0; word < count; word++)
        for (int element = 0; element < per_word; element++) {
            int tile = word % tiles_across, slab = word / tiles_across * per_word + element;
            Row *numbers = &value->slab[tile][slab];
            EACH_LANE(l)
                numbers->f[l] = half_to_float(fragments[word].u[l] >> (element * bits + unused), format);
            EACH_LANE(l)
                scale->slab[tile][slab].f[l] = scale_of(numbers->f[l], half_bias(format));
            extreme |= extreme_lanes(numbers, 0x1p40F);
        }
    return extreme;
}

// Returns whether any element is extreme. The usual types have copies of their own.
static bool read_real_factor(const Row *fragments, int count, int tiles_across, DataType type,
                             Factor *restrict value, Factor *restrict scale) {
    switch (type) {
    case TYPE_F16: return read_reals(fragments, count, tiles_across, TYPE_F16, value, scale);
    case TYPE_BF16: return read_reals(fragments, count, tiles_across, TYPE_BF16, value, scale);
    default: return read_reals(fragments, count, tiles_across, type, value, scale);
    }
}

static void read_integer_factor(const Row *fragments, int count, int tiles_across, DataType type,
                                Factor *restrict factor) {
    int bits = type_bits(type), per_word = 32 / bits;
    for (int word = 0; word < count; word++)
        for (int element = 0; element < per_word; element++) {
            Row *slab = &factor->slab[word % tiles_across][word / tiles_across * per_word + element];
            EACH_LANE(l)
                slab->f[l] = (float)integer_field(fragments[word].u[l], element * bits, type);
        }
}

void BUILT(tile_read_left)(const TileFormat *format, const Row *fragments, Left *left) {
    int tiles_across = format->rows / 8, count = tiles_across * format->words;
    left->is_sparse = false;
    if (format->a == TYPE_NONE)
        memcpy(left->value.slab, fragments, (size_t)count * sizeof(Row));
    else if (format->sums == TYPE_S32)
        read_integer_factor(fragments, count, tiles_across, format->a, &left->value);
    else
        left->is_extreme =
            read_real_factor(fragments, count, tiles_across, format->a, &left->value, &left->scale);
}

// Returns whether any element has become extreme.
static bool scale_factor(const TileFormat *format, int tiles_across, const BlockScales *scales,
                         Factor *restrict value, Factor *restrict scale) {
    int depth = depth_of(format), per_word = depth / 4 / format->words;
    LaneMask extreme = 0;
    for (int tile = 0; tile < tiles_across; tile++)
        for (int slab = 0; slab < depth / 4; slab++) {
            Row *numbers = &value->slab[tile][slab];
            EACH_LANE(l) {
                int place = (slab / per_word * 4 + l % 4) * per_word + slab % per_word;
                int block = place * scales->blocks / depth;
                // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the caller has read every slab
                numbers->f[l] *= block_scale(scales->of_line[8 * tile + l / 4] >> 8 * block, scales->type);
                scale->slab[tile][slab].f[l] = scale_of(numbers->f[l], FLOAT_BIAS);
            }
            extreme |= extreme_lanes(numbers, 0x1p40F);
        }
    return extreme;
}

void BUILT(tile_scale_left)(const TileFormat *format, const BlockScales *scales, Left *left) {
    left->is_extreme |= scale_factor(format, format->rows / 8, scales, &left->value, &left->scale);
}

void BUILT(tile_read_right)(const TileFormat *format, const Row *fragments, const BlockScales *scales,
                            Right *right) {
    Factor value, scale;
    if (format->b == TYPE_NONE) {
        memcpy(right->bits, fragments, (size_t)format->words * sizeof(Row));
        return;
    }
    if (format->sums == TYPE_S32) {
        read_integer_factor(fragments, format->words, 1, format->b, &value);
    } else {
        right->is_extreme = read_real_factor(fragments, format->words, 1, format->b, &value, &scale);
        right->is_extreme |= scales && scale_factor(format, 1, scales, &value, &scale);
        take_columns(&scale, depth_of(format), &right->scale);
    }
    take_columns(&value, depth_of(format), &right->value);
}

// A real product, with what all its sums share.
typedef struct {
    const Left *a;
    const Right *b;
    int depth, bias; // the second is the sums'
    float units;     // in the largest term's scale
} Product;

// The H100 aligns the addend and all the products to the largest exponent among them, cuts each off some bits
// below that, and adds what is left exactly.
static void sum_any(const Product *p, const Tile *addend, double *sum) {
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / COLUMNS, i = cell % COLUMNS;
        double scale = scale_of(addend->f[cell], p->bias);
        for (int term = 0; term < p->depth; term++)
            scale = MAX(scale, (double)*row_term(&p->a->scale, row, term) * p->b->scale.term[term][i]);
        double per_unit = p->units / MAX(scale, 0x1p-133), units = trunc(addend->f[cell] * per_unit) + 0;
        for (int term = 0; term < p->depth; term++)
            if (!p->a->is_sparse || *row_term(&p->a->kept, row, term) != 0)
                units +=
                    trunc((double)*row_term(&p->a->value, row, term) * p->b->value.term[term][i] * per_unit);
        sum[cell] = units / per_unit;
    }
}

// These take four terms at a time. Unrolled, their inner loops would not be vectorised.
INLINE void raise_scales(const Product *p, int term, Tile *restrict scale) {
    const float(*b)[COLUMNS] = &p->b->scale.term[term];
    for (int row = 0; row < ROW_LIMIT; row++) {
        const float *a = row_term(&p->a->scale, row, term);
#pragma GCC unroll 1
        for (int i = 0; i < COLUMNS; i++) {
            float low = MAX(a[0] * b[0][i], a[1] * b[1][i]), high = MAX(a[2] * b[2][i], a[3] * b[3][i]);
            scale->f[row * COLUMNS + i] = MAX(scale->f[row * COLUMNS + i], MAX(low, high));
        }
    }
}

INLINE void add_units(const Product *p, int term, const Tile *per_unit, Tile *restrict units) {
    const float(*b)[COLUMNS] = &p->b->value.term[term];
    for (int row = 0; row < ROW_LIMIT; row++) {
        const float *a = row_term(&p->a->value, row, term), *by = &per_unit->f[row * COLUMNS];
#pragma GCC unroll 1
        for (int i = 0; i < COLUMNS; i++)
            units->i[row * COLUMNS + i] +=
                (int32_t)(a[0] * b[0][i] * by[i]) + (int32_t)(a[1] * b[1][i] * by[i]) +
                (int32_t)(a[2] * b[2][i] * by[i]) + (int32_t)(a[3] * b[3][i] * by[i]);
    }
}

// The same, but faster, where all products are exact as floats. Each is below 2^27 units, so eight of them
// and the addend fit an integer.
static void sum_ordinary(const Product *p, const Tile *addend, double *restrict sum) {
    Tile scale, per_unit, units;
    float unit = 1 / p->units;
    for (int cell = 0; cell < CELLS; cell++)
        scale.f[cell] = MAX(scale_of(addend->f[cell], p->bias), LEAST_SCALE);
    for (int term = 0; term < p->depth; term += 4)
        raise_scales(p, term, &scale);
    for (int cell = 0; cell < CELLS; cell++) {
        per_unit.f[cell] = p->units / scale.f[cell];
        units.i[cell] = (int32_t)(addend->f[cell] * per_unit.f[cell]);
        sum[cell] = 0;
    }
    for (int term = 0; term < p->depth; term += 4) {
        add_units(p, term, &per_unit, &units);
        if (term % 8 || term + 4 == p->depth)
            for (int cell = 0; cell < CELLS; cell++) {
                sum[cell] += units.i[cell] * (double)(scale.f[cell] * unit);
                units.i[cell] = 0;
            }
    }
}

// `lost` has the bits that the result never has.
INLINE uint32_t float_toward_zero(double value, uint32_t lost) {
    FloatBits nearest = {(float)value};
    bool overshot = (fabs((double)nearest.f) > fabs(value)) & (fabs(value) < 0x1p128);
    return isnan(value) ? CANONICAL_NAN : (nearest.u - overshot) & ~lost;
}

INLINE uint32_t half_without_minus_zero(double value) {
    uint32_t bits = half_from_double(value, FORMAT_F16, ROUND_NEAREST);
    return bits == half_sign(FORMAT_F16) ? 0 : bits;
}

static void multiply_reals(const TileFormat *format, const Left *left, const Right *right, Row *sums) {
    bool narrow = format->sums == TYPE_F16, extreme = left->is_extreme || right->is_extreme;
    Product product = {left, right, depth_of(format), narrow ? half_bias(FORMAT_F16) : FLOAT_BIAS,
                       (float)(1 << format->kept_bits)};
    Row widened[4], *wide = narrow ? widened : sums;
    for (int element = 0; element < 4; element++) {
        if (narrow)
            EACH_LANE(l)
                wide[element].f[l] = half_to_float(sums[element / 2].u[l] >> element % 2 * 16, FORMAT_F16);
        extreme |= extreme_lanes(&wide[element], 0x1p80F) != 0;
    }
#ifdef HAS_WIDE_SUMS
    if (!narrow && !extreme && cpu_has_avx512()) {
        add_wide_sums(format, left, right, product.depth, sums);
        return;
    }
#endif
    Tile tile;
    double sum[CELLS];
    take_tile(wide, ROW_LIMIT, &tile);
    (extreme ? sum_any : sum_ordinary)(&product, &tile, sum);
    uint32_t lost = lost_bits(format);
    if (narrow)
        for (int cell = 0; cell < CELLS; cell++)
            tile.u[cell] = half_without_minus_zero(sum[cell]);
    else
        for (int cell = 0; cell < CELLS; cell++)
            tile.u[cell] = float_toward_zero(sum[cell], lost);
    give_tile(&tile, ROW_LIMIT, wide);
    for (int word = 0; narrow && word < 2; word++)
        EACH_LANE(l)
            sums[word].u[l] = wide[2 * word].u[l] | wide[2 * word + 1].u[l] << 16;
}

// A sum of such products stays below 2^24, and so is exact as a float.
INLINE void add_products(const Factor *left, int rows, const Columns *right, int term, Tile *restrict sum) {
    const float(*b)[COLUMNS] = &right->term[term];
    for (int row = 0; row < rows; row++) {
        const float *a = row_term(left, row, term);
#pragma GCC unroll 1
        for (int i = 0; i < COLUMNS; i++)
            sum->f[row * COLUMNS + i] +=
                (a[0] * b[0][i] + a[1] * b[1][i]) + (a[2] * b[2][i] + a[3] * b[3][i]);
    }
}

static void multiply_integers(const TileFormat *format, const Left *left, const Right *right, Row *sums) {
    int rows = format->rows;
    Tile tile = {0}, products = {0};
    take_tile(sums, rows, &tile);
    for (int term = 0, depth = depth_of(format); term < depth; term += 4)
        add_products(&left->value, rows, &right->value, term, &products);
    if (format->saturates)
        for (int cell = 0; cell < rows * COLUMNS; cell++)
            tile.i[cell] = (int32_t)MAX(MIN((double)tile.i[cell] + products.f[cell], INT32_MAX), INT32_MIN);
    else
        for (int cell = 0; cell < rows * COLUMNS; cell++)
            tile.u[cell] += (uint32_t)(int32_t)products.f[cell];
    give_tile(&tile, rows, sums);
}

static void multiply_bits(const TileFormat *format, const Left *left, const Right *right, Row *sums) {
    for (int row = 0; row < format->rows; row++)
        for (int column = 0; column < COLUMNS; column++)
            for (int place = 0; place < 4 * format->words; place++) {
                uint32_t a =
                    left->value.slab[0][line_register(format->rows / 8, row, place)].u[line_lane(row, place)];
                uint32_t b = right->bits[line_register(1, column, place)].u[line_lane(column, place)];
                sums[result_element(row, column)].u[result_lane(row, column)] +=
                    (uint32_t)count_bits(combine(format->bit_operation, a, b));
            }
}

void BUILT(tile_multiply)(const TileFormat *format, const Left *left, const Right *right, Row *sums) {
    (format->a == TYPE_NONE     ? multiply_bits
     : format->sums == TYPE_S32 ? multiply_integers
                                : multiply_reals)(format, left, right, sums);
}
