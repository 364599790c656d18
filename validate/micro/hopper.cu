// Microbenchmarks of Hopper's asynchronous units: WGMMA, mbarriers, TMA and clusters.
#include "hopper.cuh"

// Warps that work together cannot each stop at a budget. So these make a fixed number of steps, and store their cycles.
#define TIMED(name, ...) extern "C" __global__ void name(unsigned *progress, unsigned steps, ##__VA_ARGS__)

template <typename Step> __device__ void time_steps(unsigned *progress, unsigned steps, Step step) {
    unsigned start = clock();
#pragma unroll 1
    for (unsigned i = 0; i < steps; i++) step(i);
    unsigned cycles = clock() - start;
    if (threadIdx.x % 32 == 0) progress[blockIdx.x * ((blockDim.x + 31) / 32) + threadIdx.x / 32] = cycles;
}

extern __shared__ __align__(1024) uint8_t tiles[];

#define F16(n) ".sync.aligned.m64n" #n "k16.f32.f16.f16"
WGMMA(N8, 4, F16(8), SHARED_A, "1, 1, 1, 0, 0");
WGMMA(N64, 32, F16(64), SHARED_A, "1, 1, 1, 0, 0");
WGMMA(N128, 64, F16(128), SHARED_A, "1, 1, 1, 0, 0");
WGMMA(N256, 128, F16(256), SHARED_A, "1, 1, 1, 0, 0");
WGMMA(N8Registers, 4, F16(8), REGISTER_A, "1, 1, 1, 0");
WGMMA(N64Registers, 32, F16(64), REGISTER_A, "1, 1, 1, 0");
WGMMA(N128Sparse, 64, ".sp.sync.aligned.m64n128k32.f32.f16.f16", SHARED_A, "%2, 0, 1, 1, 1, 0, 0");

// A step is GROUPS groups of EACH products, with waits until LEFT are left. Warps from `multiplying` on do `beside`.
template <typename Form, int EACH, int LEFT, int GROUPS = 1, typename Beside>
__device__ void multiply(unsigned *progress, unsigned steps, unsigned multiplying, Beside beside) {
    Factors f = {describe(2048, 16, 1024, 1), describe(10240, 16, 1024, 1), 0x44444444};
    uint32_t d[Form::REGISTERS] = {};
    for (int i = 0; i < 4; i++) f.fragment[i] = steps >> (16 + i);
    pin(d);
    __syncthreads();
    if (__shfl_sync(~0u, threadIdx.x / 32, 0) >= multiplying) return time_steps(progress, steps, beside);
    time_steps(progress, steps, [&](unsigned) {
#pragma unroll
        for (int group = 0; group < GROUPS; group++) {
            wgmma_fence();
#pragma unroll
            for (int i = 0; i < EACH; i++) Form::run(d, f);
            wgmma_commit();
            wgmma_wait<LEFT>();
        }
    });
    wgmma_wait<0>();
    pin(d);
    if (!steps) *progress = d[0];
}

#define MULTIPLY(name, ...) \
    TIMED(name) { multiply<__VA_ARGS__>(progress, steps, 32, [](unsigned) {}); }

MULTIPLY(wgmma_8, N8, 4, 1)
MULTIPLY(wgmma_64, N64, 4, 1)
MULTIPLY(wgmma_128, N128, 4, 1)
MULTIPLY(wgmma_256, N256, 4, 1)
MULTIPLY(wgmma_8_registers, N8Registers, 4, 1)
MULTIPLY(wgmma_sparse, N128Sparse, 4, 1)
MULTIPLY(wgmma_64_chain, N64, 1, 0, 8)
MULTIPLY(wgmma_64_registers_chain, N64Registers, 1, 0, 8)
MULTIPLY(wgmma_128_group_chain, N128, 4, 0, 2)

TIMED(wgmma_beside_loads) {
    multiply<N128, 4, 1>(progress, steps, 4, [](unsigned) {
        for (int i = 0; i < 16; i++)
            PTX("{.reg .b32 a, b, c, d; ld.volatile.shared.v4.b32 {a, b, c, d}, [%0];}" ::"r"(near(tiles) + threadIdx.x * 16));
    });
}

// The tensor cores read their accumulators through the same ports as these operations their sources.
#define BESIDE(name, next)                                                             \
    TIMED(name) {                                                                      \
        float x[8];                                                                    \
        for (int i = 0; i < 8; i++) x[i] = threadIdx.x + i;                            \
        multiply<N128, 4, 1>(progress, steps, 4, [&](unsigned) {                       \
            _Pragma("unroll") for (int i = 0; i < 128; i++) {                          \
                float a = x[i % 8], b = x[(i + 3) % 8];                                \
                x[i % 8] = next;                                                       \
            }                                                                          \
        });                                                                            \
        if (!steps) *progress = x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6] + x[7]; \
    }

BESIDE(wgmma_beside_fp32, a * b + 0.5f)
BESIDE(wgmma_beside_alu, fmaxf(a, -b))

TIMED(mma_sparse) {
    float d[4][4] = {};
    unsigned a = threadIdx.x;
    time_steps(progress, steps, [&](unsigned) {
#pragma unroll
        for (int i = 0; i < 16; i++)
            asm volatile("mma.sp::ordered_metadata.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, "
                         "{%4,%4,%4,%4}, {%0,%1,%2,%3}, %5, 0;"
                         : "+f"(d[i % 4][0]), "+f"(d[i % 4][1]), "+f"(d[i % 4][2]), "+f"(d[i % 4][3]) : "r"(a), "r"(0x44444444));
    });
    if (!steps) *progress = d[0][0] + d[1][1] + d[2][2] + d[3][3];
}

enum { DEPTH_LIMIT = 8 };
__shared__ Mbarrier barriers[DEPTH_LIMIT];

__device__ void start_barriers(unsigned count) {
    if (threadIdx.x == 0)
        for (Mbarrier &barrier : barriers) barrier.start(count);
    fence_async();
    __syncthreads();
}

TIMED(mbarrier_chain) {
    start_barriers(1);
    time_steps(progress, steps, [](unsigned) { barriers->wait(1); });
}

// No phase ever ends, so each try lasts as long as a try can.
TIMED(mbarrier_patience) {
    start_barriers(1);
    time_steps(progress, steps, [](unsigned) { if (barriers->try_wait(0)) __trap(); });
}

TIMED(mbarrier_arrivals) {
    start_barriers(blockDim.x);
    time_steps(progress, steps, [](unsigned) {
        for (int i = 0; i < 8; i++) barriers[i].arrive();
    });
}

// Two warps wake each other.
TIMED(mbarrier_handover) {
    start_barriers(32);
    unsigned own = threadIdx.x / 32;
    if (own) barriers[0].arrive();
    time_steps(progress, steps, [&](unsigned i) {
        barriers[own].wait(i);
        barriers[!own].arrive();
    });
}

TIMED(fence_proxy) {
    time_steps(progress, steps, [](unsigned) { fence_async(); });
}

TIMED(fence_block) {
    time_steps(progress, steps, [](unsigned) { PTX("fence.acq_rel.cta;" ::); });
}

TIMED(fence_chip) {
    time_steps(progress, steps, [](unsigned) { PTX("fence.acq_rel.gpu;" ::); });
}

TIMED(fence_after_store, unsigned *data) {
    time_steps(progress, steps, [=](unsigned i) {
        data[(blockIdx.x * 64 + i % 64) * blockDim.x + threadIdx.x] = i;
        PTX("fence.acq_rel.gpu;" ::);
    });
}

// Each block goes round `pieces` pieces of its own, with `depth` of them under way. `copy` starts one.
template <typename Copy>
__device__ void load_pieces(unsigned *progress, unsigned steps, unsigned bytes, unsigned pieces, unsigned depth, Copy copy) {
    start_barriers(1);
    time_steps(progress, steps + depth, [&](unsigned i) {
        unsigned stage = i & (depth - 1);
        if (i >= depth) barriers[stage].wait(i >> (31 - __clz(depth)) ^ 1);
        if (i >= steps) return;
        barriers[stage].expect(bytes);
        copy(near(tiles) + stage * bytes, blockIdx.x * pieces + (i & (pieces - 1)), near(&barriers[stage]));
    });
}

TIMED(bulk_load, const char *data, unsigned bytes, unsigned pieces, unsigned depth) {
    load_pieces(progress, steps, bytes, pieces, depth, [=](unsigned to, unsigned piece, unsigned barrier) {
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES " [%0], [%1], %2, [%3];" ::"r"(to), "l"(data + size_t(piece) * bytes),
            "r"(bytes), "r"(barrier));
    });
}

// Blocks whose numbers are alike, once divided by `run` and taken modulo `kinds`, load the same pieces.
// Each is `skew` bytes ahead of the one before it in its run.
TIMED(bulk_load_alike, const char *data, unsigned bytes, unsigned pieces, unsigned run, unsigned kinds, unsigned skew) {
    data += blockIdx.x % run * skew;
    unsigned first = blockIdx.x / run % kinds * pieces;
    load_pieces(progress, steps, bytes, pieces, 4, [=](unsigned to, unsigned piece, unsigned barrier) {
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES " [%0], [%1], %2, [%3];" ::"r"(to),
            "l"(data + size_t(first + (piece & (pieces - 1))) * bytes), "r"(bytes), "r"(barrier));
    });
}

// The second warp multiplies now and then, which is enough to keep the clock low.
TIMED(bulk_load_slowed, const char *data, unsigned bytes) {
    start_barriers(1);
    unsigned d[2] = {};
    if (threadIdx.x >= 32)
        time_steps(progress, steps, [&](unsigned) {
            PTX("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%0, %1}, {%0}, {%0, %1};" : "+r"(d[0]), "+r"(d[1]) :);
            for (long long start = clock64(); clock64() - start < 1000;)
                ;
        });
    if (!steps) *progress = d[0];
    if (threadIdx.x) return;
    time_steps(progress, steps + 4, [&](unsigned i) {
        if (i >= 4) barriers[i % 4].wait(i / 4 - 1);
        if (i >= steps) return;
        barriers[i % 4].expect(bytes);
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES " [%0], [%1], %2, [%3];" ::"r"(near(tiles) + i % 4 * bytes),
            "l"(data + size_t(blockIdx.x * 4 + i % 4) * bytes), "r"(bytes), "r"(near(&barriers[i % 4])));
    });
}

// With each piece, it stores a quarter as much, behind all that is loaded.
TIMED(bulk_load_and_store, char *data, unsigned bytes) {
    char *stored = data + size_t(gridDim.x) * 4 * bytes;
    load_pieces(progress, steps, bytes, 4, 4, [=](unsigned to, unsigned piece, unsigned barrier) {
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES " [%0], [%1], %2, [%3];" ::"r"(to), "l"(data + size_t(piece) * bytes),
            "r"(bytes), "r"(barrier));
        PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(stored + size_t(piece) * bytes / 4),
            "r"(near(tiles) + 4 * bytes), "r"(bytes / 4));
    });
    bulk_commit();
    bulk_wait<0>();
}

// The fifth warp keeps four loads under way.
TIMED(wgmma_beside_copies, const char *data, unsigned bytes) {
    start_barriers(1);
    multiply<N128, 4, 1>(progress, steps, 4, [=](unsigned i) {
        if (threadIdx.x % 32) return;
        if (i >= 4) barriers[i % 4].wait(i / 4 - 1);
        if (i + 4 >= steps) return;
        barriers[i % 4].expect(bytes);
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES " [%0], [%1], %2, [%3];" ::"r"(near(tiles) + 32768), "l"(data + i % 4 * bytes),
            "r"(bytes), "r"(near(&barriers[i % 4])));
    });
}

// Makes the block's map of a matrix of bytes, whose rows are 4 KiB long and whose boxes lie side by side.
__device__ const void *make_map(char *maps, char *data, unsigned width, unsigned rows) {
    uint64_t *map = (uint64_t *)(maps + 128 * blockIdx.x);
#define REPLACE(field, ...) PTX("tensormap.replace.tile." field ";" ::"l"(map), ##__VA_ARGS__)
    REPLACE("global_address.global.b1024.b64 [%0], %1", "l"(data));
    REPLACE("rank.global.b1024.b32 [%0], 1");
    REPLACE("box_dim.global.b1024.b32 [%0], 0, %1", "r"(width));
    REPLACE("box_dim.global.b1024.b32 [%0], 1, %1", "r"(rows));
    REPLACE("global_dim.global.b1024.b32 [%0], 0, 4096");
    REPLACE("global_dim.global.b1024.b32 [%0], 1, 1048576");
    REPLACE("global_stride.global.b1024.b64 [%0], 0, 4096");
    PTX("fence.proxy.tensormap::generic.release.gpu; fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" ::"l"(map));
    return map;
}

TIMED(tensor_load, char *data, char *maps, unsigned width, unsigned rows, unsigned pieces, unsigned depth) {
    const void *map = make_map(maps, data, width, rows);
    load_pieces(progress, steps, width * rows, pieces, depth, [=](unsigned to, unsigned piece, unsigned barrier) {
        PTX("cp.async.bulk.tensor.2d.shared::cluster.global" COMPLETES " [%0], [%1, {%2, %3}], [%4];" ::"r"(to), "l"(map),
            "r"(piece * width % 4096), "r"(piece * width / 4096 * rows), "r"(barrier));
    });
}

__device__ bool is_elected() {
    unsigned is_chosen;
    asm volatile("{.reg .pred p; elect.sync _|p, ~0; selp.u32 %0, 1, 0, p;}" : "=r"(is_chosen));
    return is_chosen;
}

// Copies of one row follow one another as fast as a warp can ask for them.
TIMED(bulk_burst, const char *data) {
    start_barriers(1);
    if (is_elected())
        time_steps(progress, steps, [&](unsigned i) {
            barriers->expect(32 * 16);
#pragma unroll
            for (int row = 0; row < 32; row++)
                PTX("cp.async.bulk.shared::cluster.global" COMPLETES " [%0], [%1], 16, [%2];" ::"r"(near(tiles)), "l"(data), "r"(near(barriers)));
            barriers->wait(i);
        });
}

// With LEFT of 0, a step is one copy's whole time.
template <int LEFT, typename Copy> __device__ void store_pieces(unsigned *progress, unsigned steps, unsigned pieces, Copy copy) {
    time_steps(progress, steps, [&](unsigned i) {
        copy(i & (pieces - 1));
        bulk_commit();
        bulk_wait_read<LEFT>();
    });
    bulk_wait<0>();
}

// Blocks lie `apart` pieces apart.
#define STORE(name, left, instruction)                                                                                      \
    TIMED(name, char *data, unsigned bytes, unsigned pieces, unsigned apart) {                                              \
        store_pieces<left>(progress, steps, pieces, [=](unsigned piece) {                                                   \
            PTX(instruction " [%0], [%1], %2;" ::"l"(data + size_t(blockIdx.x * apart + piece) * bytes), "r"(near(tiles)),  \
                "r"(bytes));                                                                                                \
        });                                                                                                                 \
    }

STORE(bulk_store_chain, 0, "cp.async.bulk.global.shared::cta.bulk_group")
STORE(bulk_store, 4, "cp.async.bulk.global.shared::cta.bulk_group")
STORE(bulk_add, 4, "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32")

TIMED(tensor_store, char *data, char *maps, unsigned width, unsigned rows) {
    const void *map = make_map(maps, data, width, rows);
    store_pieces<4>(progress, steps, 4, [=](unsigned piece) {
        PTX("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, 0}], [%2];" ::"l"(map), "r"(piece * width), "r"(near(tiles)));
    });
}

__device__ unsigned neighbour() {
    unsigned rank, size;
    asm("mov.u32 %0, %%cluster_ctarank; mov.u32 %1, %%cluster_nctarank;" : "=r"(rank), "=r"(size));
    return (rank + 1) % size;
}

template <typename Step> __device__ void time_in_cluster(unsigned *progress, unsigned steps, Step step) {
    start_barriers(1);
    cluster_sync();
    time_steps(progress, steps, step);
    cluster_sync();
}

TIMED(cluster_barrier) {
    time_in_cluster(progress, steps, [](unsigned) { PTX("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::); });
}

TIMED(cluster_fence) {
    time_in_cluster(progress, steps, [](unsigned) { cluster_sync(); });
}

TIMED(remote_chain) {
    *(unsigned *)tiles = far(tiles, neighbour() ^ 1);
    unsigned at = far(tiles, neighbour());
    time_in_cluster(progress, steps, [&](unsigned) { PTX("ld.shared::cluster.u32 %0, [%0];" : "+r"(at) :); });
    if (!steps) *progress = at;
}

// Lanes lie `apart` bytes apart.
#define REMOTE(name, instruction)                                          \
    TIMED(name, unsigned apart) {                                          \
        unsigned at = far(tiles + threadIdx.x * apart % 16384, neighbour()); \
        time_in_cluster(progress, steps, [=](unsigned) {                   \
            for (int i = 0; i < 8; i++) PTX(instruction ::"r"(at));        \
        });                                                                \
    }

REMOTE(remote_load_wide, "{.reg .b32 a, b, c, d; ld.volatile.shared::cluster.v4.b32 {a, b, c, d}, [%0];}")
REMOTE(remote_store_wide, "st.volatile.shared::cluster.v4.b32 [%0], {%0, %0, %0, %0};")

// The blocks below `senders` add to words that are spread over `targets` blocks, from the next one on.
TIMED(remote_spread, unsigned senders, unsigned targets, unsigned size) {
    unsigned rank = blockIdx.x % size, at = far(tiles + threadIdx.x * 132 % 16384, (rank + 1 + threadIdx.x % targets) % size);
    time_in_cluster(progress, steps, [=](unsigned) {
        for (int i = 0; i < 8 && rank < senders; i++) PTX("red.shared::cluster.add.u32 [%0], %0;" ::"r"(at));
    });
}

// The cycles of `count` scattered additions and of a load from the block's own memory behind them.
TIMED(remote_burst, unsigned count) {
    unsigned at = far(tiles + threadIdx.x * 132, neighbour()), cycles = 0;
    time_in_cluster(progress, steps, [&](unsigned) {
        unsigned start = clock();
#pragma unroll 1
        for (unsigned i = 0; i < count; i++) PTX("red.shared::cluster.add.u32 [%0], 0;" ::"r"(at));
        if (*(volatile unsigned *)barriers == 1) __trap();
        cycles += clock() - start;
        cluster_sync();
    });
    progress[blockIdx.x] = cycles;
}

TIMED(remote_store_fence) {
    unsigned at = far(tiles + threadIdx.x * 16, neighbour());
    time_in_cluster(progress, steps, [=](unsigned) {
        PTX("st.volatile.shared::cluster.v4.b32 [%0], {%0, %0, %0, %0};" ::"r"(at));
        cluster_sync();
    });
}

// Two blocks wake each other with a word.
TIMED(remote_handover) {
    unsigned to = far(tiles, neighbour()), barrier = far(barriers, neighbour());
    time_in_cluster(progress, steps, [=](unsigned i) {
        barriers[i % 2].expect(4);
        PTX("st.async.weak.shared::cluster" COMPLETES ".u32 [%0], %0, [%1];" ::"r"(to), "r"(barrier + i % 2 * 8));
        barriers[i % 2].wait(i / 2);
    });
}

// The same with a bulk copy.
TIMED(remote_copy, unsigned bytes) {
    unsigned to = far(tiles + bytes, neighbour()), barrier = far(barriers, neighbour());
    time_in_cluster(progress, steps, [=](unsigned i) {
        barriers[i % 2].expect(bytes);
        PTX("cp.async.bulk.shared::cluster.shared::cta" COMPLETES " [%0], [%1], %2, [%3];" ::"r"(to), "r"(near(tiles)), "r"(bytes),
            "r"(barrier + i % 2 * 8));
        barriers[i % 2].wait(i / 2);
    });
}

// Each block of a cluster of `size` fetches `bytes` for all of them, from one of `kinds` places.
TIMED(multicast, const char *data, unsigned bytes, unsigned size, unsigned kinds) {
    time_in_cluster(progress, steps, [=](unsigned i) {
        barriers[i % 2].expect(size * bytes);
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES ".multicast::cluster [%0], [%1], %2, [%3], %4;" ::"r"(
                near(tiles + blockIdx.x % size * bytes)), "l"(data + blockIdx.x % kinds * bytes), "r"(bytes), "r"(near(&barriers[i % 2])),
            "h"(uint16_t((1 << size) - 1)));
        barriers[i % 2].wait(i / 2);
    });
}
