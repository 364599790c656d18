// The constant caches: the cycles of a first and a second load from each line, of the parameters and of a
// __constant__ table. Run it under `ncu --cache-control all` too, which empties L2.
#include "timers.cuh"

enum { LINES = 16, WORDS = 16 };

struct Parameters {
    unsigned words[LINES * WORDS];
};

__constant__ unsigned table[4096];

template <typename Load> __device__ void time_twice(int place, Load load) {
    __shared__ volatile unsigned sink;
    for (int turn = 0; turn < 2; turn++) {
        unsigned start = now();
        sink = load(turn);
        results[2 * place + turn] = now() - start;
    }
}

__global__ void visit(int lines, const __grid_constant__ Parameters parameters) {
#pragma unroll 1
    for (int line = 0; line < lines; line++) {
        time_twice(line, [&](int word) { return parameters.words[line * WORDS + word + threadIdx.x]; });
        time_twice(LINES + line, [&](int word) { return table[line * WORDS + word + threadIdx.x]; });
    }
}

// Goes round so many bytes, until they no longer fit.
__global__ void circle(unsigned bytes) {
    unsigned at = threadIdx.x, start = 0;
#pragma unroll 1
    for (int i = 0; i < 2048; i++) {
        start = i == 1024 ? now() : start;
        at = (at + WORDS + table[at]) % (bytes / 4);
    }
    results[0] = (now() - start) / 1024 + at / bytes;
}

int main() {
    empty_l2();
    visit<<<1, 1>>>(LINES, {});
    auto cycles = take();
    puts("what,bytes,first,second");
    for (int i = 0; i < 2 * LINES; i++)
        printf("%s,%d,%u,%u\n", i < LINES ? "parameter" : "table", i % LINES * 4 * WORDS, cycles[2 * i], cycles[2 * i + 1]);
    for (unsigned bytes : {1024, 2048, 2304, 3072, 4096}) {
        circle<<<1, 1>>>(bytes);
        printf("circle,%u,,%u\n", bytes, take()[0]);
    }
}
