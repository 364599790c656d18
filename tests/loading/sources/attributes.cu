// Kernels that state something about their launch. Each thread leaves a figure of that launch in `out`.
#define KERNEL(name, ...) extern "C" __global__ void __VA_ARGS__ name(int *out)

__device__ int cluster_size_and_rank() {
    int blocks, rank;
    asm("mov.u32 %0, %%cluster_nctarank; mov.u32 %1, %%cluster_ctarank;" : "=r"(blocks), "=r"(rank));
    return 10 * blocks + rank;
}

KERNEL(pairs, __cluster_dims__(2, 1, 1)) { out[threadIdx.x] = cluster_size_and_rank(); }
KERNEL(singles, __cluster_dims__(1, 1, 1)) { out[threadIdx.x] = cluster_size_and_rank(); }
KERNEL(unclustered) { out[threadIdx.x] = cluster_size_and_rank(); }
KERNEL(bounded, __launch_bounds__(64)) { out[threadIdx.x] = blockDim.x; }
KERNEL(last_barrier) {
    asm volatile("bar.sync 15, 32;");
    out[threadIdx.x] = 1;
}
KERNEL(grid_id) { asm("mov.u32 %0, %%gridid;" : "=r"(out[threadIdx.x])); }
KERNEL(large_frame) {
    volatile int values[1000];
    for (int i = 0; i < 1000; i++)
        values[i] = i;
    out[threadIdx.x] = values[999 - threadIdx.x];
}
