// Whether loads disturb L1's write buffer. One warp makes four stores to parts of a line, 1,024 times.
// merging.csv has Nsight Compute's cycles and lts__t_requests_srcunit_tex_op_{read,write}.sum for each kernel.

enum Between { NOTHING, LOAD_OF_SAME_LINE, LOAD_OF_OTHER_LINE };

// In both spaces, each of a warp's 64 rows is one line.
template <bool is_local> struct Rows {
    unsigned *global;
    size_t local;

    __device__ void store(int row, unsigned value, unsigned is_on) {
        if (is_local)
            asm volatile("{.reg .pred p; setp.ne.u32 p, %2, 0; @p st.local.u32 [%0], %1;}" ::"l"(local + row * 4), "r"(value), "r"(is_on) : "memory");
        else
            asm volatile("{.reg .pred p; setp.ne.u32 p, %2, 0; @p st.global.u32 [%0], %1;}" ::"l"(global + row * 32), "r"(value), "r"(is_on) : "memory");
    }

    __device__ unsigned load(int row) {
        unsigned value;
        if (is_local)
            asm volatile("ld.local.u32 %0, [%1];" : "=r"(value) : "l"(local + row * 4) : "memory");
        else
            asm volatile("ld.global.u32 %0, [%1];" : "=r"(value) : "l"(global + row * 32) : "memory");
        return value;
    }
};

// The compiler does not know `zero`, and so keeps every access.
template <bool is_local, Between between> __global__ void run(unsigned *data, unsigned zero) {
    unsigned stack[64], x = zero;
    Rows<is_local> rows = {data + threadIdx.x, __cvta_generic_to_local(stack)};
    for (int row = 0; row < 64; row++) rows.store(row, zero, 1);
#pragma unroll 1
    for (int round = 0; round < 1024; round++) {
        int row = round % 32 + zero;
        unsigned loaded[4] = {};
#pragma unroll
        for (int i = 0; i < 4; i++) {
            rows.store(row + zero * i, x, threadIdx.x % 8 == i + zero);
            if (between != NOTHING) loaded[i] = rows.load((between == LOAD_OF_OTHER_LINE ? 32 : 0) + row + zero * (i + 5));
        }
        x |= loaded[0] | loaded[1] | loaded[2] | loaded[3];
        // The buffer drains during this pause.
        for (int i = 0; i < 30; i++) asm volatile("mad.lo.u32 %0, %0, %1, %1;" : "+r"(x) : "r"(zero));
    }
    if (x) *data = x;
}

int main() {
    unsigned *data;
    cudaMalloc(&data, 1 << 20);
    cudaMemset(data, 0, 1 << 20);
    run<false, NOTHING><<<1, 32>>>(data, 0);
    run<false, LOAD_OF_SAME_LINE><<<1, 32>>>(data, 0);
    run<false, LOAD_OF_OTHER_LINE><<<1, 32>>>(data, 0);
    run<true, NOTHING><<<1, 32>>>(data, 0);
    run<true, LOAD_OF_SAME_LINE><<<1, 32>>>(data, 0);
    run<true, LOAD_OF_OTHER_LINE><<<1, 32>>>(data, 0);
    return cudaDeviceSynchronize();
}
