// A matrix product and attention in bf16, as fast kernels for Hopper have them: one warp loads tiles by TMA, and two
// warpgroups multiply them. They hand the tiles over through mbarriers.
#include "../micro/hopper.cuh"
#include <cuda_bf16.h>

// A row of a tile is 64 numbers, which is the width of the swizzle.
enum { ROW_BYTES = 128, DEPTH = 64, CONSUMERS = 2, THREADS = 128 * (1 + CONSUMERS), MAP_BYTES = 128 };

WGMMA(Wide, 128, ".sync.aligned.m64n256k16.f32.bf16.bf16", SHARED_A, "p, 1, 1, 0, 0");
WGMMA(Scores, 64, ".sync.aligned.m64n128k16.f32.bf16.bf16", SHARED_A, "p, 1, 1, 0, 0");
WGMMA(Values, 32, ".sync.aligned.m64n64k16.f32.bf16.bf16", REGISTER_A, "p, 1, 1, 1");

extern __shared__ __align__(1024) uint8_t tiles[];

// Fills in a zeroed map of a matrix, for tiles of `tile_rows`.
__device__ void make_map(char *map, const __nv_bfloat16 *matrix, unsigned rows, unsigned columns, unsigned tile_rows) {
#define REPLACE(field, ...) PTX("tensormap.replace.tile." field ";" ::"l"(map), ##__VA_ARGS__)
    REPLACE("global_address.global.b1024.b64 [%0], %1", "l"(matrix));
    REPLACE("rank.global.b1024.b32 [%0], 1");
    REPLACE("elemtype.global.b1024.b32 [%0], 10");
    REPLACE("swizzle_mode.global.b1024.b32 [%0], 3");
    REPLACE("box_dim.global.b1024.b32 [%0], 0, 64");
    REPLACE("box_dim.global.b1024.b32 [%0], 1, %1", "r"(tile_rows));
    REPLACE("global_dim.global.b1024.b32 [%0], 0, %1", "r"(columns));
    REPLACE("global_dim.global.b1024.b32 [%0], 1, %1", "r"(rows));
    REPLACE("global_stride.global.b1024.b64 [%0], 0, %1", "l"(uint64_t(2 * columns)));
    PTX("fence.proxy.tensormap::generic.release.gpu; fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" ::"l"(map));
}

__device__ void load_tile(unsigned to, const char *map, unsigned row, unsigned column, Mbarrier &barrier) {
    PTX("cp.async.bulk.tensor.2d.shared::cluster.global" COMPLETES " [%0], [%1, {%2, %3}], [%4];" ::"r"(to), "l"(map),
        "r"(column), "r"(row), "r"(near(&barrier)));
}

__device__ uint64_t tile_at(unsigned address) { return describe(address, 16, 8 * ROW_BYTES, 1); }

template <int STAGES> struct Ring {
    Mbarrier full[STAGES], empty[STAGES];

    __device__ void start() {
        for (int stage = 0; stage < STAGES && !threadIdx.x; stage++) {
            full[stage].start(1);
            empty[stage].start(128 * CONSUMERS);
        }
        fence_async();
        __syncthreads();
    }
    __device__ Mbarrier &begin_load(unsigned step, unsigned bytes) {
        empty[step % STAGES].wait(step / STAGES ^ 1);
        full[step % STAGES].expect(bytes);
        return full[step % STAGES];
    }
    __device__ void await(unsigned step) { full[step % STAGES].wait(step / STAGES); }
    __device__ void release(unsigned step) { empty[step % STAGES].arrive(); }
};

// Returns the consumer's number, or -1 in the warpgroup that loads.
__device__ int take_role() {
    int consumer = __shfl_sync(~0u, threadIdx.x / 128, 0) - 1;
    if (consumer < 0) PTX("setmaxnreg.dec.sync.aligned.u32 40;" ::);
    else PTX("setmaxnreg.inc.sync.aligned.u32 232;" ::);
    return consumer;
}

// Of accumulator `i`, among the warpgroup's 64 rows.
__device__ unsigned row_of(int i) { return threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4 + i / 2 % 2 * 8; }
__device__ unsigned column_of(int i) { return i / 4 * 8 + threadIdx.x % 4 * 2; }

__device__ uint32_t pack(float low, float high) {
    __nv_bfloat162 pair = __floats2bfloat162_rn(low, high);
    return *(uint32_t *)&pair;
}

// C = A B', in tiles of 128 by 256. `maps` has two for each block.
extern "C" __global__ void __launch_bounds__(THREADS, 1)
    gemm(const __nv_bfloat16 *a, const __nv_bfloat16 *b, __nv_bfloat16 *c, char *maps, unsigned depth) {
    enum { STAGES = 4, A_BYTES = 128 * ROW_BYTES, STAGE_BYTES = A_BYTES + 256 * ROW_BYTES };
    __shared__ Ring<STAGES> ring;
    unsigned top = blockIdx.y * 128, left = blockIdx.x * 256, width = gridDim.x * 256, steps = depth / DEPTH;
    ring.start();
    int consumer = take_role();
    if (consumer < 0) {
        if (threadIdx.x) return;
        char *map = maps + (blockIdx.y * gridDim.x + blockIdx.x) * 2 * MAP_BYTES;
        make_map(map, a, gridDim.y * 128, depth, 128);
        make_map(map + MAP_BYTES, b, width, depth, 256);
        for (unsigned step = 0; step < steps; step++) {
            unsigned stage = near(tiles) + step % STAGES * STAGE_BYTES;
            Mbarrier &barrier = ring.begin_load(step, STAGE_BYTES);
            load_tile(stage, map, top, step * DEPTH, barrier);
            load_tile(stage + A_BYTES, map + MAP_BYTES, left, step * DEPTH, barrier);
        }
        return;
    }
    uint32_t sums[128] = {};
    pin(sums);
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++) {
        unsigned stage = near(tiles) + step % STAGES * STAGE_BYTES;
        ring.await(step);
        wgmma_fence();
#pragma unroll
        for (int at = 0; at < ROW_BYTES; at += 32)
            Wide::run(sums, {tile_at(stage + consumer * 64 * ROW_BYTES + at), tile_at(stage + A_BYTES + at), 0, {}, 1});
        wgmma_commit();
        wgmma_wait<1>();
        if (step) ring.release(step - 1);
    }
    wgmma_wait<0>();
    pin(sums);
#pragma unroll
    for (int i = 0; i < 128; i += 2)
        *(uint32_t *)&c[(top + consumer * 64 + row_of(i)) * width + left + column_of(i)] =
            pack(__uint_as_float(sums[i]), __uint_as_float(sums[i + 1]));
}

__device__ float power_of_two(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

// A softmax over a thread's two rows, whose scores come 128 keys at a time.
struct Softmax {
    float most[2] = {-INFINITY, -INFINITY}, total[2] = {};

    // Turns the scores into weights, and scales the sums so far to match.
    __device__ void take(const uint32_t (&scores)[64], uint32_t (&weights)[32], uint32_t (&sums)[32]) {
        const float SCALE = 1.442695f / 8; // for powers of two, and over the root of the depth
#pragma unroll
        for (int half = 0; half < 2; half++) {
            float top = most[half];
#pragma unroll
            for (int i = 0; i < 32; i++) top = fmaxf(top, __uint_as_float(scores[i / 2 * 4 + 2 * half + i % 2]));
            for (int apart : {1, 2}) top = fmaxf(top, __shfl_xor_sync(~0u, top, apart));
            float shrink = power_of_two((most[half] - top) * SCALE);
            most[half] = top;
            total[half] *= shrink;
#pragma unroll
            for (int i = 2 * half; i < 64; i += 4) {
                float low = power_of_two(__uint_as_float(scores[i]) * SCALE - top * SCALE);
                float high = power_of_two(__uint_as_float(scores[i + 1]) * SCALE - top * SCALE);
                total[half] += low + high;
                weights[i / 2] = pack(low, high);
                for (int j = i; j < i + 2 && j < 32; j++) sums[j] = __float_as_uint(__uint_as_float(sums[j]) * shrink);
            }
        }
    }
};

// Heads of depth 64 lie one after another. A block has 128 queries of one head, and three maps.
extern "C" __global__ void __launch_bounds__(THREADS, 1)
    attention(const __nv_bfloat16 *q, const __nv_bfloat16 *k, const __nv_bfloat16 *v, __nv_bfloat16 *out, char *maps) {
    enum { STAGES = 3, TILE_BYTES = 128 * ROW_BYTES };
    __shared__ Ring<STAGES> ring;
    unsigned steps = gridDim.x, head = blockIdx.y * steps * 128, top = head + blockIdx.x * 128, queries = near(tiles);
    ring.start();
    int consumer = take_role();
    if (consumer < 0) {
        if (threadIdx.x) return;
        char *map = maps + (blockIdx.y * steps + blockIdx.x) * 3 * MAP_BYTES;
        for (int i = 0; i < 3; i++) make_map(map + i * MAP_BYTES, i == 0 ? q : i == 1 ? k : v, gridDim.y * steps * 128, DEPTH, 128);
        for (unsigned step = 0; step < steps; step++) {
            unsigned stage = queries + (1 + step % STAGES * 2) * TILE_BYTES;
            Mbarrier &barrier = ring.begin_load(step, (step ? 2 : 3) * TILE_BYTES);
            if (!step) load_tile(queries, map, top, 0, barrier);
            load_tile(stage, map + MAP_BYTES, head + step * 128, 0, barrier);
            load_tile(stage + TILE_BYTES, map + 2 * MAP_BYTES, head + step * 128, 0, barrier);
        }
        return;
    }
    uint32_t sums[32] = {}, scores[64] = {}, weights[32];
    Softmax softmax;
#pragma unroll 1
    for (unsigned step = 0; step < steps; step++) {
        unsigned stage = queries + (1 + step % STAGES * 2) * TILE_BYTES;
        ring.await(step);
        pin(scores);
        wgmma_fence();
#pragma unroll
        for (int at = 0; at < ROW_BYTES; at += 32)
            Scores::run(scores, {tile_at(queries + consumer * 64 * ROW_BYTES + at), tile_at(stage + at), 0, {}, at > 0});
        wgmma_commit();
        wgmma_wait<0>();
        pin(scores);
        softmax.take(scores, weights, sums);
        pin(weights);
        pin(sums);
        wgmma_fence();
#pragma unroll
        for (int i = 0; i < 32; i += 4)
            Values::run(sums, {0, tile_at(stage + TILE_BYTES + 4 * i * ROW_BYTES), 0, {weights[i], weights[i + 1], weights[i + 2], weights[i + 3]}, 1});
        wgmma_commit();
        wgmma_wait<0>();
        pin(sums);
        ring.release(step);
    }
    for (float &total : softmax.total)
        for (int apart : {1, 2}) total += __shfl_xor_sync(~0u, total, apart);
#pragma unroll
    for (int i = 0; i < 32; i += 2) {
        float share = __frcp_rn(softmax.total[i / 2 % 2]);
        *(uint32_t *)&out[(top + consumer * 64 + row_of(i)) * DEPTH + column_of(i)] =
            pack(__uint_as_float(sums[i]) * share, __uint_as_float(sums[i + 1]) * share);
    }
}
