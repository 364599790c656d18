// The tensor cores' commonest product, for processors with AVX-512. Nothing else in wsim gains from that.
#ifndef ISA_SHORT_CUTS_WIDE_SUMS_H
#define ISA_SHORT_CUTS_WIDE_SUMS_H

#include "isa/exec/matrix/tile.h"

static inline bool cpu_has_avx512(void) {
    return __builtin_cpu_supports("avx512f");
}

// Adds the product to sums in FP32, to the same bits as tile.c. Neither they nor the factors may be extreme.
void add_wide_sums(const TileFormat *format, const Left *left, const Right *right, int depth, Row *sums);

#endif
