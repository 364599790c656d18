// Built with -G, which turns every function into a call, and every variable into a relocation.
__device__ int twice(int x) { return 2 * x; }
__device__ int table[4] = {10, 20, 30, 40};
__constant__ int constants[4] = {1, 2, 3, 4};

extern "C" __global__ void call(int *out) { out[threadIdx.x] = twice(threadIdx.x); }
extern "C" __global__ void variable(int *out) { out[threadIdx.x] = table[threadIdx.x & 3]; }
extern "C" __global__ void constant(int *out) { out[threadIdx.x] = constants[threadIdx.x & 3]; }
