// Mistakes, and which of their errors stick.
#include "show.h"

__global__ void put(int *out, int value) { *out = value; }
__global__ void __launch_bounds__(64) bounded(int *out) { *out = 1; }
__global__ void misaligned(char *out) { *(int *)(out + 1) = 1; }
__global__ void trap() { __trap(); }
__global__ void uses_shared(int *out) {
    extern __shared__ int words[];
    words[threadIdx.x] = 1;
    __syncthreads();
    *out = words[0];
}
__device__ int variable[4];

#define LAUNCH(...) (__VA_ARGS__, printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError())))

int main(int count, char **words) {
    int *out = zeros<int>(100), host[200] = {}, number;
    void *none;
    if (count > 1) {
        if (words[1][0] == 'a')
            put<<<1, 1>>>(nullptr, 1);
        if (words[1][0] == 'm')
            misaligned<<<1, 1>>>((char *)out);
        if (words[1][0] == 't')
            trap<<<1, 1>>>();
        SHOW(cudaDeviceSynchronize());
        SHOW(cudaGetLastError());
        SHOW(cudaMalloc(&none, 1));
        SHOW(cudaMemcpy(host, out, 4, cudaMemcpyDeviceToHost));
        SHOW(cudaGetLastError());
        SHOW(cudaGetLastError());
        return 0;
    }
    LAUNCH(put<<<1, 1025>>>(out, 1));
    LAUNCH(put<<<0, 1>>>(out, 1));
    LAUNCH(put<<<dim3(1, 65536), 1>>>(out, 1));
    LAUNCH(put<<<1, dim3(1, 1, 65)>>>(out, 1));
    LAUNCH(bounded<<<1, 65>>>(out));
    LAUNCH(uses_shared<<<1, 1, 49153>>>(out));
    SHOW(cudaFuncSetAttribute(uses_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000));
    SHOW(cudaFuncSetAttribute(uses_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetLastError());
    LAUNCH(uses_shared<<<1, 1, 100000>>>(out));
    SHOW(cudaLaunchKernel((void *)main, 1, 1, nullptr, 0, 0));
    SHOW(cudaMalloc(&none, (size_t)1 << 40));
    SHOW(cudaMalloc(&none, 0));
    VALUE(none == nullptr);
    SHOW(cudaFree(nullptr));
    SHOW(cudaFree(out + 1));
    SHOW(cudaFree(host));
    SHOW(cudaFreeHost(out));
    SHOW(cudaMemcpy(out, host, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(out, host, 800, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, host + 100, 4, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy(host, host + 100, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, nullptr, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(out, host, 4, (cudaMemcpyKind)9));
    SHOW(cudaMemcpy2D(out, 4, host, 8, 8, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(out, 0, 800));
    SHOW(cudaMemset(host, 0, 4));
    SHOW(cudaMemcpyToSymbol(variable, host, 20));
    SHOW(cudaMemcpyToSymbol(host, host, 4));
    SHOW(cudaSetDevice(1));
    SHOW(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)9999, 0));
    SHOW(cudaHostGetDevicePointer(&none, host, 0));
    cudaEvent_t fresh, untimed;
    float time;
    cudaEventCreate(&fresh);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    SHOW(cudaEventQuery(fresh));
    SHOW(cudaEventElapsedTime(&time, fresh, fresh));
    cudaEventRecord(untimed);
    cudaEventSynchronize(untimed);
    SHOW(cudaEventElapsedTime(&time, untimed, untimed));
    cudaGraph_t graph;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    SHOW(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamEndCapture(stream, &graph));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    SHOW(cudaStreamSynchronize(stream));
    SHOW(cudaStreamEndCapture(stream, &graph));
    SHOW(cudaDeviceSynchronize());
    for (int error : {0, 1, 2, 3, 9, 12, 13, 21, 98, 100, 101, 200, 209, 218, 400, 401, 500, 600, 700, 701, 702, 710, 712, 713, 716, 719, 720, 801, 900, 901, 904, 910, 12345})
        printf("%s: %s\n", cudaGetErrorName((cudaError_t)error), cudaGetErrorString((cudaError_t)error));
}
