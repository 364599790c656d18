// Where the blocks of small grids land. It prints CSV.
//     nvcc -arch=sm_90 grids.cu -o grids && ./grids >grids.csv
#include <cstdio>

__global__ void note_sm(unsigned *sms) {
    asm("mov.u32 %0, %%smid;" : "=r"(sms[blockIdx.x]));
    for (long long start = clock64(); clock64() - start < 20000;)
        ;
}

int main() {
    unsigned *noted, sms[264];
    cudaMalloc(&noted, sizeof sms);
    puts("blocks,their_sms");
    for (int blocks : {2, 8, 32, 64, 100, 132, 200, 264}) {
        note_sm<<<blocks, 128, 25 << 10>>>(noted);
        cudaMemcpy(sms, noted, sizeof sms, cudaMemcpyDeviceToHost);
        printf("%d,", blocks);
        for (int block = 0; block < blocks; block++) printf(block ? " %u" : "%u", sms[block]);
        puts("");
    }
    return cudaGetLastError();
}
