// Which SMs share a GPC, and how many clusters fit the GPU at once. It prints CSV.
//     nvcc -arch=sm_90 clusters.cu -o clusters && ./clusters >clusters.csv
#include <cstdio>

enum { BLOCK_LIMIT = 2048 };

__global__ void note_sm(unsigned *sms) {
    asm("mov.u32 %0, %%smid;" : "=r"(sms[blockIdx.x]));
    for (long long start = clock64(); clock64() - start < 20000;)
        ;
}

int main() {
    unsigned *noted, sms[BLOCK_LIMIT];
    cudaMalloc(&noted, sizeof sms);
    cudaFuncSetAttribute(note_sm, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    cudaFuncSetAttribute(note_sm, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10);
    puts("size,blocks_per_sm,resident_clusters,sms_of_their_blocks");
    for (int blocks_per_sm : {1, 2, 6})
        for (unsigned size : {2, 3, 4, 8, 16}) {
            cudaLaunchAttribute shape = {cudaLaunchAttributeClusterDimension};
            shape.val.clusterDim = {size, 1, 1};
            cudaLaunchConfig_t config = {size, 32, size_t(200 << 10) / blocks_per_sm, 0, &shape, 1};
            int clusters;
            cudaOccupancyMaxActiveClusters(&clusters, note_sm, &config);
            config.gridDim = clusters * size;
            cudaLaunchKernelEx(&config, note_sm, noted);
            cudaMemcpy(sms, noted, sizeof sms, cudaMemcpyDeviceToHost);
            printf("%u,%d,%d,", size, blocks_per_sm, clusters);
            for (unsigned block = 0; block < clusters * size; block++) printf(block ? " %u" : "%u", sms[block]);
            puts("");
        }
    return cudaGetLastError();
}
