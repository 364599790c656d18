// When the blocks of one SM start, in cycles after its first. Each block lasts 2,000 cycles.
#include "timers.cuh"

__global__ void last_a_while() {
    unsigned start = now();
    while (now() - start < 2000) {}
    results[2 * blockIdx.x] = start;
    results[2 * blockIdx.x + 1] = own_sm();
}

int main() {
    puts("grid,block,starts");
    for (auto [grid, block] : {std::pair{264, 1024}, {1056, 256}, {2112, 256}, {2112, 128}, {4224, 32}}) {
        for (int pass = 0; pass < 2; pass++) last_a_while<<<grid, block>>>();
        auto blocks = take();
        std::vector<int> starts;
        for (int i = 0; i < grid; i++)
            if (blocks[2 * i + 1] == blocks[1]) starts.push_back(blocks[2 * i] - blocks[0]);
        std::sort(starts.begin(), starts.end());
        printf("%d,%d,", grid, block);
        for (int start : starts) printf(" %d", start - starts[0]);
        puts("");
    }
}
