// The lengths of Collatz sequences.
extern "C" __global__ void collatz_steps(unsigned *steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned count = 0;
    for (unsigned long long v = i + 1; v != 1; count++) v = v % 2 ? 3 * v + 1 : v / 2;
    steps[i] = count;
}
