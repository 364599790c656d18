// Rates of six reactions at each cell's temperature, in double precision.
extern "C" __global__ void reaction_rates(const double *heat, const double *laws, double *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double t = 800 + 1500 * heat[i], logarithm = log(t), inverse = 1 / t;
    for (int k = 0; k < 6; k++) out[k * n + i] = laws[3 * k] * exp(laws[3 * k + 1] * logarithm - 9000 * laws[3 * k + 2] * inverse);
}
