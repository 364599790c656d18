// Prices the lines of orders that pass a test of date and quantity.
extern "C" __global__ void order_totals(const int *days, const unsigned char *counts, const long long *cents, long long *out, int first, int last, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    long long total = 0;
    if (days[i] >= first && days[i] < last && counts[i] < 24) total = cents[i] * counts[i] * 107 / 100;
    out[i] = total;
}
