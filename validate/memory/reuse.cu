// What a cache keeps: each kernel reads a first region, then a second, and so on for some rounds, and ends with the
// first. The profiler's hit rates and DRAM bytes show how much of it was left. The buffer holds zeros.

#define READER(name, modifier)                                                               \
    struct name {                                                                            \
        __device__ unsigned operator()(const char *p, unsigned long long) const {            \
            unsigned value;                                                                  \
            asm volatile("ld.global" modifier ".u32 %0, [%1];" : "=r"(value) : "l"(p));      \
            return value;                                                                    \
        }                                                                                    \
    };

READER(Normal, "")
READER(First, ".L1::evict_first")
READER(Last, ".L1::evict_last")
READER(Unallocated, ".L1::no_allocate")

struct Hinted {
    __device__ unsigned operator()(const char *p, unsigned long long hint) const {
        unsigned value;
        asm volatile("ld.global.cg.L2::cache_hint.u32 %0, [%1], %2;" : "=r"(value) : "l"(p), "l"(hint));
        return value;
    }
};

struct Writing {
    __device__ unsigned operator()(const char *p, unsigned long long) const {
        *(volatile unsigned *)p = 0;
        return 0;
    }
};

// Normal, evict first, evict last, and evict last for half of the lines.
__device__ unsigned long long hint_of(unsigned kind) {
    unsigned long long hints[4];
    asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(hints[0]));
    asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(hints[1]));
    asm("createpolicy.fractional.L2::evict_last.b64 %0;" : "=l"(hints[2]));
    asm("createpolicy.fractional.L2::evict_last.L2::evict_first.b64 %0, 0.5;" : "=l"(hints[3]));
    return kind == 0 ? hints[0] : kind == 1 ? hints[1] : kind == 2 ? hints[2] : hints[3];
}

template <typename Read> __device__ unsigned scan(const char *from, unsigned bytes, unsigned long long hint) {
    unsigned sum = 0;
#pragma unroll 4
    for (unsigned at = (blockIdx.x * blockDim.x + threadIdx.x) * 4; at < bytes; at += gridDim.x * blockDim.x * 4)
        sum |= Read()(from + at, hint);
    return __syncthreads_or(sum);
}

#define REUSE(name, Kept, Other)                                                                            \
    extern "C" __global__ void name(char *data, unsigned kept, unsigned other, unsigned rounds,             \
                                    unsigned kept_hint, unsigned other_hint) {                              \
        _Pragma("unroll 1") for (unsigned round = 0; round < rounds; round++) {                             \
            data += scan<Kept>(data, kept, hint_of(kept_hint));                                             \
            data += scan<Other>(data + kept + (size_t)round * other, other, hint_of(other_hint));           \
        }                                                                                                   \
        if (scan<Kept>(data, kept, hint_of(kept_hint))) *data = 1;                                          \
    }

REUSE(normal, Normal, Normal)
REUSE(beside_first, Normal, First)
REUSE(beside_writes, Normal, Writing)
REUSE(last, Last, Normal)
REUSE(unallocated, Unallocated, Normal)
REUSE(hinted, Hinted, Hinted)
