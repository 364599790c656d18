// It follows sum_ordinary in isa/exec/matrix/tile.c. A vector is half a register of the sums: four rows, each
// with its four even or its four odd columns.
#include "isa/short_cuts/wide_sums.h"

#include <immintrin.h>

#define WIDE __attribute__((target("avx512f")))

enum { VECTOR_LANES = 16, EXPONENT_BITS = 0x7f800000 };

// Four terms of four rows of A, each in all the lanes of its row.
typedef struct {
    __m512 term[4];
} RowTerms;

WIDE INLINE RowTerms row_terms(const Row *slab, int first_lane) {
    __m512 all = _mm512_loadu_ps(&slab->f[first_lane]);
    return (RowTerms){{_mm512_permute_ps(all, 0x00), _mm512_permute_ps(all, 0x55),
                       _mm512_permute_ps(all, 0xaa), _mm512_permute_ps(all, 0xff)}};
}

WIDE INLINE __m512 product_at(__m512 a, const Columns *b, int term, int odd) {
    return _mm512_mul_ps(a, _mm512_broadcast_f32x4(_mm_load_ps(&b->term[term][4 * odd])));
}

// Their sums, while those are worked out.
typedef struct {
    __m512 scale, per_unit;
    __m512i units;
    __m512d low, high; // the first eight lanes, and the others
} Cells;

WIDE INLINE void move_units_to_sums(Cells *cells, float unit) {
    __m512d worth = _mm512_castps_pd(_mm512_mul_ps(cells->scale, _mm512_set1_ps(unit)));
    __m512d low = _mm512_cvtps_pd(_mm256_castpd_ps(_mm512_extractf64x4_pd(worth, 0)));
    __m512d high = _mm512_cvtps_pd(_mm256_castpd_ps(_mm512_extractf64x4_pd(worth, 1)));
    cells->low =
        _mm512_fmadd_pd(_mm512_cvtepi32_pd(_mm512_extracti64x4_epi64(cells->units, 0)), low, cells->low);
    cells->high =
        _mm512_fmadd_pd(_mm512_cvtepi32_pd(_mm512_extracti64x4_epi64(cells->units, 1)), high, cells->high);
    cells->units = _mm512_setzero_si512();
}

WIDE INLINE void store_toward_zero(__m512d sums, uint32_t lost, float *to) {
    __m256 rounded = _mm512_cvt_roundpd_ps(sums, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    _mm256_storeu_ps(to, _mm256_andnot_ps(_mm256_castsi256_ps(_mm256_set1_epi32((int)lost)), rounded));
}

// Of four rows, which lie in the upper or the lower `eight`, from that lane on.
WIDE INLINE void add_rows(const TileFormat *format, const Left *a, const Right *b, int depth, int eight,
                          int first_lane, Row *sums) {
    float units = (float)(1 << format->kept_bits);
    float *places[2] = {&sums[2 * eight].f[first_lane], &sums[2 * eight + 1].f[first_lane]};
    Cells cells[2];
    for (int odd = 0; odd < 2; odd++) {
        __m512i exponent =
            _mm512_and_si512(_mm512_loadu_si512(places[odd]), _mm512_set1_epi32(EXPONENT_BITS));
        cells[odd] =
            (Cells){.scale = _mm512_max_ps(_mm512_castsi512_ps(exponent), _mm512_set1_ps(LEAST_SCALE))};
    }
    for (int term = 0; term < depth; term += 4) {
        RowTerms rows = row_terms(&a->scale.slab[eight][term / 4], first_lane);
        for (int odd = 0; odd < 2; odd++)
            for (int i = 0; i < 4; i++)
                cells[odd].scale =
                    _mm512_max_ps(cells[odd].scale, product_at(rows.term[i], &b->scale, term + i, odd));
    }
    for (int odd = 0; odd < 2; odd++) {
        cells[odd].per_unit = _mm512_div_ps(_mm512_set1_ps(units), cells[odd].scale);
        cells[odd].units =
            _mm512_cvttps_epi32(_mm512_mul_ps(_mm512_loadu_ps(places[odd]), cells[odd].per_unit));
    }
    for (int term = 0; term < depth; term += 4) {
        RowTerms rows = row_terms(&a->value.slab[eight][term / 4], first_lane);
        for (int odd = 0; odd < 2; odd++) {
            for (int i = 0; i < 4; i++) {
                __m512 product = product_at(rows.term[i], &b->value, term + i, odd);
                cells[odd].units = _mm512_add_epi32(
                    cells[odd].units, _mm512_cvttps_epi32(_mm512_mul_ps(product, cells[odd].per_unit)));
            }
            if (term % 8 || term + 4 == depth)
                move_units_to_sums(&cells[odd], 1 / units);
        }
    }
    uint32_t lost = lost_bits(format);
    for (int odd = 0; odd < 2; odd++) {
        store_toward_zero(cells[odd].low, lost, places[odd]);
        store_toward_zero(cells[odd].high, lost, places[odd] + VECTOR_LANES / 2);
    }
}

WIDE void add_wide_sums(const TileFormat *format, const Left *left, const Right *right, int depth,
                        Row *sums) {
    for (int eight = 0; eight < 2; eight++)
        for (int lane = 0; lane < WARP_SIZE; lane += VECTOR_LANES)
            add_rows(format, left, right, depth, eight, lane, sums);
}
