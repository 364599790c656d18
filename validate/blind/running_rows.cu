// Running sums along rows, a row to a thread.
extern "C" __global__ void running_rows(const int *__restrict__ in, int *out, int w) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int x = 0; x < w; x++) out[i * w + x] = sum += in[i * w + x];
}
