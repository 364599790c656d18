// Two processes of four threads each share the GPU. The status is 0 if every thread has got its own sum.
#include "show.h"
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

enum { THREADS = 4, LAUNCHES = 10 };

__global__ void add(int *sum, int addend) { *sum += addend; }

static void work(int addend) {
    int *sum = zeros<int>(1);
    for (int i = 0; i < LAUNCHES; i++)
        add<<<1, 1, 0, cudaStreamPerThread>>>(sum, addend);
    if (first_of(sum) != LAUNCHES * addend)
        exit(1);
}

int main() {
    int status = 0, child = fork();
    std::vector<std::thread> threads;
    for (int i = 1; i <= THREADS; i++)
        threads.emplace_back(work, child ? i : -i);
    for (std::thread &thread : threads)
        thread.join();
    if (child)
        waitpid(child, &status, 0);
    return status != 0;
}
