// WGMMA and sparse MMA in each type and layout, on random bits. A checksum shows every bit of the rounding.
#include "../../../validate/micro/hopper.cuh"
#include "show.h"

enum { TILE_WORDS = 12000, THREADS = 128 };

// The bits of `mask` are random, and those of `set` are ones.
struct Bits {
    uint32_t mask, set;
};
const Bits ANY = {~0u}, HALVES = {0x9fff9fff, 0x20002000}, SMALL_HALVES = {0xb7ffb7ff}, BFLOATS = {0x83ff83ff, 0x3c003c00},
           FLOATS = {0x83ffffff, 0x3c000000}, E4M3 = {0xfefefefe}, SMALL_FP8 = {0xbfbfbfbf}, LARGE = {0xffff, 0x7fff0000};

uint32_t draw() {
    static uint64_t state;
    return (state = state * 6364136223846793005 + 1442695040888963407) >> 32;
}

uint32_t *random_words(size_t count, Bits bits) {
    std::vector<uint32_t> words(count);
    for (uint32_t &word : words) word = (draw() & bits.mask) | bits.set;
    return on_gpu(words);
}

uint32_t *random_metadata(bool is_tf32) {
    const uint32_t PAIRS[] = {0x4, 0xe, 0x8, 0xc, 0x9, 0xd};
    std::vector<uint32_t> words(THREADS);
    for (uint32_t &word : words)
        for (int i = 0; i < 8; i++) word = word << 4 | PAIRS[draw() % (is_tf32 ? 2 : 6)];
    return on_gpu(words);
}

template <class Form> __global__ void multiply(const uint32_t *words, const uint32_t *metadata, Factors f, uint32_t *results) {
    __shared__ __align__(1024) uint32_t tiles[TILE_WORDS];
    for (int i = threadIdx.x; i < TILE_WORDS; i += THREADS) tiles[i] = words[i];
    uint32_t d[Form::REGISTERS];
    for (int i = 0; i < Form::REGISTERS; i++) d[i] = results[i * THREADS + threadIdx.x];
    for (int i = 0; i < 4; i++) f.fragment[i] = words[i * THREADS + threadIdx.x];
    f.metadata = metadata[threadIdx.x];
    f.a += near(tiles) / 16;
    f.b += near(tiles) / 16;
    fence_async();
    __syncthreads();
    pin(d);
    wgmma_fence();
    Form::run(d, f);
    wgmma_commit();
    wgmma_wait<0>();
    pin(d);
    for (int i = 0; i < Form::REGISTERS; i++) results[i * THREADS + threadIdx.x] = d[i];
}

// Each swizzle, and then a tile that starts inside its pattern, one with a base offset, and one that is not added to.
template <class Form> void try_form(const char *name, Bits factors, Bits addends) {
    printf("%s:", name);
    for (int layout = 0; layout < 7; layout++) {
        unsigned swizzle = layout < 4 ? layout : 1, start = layout == 4 ? 32 : layout == 5 ? 384 : 0;
        uint64_t base = uint64_t(layout == 5 ? 3 : 0) << 49;
        Factors f = {describe(start, 2048, 1024, swizzle) | base, describe(8192 + start, 3072, 1024, swizzle) | base};
        f.keeps = layout != 6;
        uint32_t *results = random_words(Form::REGISTERS * THREADS, addends), *words = random_words(TILE_WORDS, factors);
        multiply<Form><<<1, THREADS>>>(words, random_metadata(strstr(name, "tf32")), f, results);
        printf(" %08x", checksum(results, Form::REGISTERS * THREADS * 4));
    }
    puts("");
}

#define DENSE(shape) ".sync.aligned.m64" shape
#define SPARSE(shape) ".sp.sync.aligned.m64" shape
#define FORMS(X)                                                                                                  \
    X(f16, 8, DENSE("n16k16.f32.f16.f16"), SHARED_A, "p, 1, 1, 0, 0", HALVES, FLOATS)                             \
    X(f16_any, 8, DENSE("n16k16.f32.f16.f16"), SHARED_A, "p, -1, 1, 0, 0", ANY, ANY)                              \
    X(f16_sums, 4, DENSE("n16k16.f16.f16.f16"), REGISTER_A, "p, 1, -1, 0", SMALL_HALVES, HALVES)                  \
    X(bf16_transposed, 64, DENSE("n128k16.f32.bf16.bf16"), SHARED_A, "p, 1, 1, 1, 1", BFLOATS, FLOATS)            \
    X(bf16_any, 8, DENSE("n16k16.f32.bf16.bf16"), REGISTER_A, "p, 1, 1, 1", ANY, ANY)                             \
    X(tf32, 8, DENSE("n16k8.f32.tf32.tf32"), SHARED_A, "p, 1, 1", FLOATS, FLOATS)                                 \
    X(tf32_registers, 8, DENSE("n16k8.f32.tf32.tf32"), REGISTER_A, "p, -1, 1", FLOATS, FLOATS)                    \
    X(e4m3, 8, DENSE("n16k32.f32.e4m3.e4m3"), SHARED_A, "p, 1, 1", E4M3, FLOATS)                                  \
    X(fp8_any, 8, DENSE("n16k32.f32.e5m2.e4m3"), SHARED_A, "p, 1, -1", ANY, ANY)                                  \
    X(fp8_sums, 4, DENSE("n16k32.f16.e4m3.e5m2"), REGISTER_A, "p, -1, 1", SMALL_FP8, HALVES)                      \
    X(s8, 8, DENSE("n16k32.s32.s8.u8"), REGISTER_A, "p", ANY, ANY)                                                \
    X(u8_saturated, 8, DENSE("n16k32.satfinite.s32.u8.s8"), SHARED_A, "p", ANY, LARGE)                            \
    X(b1, 8, DENSE("n16k256.s32.b1.b1.and.popc"), SHARED_A, "p", ANY, ANY)                                        \
    X(b1_registers, 8, DENSE("n16k256.s32.b1.b1.and.popc"), REGISTER_A, "p", ANY, ANY)                            \
    X(sparse_f16, 8, SPARSE("n16k32.f32.f16.f16"), SHARED_A, "%2, 0, p, 1, 1, 0, 0", HALVES, FLOATS)              \
    X(sparse_transposed, 64, SPARSE("n128k32.f32.bf16.bf16"), SHARED_A, "%2, 1, p, 1, 1, 1, 1", BFLOATS, FLOATS)  \
    X(sparse_tf32, 8, SPARSE("n16k16.f32.tf32.tf32"), REGISTER_A, "%2, 1, p, 1, 1", FLOATS, FLOATS)               \
    X(sparse_e4m3, 8, SPARSE("n16k64.f32.e4m3.e4m3"), REGISTER_A, "%2, 0, p, 1, 1", E4M3, FLOATS)                 \
    X(sparse_s8, 8, SPARSE("n16k64.s32.s8.s8"), SHARED_A, "%2, 0, p", ANY, ANY)
#define DECLARE(name, count, shape, factors, rest, ...) WGMMA(name, count, shape, factors, rest);
FORMS(DECLARE)

#define TWO "{%5, %6}, {%7, %8}"
#define FOUR "{%5, %6, %7, %8}, {%9, %10, %11, %12}"
#define FLOAT_SUMS "{%0, %1, %2, %3}"
#define HALF_SUMS "{%0, %1}"
#define WARP_FORMS(X)                                                                           \
    X(mma_16_f16, "k16.row.col.f32.f16.f16.f32", FLOAT_SUMS, TWO, 3, HALVES, FLOATS)            \
    X(mma_16_sums, "k16.row.col.f16.f16.f16.f16", HALF_SUMS, TWO, 1, SMALL_HALVES, HALVES)      \
    X(mma_32_bf16, "k32.row.col.f32.bf16.bf16.f32", FLOAT_SUMS, FOUR, 1, BFLOATS, FLOATS)       \
    X(mma_8_tf32, "k8.row.col.f32.tf32.tf32.f32", FLOAT_SUMS, TWO, 2, FLOATS, FLOATS)           \
    X(mma_16_tf32, "k16.row.col.f32.tf32.tf32.f32", FLOAT_SUMS, FOUR, 0, FLOATS, FLOATS)        \
    X(mma_32_s8, "k32.row.col.satfinite.s32.s8.u8.s32", FLOAT_SUMS, TWO, 1, ANY, LARGE)         \
    X(mma_64_s8, "k64.row.col.s32.u8.s8.s32", FLOAT_SUMS, FOUR, 0, ANY, ANY)                    \
    X(mma_64_e4m3, "k64.row.col.f32.e4m3.e4m3.f32", FLOAT_SUMS, FOUR, 0, E4M3, FLOATS)
#define DECLARE_WARP(name, shape, sums, factors, selector, ...)                                                            \
    __global__ void name(const uint32_t *words, const uint32_t *metadata, uint32_t *results) {                             \
        uint32_t *d = results + 4 * threadIdx.x;                                                                           \
        const uint32_t *w = words + 8 * threadIdx.x;                                                                       \
        asm("mma.sp::ordered_metadata.sync.aligned.m16n8" shape " " sums ", " factors ", " sums ", %4, " #selector ";"     \
            : R4(0) : "r"(metadata[threadIdx.x]), "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]), "r"(w[4]), "r"(w[5]), "r"(w[6]), \
              "r"(w[7]));                                                                                                  \
    }
WARP_FORMS(DECLARE_WARP)

template <class Kernel> void try_warp_form(const char *name, Kernel kernel, Bits factors, Bits addends) {
    uint32_t *results = random_words(4 * THREADS, addends), *words = random_words(8 * THREADS, factors);
    kernel<<<1, THREADS>>>(words, random_metadata(strstr(name, "tf32")), results);
    printf("%s: %08x\n", name, checksum(results, 16 * THREADS));
}

int main() {
#define TRY(name, count, shape, factors, rest, ...) try_form<name>(#name, __VA_ARGS__);
    FORMS(TRY)
#define TRY_WARP(name, shape, sums, factors, selector, ...) try_warp_form(#name, name, __VA_ARGS__);
    WARP_FORMS(TRY_WARP)
}
