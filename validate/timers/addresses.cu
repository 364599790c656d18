// Where lines lie: each slice has a latency of its own. An atomic goes to the line's home, and a load stops at
// the SM's own partition.
#include "timers.cuh"

enum { LINES = 256 };

__global__ void visit(char *memory) {
    for (int line = 0; line < LINES; line++) {
        unsigned load = ~0u, atomic = ~0u;
        for (int i = 0; i < 5; i++) atomic = min(atomic, timed<true>(memory + 128 * line));
        for (int i = 0; i < 5; i++) load = min(load, timed(memory + 128 * line + 4 * i));
        results[2 * line] = load;
        results[2 * line + 1] = atomic;
    }
}

int main() {
    visit<<<1, 1>>>(zeros(2 << 20));
    auto cycles = take();
    puts("line,load,atomic");
    for (int line = 0; line < LINES; line++) printf("%d,%u,%u\n", line, cycles[2 * line], cycles[2 * line + 1]);
}
