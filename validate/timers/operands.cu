// The cycles until a parameter arrives as an operand, from a line that the SM has not used yet. Each figure is the
// median over the blocks, of the first warp's. Run it under `ncu --cache-control all`, as kernels are recorded.
#include "timers.cuh"

enum { PLACES = 4 };

struct Parameters {
    unsigned words[64];
};

// The loop runs once. It keeps the compiler from reading the operand before the clock.
__device__ __forceinline__ unsigned time_operand(const unsigned &word) {
    unsigned start = now(), end;
#pragma unroll 1
    do end = now();
    while (end == word);
    return now() - start;
}

__global__ void visit(const __grid_constant__ Parameters parameters) {
    unsigned cycles[PLACES] = {time_operand(parameters.words[16]), time_operand(parameters.words[17]),
                               time_operand(parameters.words[32])};
    for (unsigned start = now(); now() - start < 3000;) {}
    cycles[3] = time_operand(parameters.words[48]);
    for (int place = 0; place < PLACES && !threadIdx.x; place++) results[PLACES * blockIdx.x + place] = cycles[place];
}

int main() {
    puts("grid,block,first_line,that_again,second_line,third_line_much_later");
    for (auto [grid, block] : {std::pair{1, 32}, {1, 128}, {132, 32}, {132, 128}, {132, 1024}}) {
        visit<<<grid, block>>>({});
        auto cycles = take();
        printf("%d,%d", grid, block);
        for (int place = 0; place < PLACES; place++) {
            std::vector<unsigned> own;
            for (int i = 0; i < grid; i++) own.push_back(cycles[PLACES * i + place]);
            std::sort(own.begin(), own.end());
            printf(",%u", own[grid / 2]);
        }
        puts("");
    }
}
