// Writes a short vector, and reads nothing.
extern "C" __global__ void fill_small(unsigned *y, unsigned value) {
    y[blockIdx.x * blockDim.x + threadIdx.x] = value;
}
