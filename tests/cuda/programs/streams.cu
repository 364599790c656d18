// The order of streams, events, host functions, graphs and host threads.
#include "show.h"

#include <atomic>
#include <thread>

// Each step appends a digit, so the number tells their order.
__global__ void append(long long *digits, int digit, int cycles) {
    for (long long start = clock64(); clock64() - start < cycles;)
        ;
    *digits = *digits * 10 + digit;
}
__global__ void await(volatile int *flag, long long *digits) {
    while (!*flag)
        ;
    *digits = 42;
}
__global__ void raise(int *flag) { *flag = 1; }

static void append_on_host(void *digits) { *(long long *)digits = *(long long *)digits * 10 + 9; }

enum { LONG = 30000 };

static void show(const char *name, long long *digits) {
    MUST(cudaDeviceSynchronize());
    printf("%s: %lld\n", name, *digits);
    *digits = 0;
}

static void try_graphs(cudaStream_t one, cudaStream_t two, cudaEvent_t event, long long *digits) {
    cudaGraph_t graph, outer;
    cudaGraphExec_t runnable;
    MUST(cudaStreamBeginCapture(one, cudaStreamCaptureModeGlobal));
    append<<<1, 1, 0, one>>>(digits, 1, LONG);
    MUST(cudaEventRecord(event, one));
    MUST(cudaStreamWaitEvent(two, event));
    append<<<1, 1, 0, two>>>(digits, 2, LONG);
    MUST(cudaLaunchHostFunc(two, append_on_host, digits));
    MUST(cudaEventRecord(event, two));
    MUST(cudaStreamWaitEvent(one, event));
    append<<<1, 1, 0, one>>>(digits, 3, 0);
    MUST(cudaStreamEndCapture(one, &graph));
    show("while captured", digits);
    size_t nodes;
    MUST(cudaGraphGetNodes(graph, nullptr, &nodes));
    VALUE(nodes);
    MUST(cudaGraphInstantiate(&runnable, graph));
    MUST(cudaGraphLaunch(runnable, two));
    MUST(cudaGraphLaunch(runnable, two));
    show("captured, twice", digits);

    cudaGraphNode_t fill, child, kernel;
    cudaMemsetParams zero = {digits, 0, 0, 4, 2, 1};
    int digit = 7, cycles = 0;
    void *arguments[] = {&digits, &digit, &cycles};
    cudaKernelNodeParams launch = {(void *)append, 1, 1, 0, arguments, nullptr};
    MUST(cudaGraphCreate(&outer, 0));
    MUST(cudaGraphAddKernelNode(&kernel, outer, nullptr, 0, &launch));
    MUST(cudaGraphAddMemsetNode(&fill, outer, nullptr, 0, &zero));
    MUST(cudaGraphAddChildGraphNode(&child, outer, &fill, 1, graph));
    MUST(cudaGraphAddDependencies(outer, &child, &kernel, nullptr, 1));
    MUST(cudaGraphDestroy(graph));
    MUST(cudaGraphInstantiate(&runnable, outer));
    *digits = 55;
    MUST(cudaGraphLaunch(runnable, 0));
    show("built", digits);
    digit = 8;
    MUST(cudaGraphExecKernelNodeSetParams(runnable, kernel, &launch));
    MUST(cudaGraphLaunch(runnable, one));
    show("changed", digits);
    digit = 6;
    cudaGraphExecUpdateResultInfo update;
    MUST(cudaGraphKernelNodeSetParams(kernel, &launch));
    MUST(cudaGraphExecUpdate(runnable, outer, &update));
    MUST(cudaGraphLaunch(runnable, one));
    show("updated", digits);
    MUST(cudaGraphExecDestroy(runnable));
}

int main() {
    long long *digits;
    cudaStream_t one, two, apart;
    cudaEvent_t start, end;
    int least, greatest, priority;
    MUST(cudaMallocHost(&digits, 8));
    *digits = 0;
    MUST(cudaStreamCreate(&one));
    MUST(cudaStreamCreate(&two));
    MUST(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    MUST(cudaStreamCreateWithPriority(&apart, cudaStreamNonBlocking, -100));
    MUST(cudaStreamGetPriority(apart, &priority));
    printf("priorities %d to %d, and %d\n", least, greatest, priority);
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&end));

    append<<<1, 1, 0, one>>>(digits, 1, LONG);
    append<<<1, 1>>>(digits, 2, LONG);
    append<<<1, 1, 0, two>>>(digits, 3, 0);
    show("through the default stream", digits);

    append<<<1, 1, 0, one>>>(digits, 1, LONG);
    MUST(cudaEventRecord(end, one));
    MUST(cudaStreamWaitEvent(apart, end));
    MUST(cudaEventRecord(end, two));
    MUST(cudaLaunchHostFunc(apart, append_on_host, digits));
    append<<<1, 1, 0, apart>>>(digits, 2, 0);
    show("through an event", digits);

    MUST(cudaEventRecord(start, one));
    append<<<1, 1, 0, one>>>(digits, 1, 1980000);
    MUST(cudaEventRecord(end, one));
    SHOW(cudaEventQuery(end));
    SHOW(cudaStreamQuery(one));
    while (cudaEventQuery(end) == cudaErrorNotReady)
        ;
    float milliseconds;
    MUST(cudaEventElapsedTime(&milliseconds, start, end));
    printf("%.0f ms\n", milliseconds);
    SHOW(cudaGetLastError());

    int *flag = zeros<int>(1);
    raise<<<1, 1>>>(zeros<int>(1)); // loads the kernel, which a GPU cannot do while another waits for it
    MUST(cudaDeviceSynchronize());
    await<<<1, 1, 0, one>>>(flag, digits);
    raise<<<1, 1, 0, two>>>(flag);
    show("side by side", digits);

    static std::atomic<bool> was_called;
    MUST(cudaStreamAddCallback(one, [](cudaStream_t, cudaError_t, void *) { was_called = true; }, nullptr, 0));
    while (!was_called)
        std::this_thread::yield();

    try_graphs(one, two, end, digits);

    std::vector<std::thread> threads;
    long long results[4];
    for (int i = 0; i < 4; i++)
        threads.emplace_back([&results, i] {
            long long *own = zeros<long long>(1);
            for (int step = 0; step < 3; step++)
                append<<<1, 1, 0, cudaStreamPerThread>>>(own, i + 1, 100);
            MUST(cudaStreamSynchronize(cudaStreamPerThread));
            results[i] = first_of(own);
        });
    for (int i = 0; i < 4; i++) {
        threads[i].join();
        VALUE(results[i]);
    }
}
