// Each kernel makes one kind of access a given number of times, so that the profiler's cycles and counters
// belong to that kind alone. The buffer holds zeros.

enum { IDLE = 0xffffffff, WIDTH = 4 };

__device__ unsigned hashed(unsigned x) {
    x = (x ^ x >> 15) * 0x2c1b3c6d;
    x = (x ^ x >> 12) * 0x297a2d39;
    return x ^ x >> 15;
}

// `lanes` has each lane's offset in bytes, or IDLE. Warps lie `warp_stride` apart, and accesses `step`.
// With `scatters`, the bits of the offset from that one upwards are hashed. `mask` then keeps it in the buffer.
struct Walk {
    const unsigned *lanes;
    unsigned rounds, mask, warp_stride, step, scatters;
};

// A round is WIDTH accesses, all of which wait for what those of the round before have returned.
template <typename Access> __device__ void walk(char *data, Walk w, Access access) {
    unsigned offset = w.lanes[threadIdx.x % 32], sum = 0;
    if (offset == IDLE) return;
    unsigned at = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * w.warp_stride + offset;
    unsigned hashed_bits = w.scatters ? ~0u << w.scatters : 0;
#pragma unroll 1
    for (unsigned round = 0; round < w.rounds; round++) {
        unsigned places[WIDTH];
#pragma unroll
        for (int i = 0; i < WIDTH; i++) places[i] = at + i * w.step;
        if (w.scatters)
#pragma unroll
            for (int i = 0; i < WIDTH; i++) places[i] = hashed(places[i] >> w.scatters) << w.scatters | places[i] & ~hashed_bits;
#pragma unroll
        for (int i = 0; i < WIDTH; i++) sum |= access(data + (places[i] & w.mask), places[i] & w.mask);
        at += WIDTH * w.step + sum;
    }
    if (sum) *(unsigned *)data = at;
}

#define KERNEL(name, ...)                                                                                      \
    extern "C" __global__ void name(char *data, const unsigned *lanes, unsigned rounds, unsigned mask,         \
                                    unsigned warp_stride, unsigned step, unsigned scatters) {                  \
        walk(data, {lanes, rounds, mask, warp_stride, step, scatters}, [](char *p, unsigned place) -> unsigned { \
            unsigned a = 0, b = 0, c = 0, d = 0;                                                               \
            __VA_ARGS__;                                                                                       \
            return a | b | c | d;                                                                              \
        });                                                                                                    \
    }

// In their texts %0 is the result, %4 the address, %6 a zero and %7 a wide zero. A wide result goes to w.
#define SENDS(name, text) \
    KERNEL(name, asm volatile(text :: "n"(0), "n"(0), "n"(0), "n"(0), "l"(p), "r"(0), "r"(0), "l"(0ll)))
#define WORD(name, text) \
    KERNEL(name, asm volatile("{.reg .b64 w; .reg .b32 s;" text "}" : "=r"(a) : "n"(0), "n"(0), "n"(0), "l"(p), "r"(0), "r"(0), "l"(0ll)))
#define WIDE(name, text) WORD(name, text "mov.b64 {%0, s}, w; or.b32 %0, %0, s;")

__device__ unsigned shared(unsigned place) {
    __shared__ uint4 tile[1024];
    return (unsigned)__cvta_generic_to_shared(tile) + place % sizeof tile;
}

WORD(load_4, "ld.global.u32 %0, [%4];")
WIDE(load_8, "ld.global.u64 w, [%4];")
KERNEL(load_16, asm volatile("ld.global.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(p)))
WORD(pass_4, "ld.global.cg.u32 %0, [%4];")
KERNEL(pass_16, asm volatile("ld.global.cg.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(p)))
WORD(load_ahead_128, "ld.global.L2::128B.u32 %0, [%4];")
WORD(load_ahead_256, "ld.global.L2::256B.u32 %0, [%4];")
SENDS(prefetch_l2, "prefetch.global.L2 [%4];")

SENDS(store_1, "st.global.u8 [%4], %6;")
SENDS(store_4, "st.global.u32 [%4], %6;")
SENDS(store_16, "st.global.v4.u32 [%4], {%6, %6, %6, %6};")
WORD(load_then_store, "ld.global.u32 %0, [%4]; st.global.u32 [%4], %0;")

SENDS(reduce_u32, "red.global.add.u32 [%4], %6;")
SENDS(reduce_f32, "red.global.add.f32 [%4], 0f00000000;")
SENDS(reduce_f64, "red.global.add.f64 [%4], 0d0000000000000000;")
WORD(atomic_u32, "atom.global.add.u32 %0, [%4], %6;")
WORD(swap_32, "atom.global.cas.b32 %0, [%4], %6, %6;")
WIDE(swap_64, "atom.global.cas.b64 w, [%4], %7, %7;")

#define SHARED(name, text) \
    KERNEL(name, asm volatile("{.reg .b32 s;" text "}" :: "l"(p), "r"(shared(place)), "r"(place) : "memory"))
SHARED(shared_reduce, "red.shared.add.u32 [%1], %2;")
SHARED(shared_count, "red.shared.add.u32 [%1], 1;")
SHARED(shared_swap, "atom.shared.cas.b32 s, [%1], %2, 0;")
SHARED(copy_16, "cp.async.ca.shared.global [%1], [%0], 16;")
KERNEL(copy_rows, asm volatile("cp.async.cg.shared.global [%1], [%0], 16;" :: "l"(p), "r"(shared(threadIdx.x * 16)) : "memory"))

KERNEL(shuffle, a = __shfl_xor_sync(~0u, place, 1) & 1u << 31)

// Stores that lie some cycles apart.
__device__ void store_and_pause(char *p) {
    asm volatile("st.global.u32 [%0], %1;" ::"l"(p), "r"(0));
    for (unsigned start = clock(); (unsigned)clock() - start < 30;) {}
}

KERNEL(store_slowly, store_and_pause(p))
