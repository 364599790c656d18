// What the driver and the special registers tell a kernel about its shared memory and its chip.
// On a GPU:        nvcc -arch=sm_90 registers.cu -o registers && ./registers > registers.csv
#include <cstdio>

#define REGISTERS(X)                                                                                         \
    X(nwarpid) X(nsmid) X(total_smem_size) X(aggr_smem_size) X(dynamic_smem_size)                            \
    X(reserved_smem_offset_begin) X(reserved_smem_offset_end) X(reserved_smem_offset_cap)                    \
    X(reserved_smem_offset_0) X(reserved_smem_offset_1) X(nclusterid.x) X(cluster_nctaid.x)                  \
    X(cluster_nctarank) X(envreg1) X(envreg2)
#define READ(name) asm volatile("mov.u32 %0, %%" #name ";" : "=r"(*out++));
#define HEADING(name) "," #name
#define COUNT(name) +1

extern "C" __global__ void without_static(unsigned *out) { REGISTERS(READ) }

extern "C" __global__ void with_static(unsigned *out) {
    __shared__ volatile char bytes[37];
    bytes[threadIdx.x] = 1;
    REGISTERS(READ)
}

int main() {
    unsigned *out, values[REGISTERS(COUNT)];
    cudaMalloc(&out, sizeof values);
    puts("kernel,shared" REGISTERS(HEADING));
    for (auto kernel : {without_static, with_static})
        for (int shared : {0, 100, 5000}) {
            kernel<<<3, 32, shared>>>(out);
            if (cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost))
                return 1;
            printf("%s,%d", kernel == with_static ? "with_static" : "without_static", shared);
            for (unsigned value : values)
                printf(",%u", value);
            puts("");
        }
}
