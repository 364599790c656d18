// What programs do that they should not. The argument says which; a number asks for that many launches.
#include "show.h"
#include <csignal>

__global__ void copy_left(const int *in, int *out) { out[threadIdx.x] = in[(int)threadIdx.x - 1]; }

__global__ void count(int *out) { ++*out; }

int main(int argc, char **argv) {
    const char *habit = argc > 1 ? argv[1] : "1";
    int *in = zeros<int>(32), *out = zeros<int>(32);
    for (int i = 0; i < 2 && !strcmp(habit, "stray"); i++)
        copy_left<<<1, 32>>>(in, out);
    for (int i = 0; i < (atoi(habit) ? atoi(habit) : 1); i++)
        count<<<1, 1>>>(in);
    if (!strcmp(habit, "spin") || !strcmp(habit, "spin-managed")) {
        int *flag;
        MUST(habit[4] ? cudaMallocManaged(&flag, sizeof *flag) : cudaMallocHost(&flag, sizeof *flag));
        *flag = 0;
        count<<<1, 1>>>(flag);
        while (!*(volatile int *)flag)
            ;
    }
    printf("counted %d\n", first_of(in));
    fflush(stdout);
    if (!strcmp(habit, "crash"))
        raise(SIGSEGV);
    if (!strcmp(habit, "lacking"))
        SHOW(cudaIpcGetMemHandle(new cudaIpcMemHandle_t, in));
    return strcmp(habit, "fail") ? 0 : 7;
}
