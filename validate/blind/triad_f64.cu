// The triad of three vectors of doubles.
extern "C" __global__ void triad_f64(const double *a, const double *b, double *c, double s) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = a[i] + s * b[i];
}
