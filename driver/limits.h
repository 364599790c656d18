// What CUDA allows a launch on any chip.
#ifndef DRIVER_LIMITS_H
#define DRIVER_LIMITS_H

#include <stdint.h>

enum { PARAMETER_LIMIT = 32764, STATIC_SHARED_LIMIT = 48 << 10 };
enum { GRID_X_LIMIT = INT32_MAX, GRID_YZ_LIMIT = 65535, BLOCK_XY_LIMIT = 1024, BLOCK_Z_LIMIT = 64 };
// A kernel must ask for clusters of more blocks.
enum { PORTABLE_CLUSTER_LIMIT = 8 };

static inline uint32_t grid_limit(int axis) {
    return axis == 0 ? GRID_X_LIMIT : GRID_YZ_LIMIT;
}

static inline uint32_t block_limit(int axis) {
    return axis < 2 ? BLOCK_XY_LIMIT : BLOCK_Z_LIMIT;
}

#endif
