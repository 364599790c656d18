// Tensor maps, byte for byte, and what TMA moves by them: tiles, im2col, fills, swizzles, stores and reductions.
#include "../../../validate/micro/hopper.cuh"
#include "show.h"
#include <cuda.h>

enum { DATA_BYTES = 1 << 20, TILE_BYTES = 32768 };
enum Action { LOAD, STORE, ADD, LEAST, INCREMENT, GATHER, SCATTER };

struct Place {
    int at[5];
    uint16_t offsets[3];
};

#define AT1 "{%3}"
#define AT2 "{%3, %4}"
#define AT3 "{%3, %4, %5}"
#define AT4 "{%3, %4, %5, %6}"
#define AT5 "{%3, %4, %5, %6, %7}"
#define COPY(text)                                                                                                  \
    PTX(text ";" ::"r"(near(tile)), "l"(&map), "r"(near(&barrier)), "r"(p.at[0]), "r"(p.at[1]), "r"(p.at[2]), "r"(p.at[3]), \
        "r"(p.at[4]), "h"(p.offsets[0]), "h"(p.offsets[1]), "h"(p.offsets[2]))
#define TILED(n)                                                                                                                \
    if (rank == n && action == LOAD) COPY("cp.async.bulk.tensor." #n "d.shared::cluster.global" COMPLETES " [%0], [%1, " AT##n "], [%2]"); \
    if (rank == n && action == STORE) COPY("cp.async.bulk.tensor." #n "d.global.shared::cta.bulk_group [%1, " AT##n "], [%0]")
#define IM2COL(n, offsets)                                                                                                      \
    if (rank == n && action == GATHER)                                                                                          \
        COPY("cp.async.bulk.tensor." #n "d.shared::cluster.global.im2col" COMPLETES " [%0], [%1, " AT##n "], [%2], " offsets);  \
    if (rank == n && action == SCATTER)                                                                                         \
        COPY("cp.async.bulk.tensor." #n "d.global.shared::cta.im2col_no_offs.bulk_group [%1, " AT##n "], [%0]")
#define REDUCE(which, operation) \
    if (action == which) COPY("cp.reduce.async.bulk.tensor.2d.global.shared::cta." operation ".bulk_group [%1, " AT2 "], [%0]")

// A load is given time to land, and is then known by what it has done to a barrier that expects nothing.
__global__ void move(const __grid_constant__ CUtensorMap map, int rank, Action action, Place p, uint32_t *image, uint64_t *state) {
    __shared__ __align__(1024) uint32_t tile[TILE_BYTES / 4];
    __shared__ Mbarrier barrier;
    for (int i = threadIdx.x; i < TILE_BYTES / 4; i += blockDim.x) tile[i] = image[i];
    if (threadIdx.x == 0) barrier.start(2);
    fence_async();
    __syncthreads();
    if (threadIdx.x == 0) {
        TILED(1); TILED(2); TILED(3); TILED(4); TILED(5);
        IM2COL(3, "{%8}"); IM2COL(4, "{%8, %9}"); IM2COL(5, "{%8, %9, %10}");
        REDUCE(ADD, "add"); REDUCE(LEAST, "min"); REDUCE(INCREMENT, "inc");
        bulk_commit();
        bulk_wait<0>();
        for (int i = 0; i < 20; i++) __nanosleep(1000);
        PTX("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(*state) : "r"(near(&barrier)));
    }
    __syncthreads();
    for (int i = threadIdx.x; i < TILE_BYTES / 4; i += blockDim.x) image[i] = tile[i];
}

struct Case {
    const char *name;
    Action action;
    int type;
    std::vector<cuuint64_t> sizes;
    std::vector<cuuint32_t> box; // for im2col, the channels and the pixels
    Place place;
    int swizzle, fill;
    std::vector<cuuint32_t> steps;
    int interleave;
    std::vector<int> lower, upper;
    int promotion;
};

enum { U8, U16, U32, S32, U64, S64, F16, F32, F64, BF16, F32_FTZ, TF32, TF32_FTZ };
const int TYPE_BYTES[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};

const Case CASES[] = {
    {"line", LOAD, U32, {1000}, {64}, {{960}}},
    {"bytes", LOAD, U8, {400, 50}, {48, 9}, {{-16, 45}}, 0, 0, {}, 0, {}, {}, 1},
    {"swizzle 32", LOAD, U16, {400, 50}, {16, 20}, {{8, 3}}, 1, 0, {}, 0, {}, {}, 2},
    {"swizzle 64", LOAD, S32, {400, 50}, {16, 20}, {{8, 3}}, 2, 0, {}, 0, {}, {}, 3},
    {"swizzle 128", LOAD, U64, {400, 50}, {16, 20}, {{8, 3}}, 3},
    {"narrow swizzle", LOAD, S64, {400, 50}, {4, 20}, {{8, 3}}, 3},
    {"f16 fill", LOAD, F16, {40, 5}, {48, 8}, {{0, -1}}, 0, 1},
    {"bf16 fill", LOAD, BF16, {40, 5}, {48, 8}, {{0, -1}}, 0, 1},
    {"f32 fill", LOAD, F32, {40, 5}, {48, 8}, {{0, -1}}, 0, 1},
    {"f64 fill", LOAD, F64, {40, 5}, {48, 8}, {{0, -1}}, 0, 1},
    {"f32 ftz", LOAD, F32_FTZ, {256, 50}, {256, 32}, {}},
    {"tf32", LOAD, TF32, {256, 30}, {256, 32}, {}, 0, 1},
    {"tf32 ftz", LOAD, TF32_FTZ, {256, 50}, {256, 32}, {}},
    {"steps", LOAD, U16, {64, 30, 9}, {16, 10, 7}, {{8, 24, -2}}, 0, 0, {1, 3, 2}},
    {"first step", LOAD, U32, {64, 30}, {16, 10}, {{8, 2}}, 0, 0, {2, 1}},
    {"five axes", LOAD, F32, {12, 5, 4, 3, 6}, {8, 3, 2, 4, 2}, {{8, 3, -1, 0, 5}}, 1},
    {"interleave 16", LOAD, U16, {16, 10, 6}, {8, 3, 2}, {{4, 1, 1}}, 0, 0, {}, 1},
    {"interleave 32", LOAD, U16, {16, 10, 6, 3}, {8, 3, 2, 2}, {{12, 1, 1, 0}}, 1, 0, {}, 2},
    {"interleave wide", LOAD, U16, {16, 40, 6}, {8, 24, 2}, {{4, 9, 1}}, 0, 0, {}, 1},
    {"ragged", LOAD, U16, {21, 5}, {32, 4}, {}},
    {"256 KiB", LOAD, U32, {256, 256}, {32, 4}, {}},
    {"128 KiB", LOAD, U8, {512, 256}, {32, 4}, {}},
    {"64 KiB", LOAD, U8, {256, 256}, {32, 4}, {}},
    {"512 KiB", LOAD, U32, {512, 256}, {32, 4}, {}},
    {"add ragged", ADD, U32, {21, 5}, {32, 4}, {}},
    {"store", STORE, U16, {100, 30, 4, 2}, {32, 8, 2, 2}, {{80, 25, 1, 1}}, 2},
    {"store steps", STORE, U32, {64, 30}, {8, 10}, {{4, 2}}, 0, 0, {1, 2}},
    {"store tf32", STORE, TF32, {64, 64}, {64, 64}, {}},
    {"add f16", ADD, F16, {64, 64}, {64, 64}, {}},
    {"add bf16", ADD, BF16, {64, 64}, {64, 64}, {}},
    {"add f32", ADD, F32, {128, 64}, {128, 64}, {}},
    {"add f32 ftz", ADD, F32_FTZ, {128, 64}, {128, 64}, {}},
    {"add u64", ADD, U64, {30, 20}, {16, 16}, {{16, 8}}, 3},
    {"least s32", LEAST, S32, {64, 64}, {32, 8}, {}},
    {"least bf16", LEAST, BF16, {64, 64}, {64, 64}, {}},
    {"increment", INCREMENT, U32, {64, 64}, {32, 8}, {}},
    {"im2col 3", GATHER, F32, {16, 10, 4}, {8, 25}, {{4, -1, 1}, {2}}, 0, 0, {}, 0, {-1}, {-1}},
    {"im2col 4", GATHER, F16, {64, 9, 7, 3}, {64, 100}, {{0, 3, 2, 1}, {1, 2}}, 3, 0, {}, 0, {-1, -2}, {-1, 0}},
    {"im2col steps", GATHER, U16, {24, 9, 7, 3}, {16, 40}, {{16, 1, 0, 0}, {0, 1}}, 1, 0, {1, 2, 3, 1}, 0, {-1, 0}, {0, -1}},
    {"im2col 5", GATHER, U8, {32, 5, 4, 3, 2}, {32, 300}, {{0, 0, -1, 0, 0}, {1, 0, 2}}, 0, 0, {}, 0, {0, -1, -2}, {1, -1, -2}},
    {"im2col store", SCATTER, F16, {64, 9, 7, 3}, {32, 100}, {{32, 3, 2, 1}}, 2, 0, {}, 0, {0, 0}, {0, 0}},
    {"odd box", LOAD, U8, {400, 50}, {40, 9}},
    {"wide swizzle", LOAD, U32, {400, 50}, {64, 9}, {}, 3},
    {"long box", LOAD, U32, {400, 500}, {4, 257}},
    {"integer fill", LOAD, U32, {400, 50}, {4, 4}, {}, 0, 1},
};

std::vector<uint32_t> random_words(size_t bytes) {
    static uint64_t state;
    std::vector<uint32_t> words(bytes / 4);
    for (uint32_t &word : words) word = (state = state * 6364136223846793005 + 1442695040888963407) >> 32;
    return words;
}

CUresult encode(Case c, void *data, CUtensorMap *map) {
    cuuint64_t strides[5], stride = c.interleave ? 8 << c.interleave : TYPE_BYTES[c.type];
    for (size_t axis = 0; axis < c.sizes.size(); axis++) strides[axis] = stride = (stride * c.sizes[axis] + 31) / 32 * 32;
    c.steps.resize(5, 1);
#define HOW                                                                                                 \
    c.steps.data(), CUtensorMapInterleave(c.interleave), CUtensorMapSwizzle(c.swizzle), CUtensorMapL2promotion(c.promotion), \
        CUtensorMapFloatOOBfill(c.fill)
    CUtensorMapDataType type = CUtensorMapDataType(c.type);
    if (c.action < GATHER)
        return cuTensorMapEncodeTiled(map, type, c.sizes.size(), data, c.sizes.data(), strides, c.box.data(), HOW);
    return cuTensorMapEncodeIm2col(map, type, c.sizes.size(), data, c.sizes.data(), strides, c.lower.data(), c.upper.data(),
                                   c.box[0], c.box[1], HOW);
}

int main() {
    uint64_t *state = zeros<uint64_t>(1);
    for (const Case &c : CASES) {
        uint32_t *data = on_gpu(random_words(DATA_BYTES)), *image = on_gpu(random_words(TILE_BYTES));
        CUtensorMap map = {};
        CUresult status = encode(c, data, &map);
        printf("%s: status %d", c.name, status);
        if (status == CUDA_SUCCESS) {
            const uint32_t *words = (const uint32_t *)&map;
            printf(", map %llx", (unsigned long long)(map.opaque[0] - (uintptr_t)data));
            for (int i = 2; i < 32; i++) printf(" %x", words[i]);
            move<<<1, 128>>>(map, c.sizes.size(), c.action, c.place, image, state);
            bool loads = c.action == LOAD || c.action == GATHER;
            printf("\n    barrier %x, checksum %08x", unsigned(first_of(state) >> 32),
                   loads ? checksum(image, TILE_BYTES) : checksum(data, DATA_BYTES));
        }
        puts("");
        MUST(cudaFree(data));
    }
}
