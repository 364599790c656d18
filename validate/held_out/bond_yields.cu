// Finds the yields of bonds of different lives by Newton's method.
extern "C" __global__ void bond_yields(const double *coupons, const double *prices, const int *years, double *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double coupon = 1 + 5 * coupons[i], price = 85 + 20 * prices[i], factor = 0.96;
    int life = years[i] + 1;
    for (int round = 0; round < 20; round++) {
        double value = 100 + coupon, slope = 0;
        for (int k = life - 1; k >= 0; k--) slope = slope * factor + value, value = value * factor + (k ? coupon : -price);
        double change = value / slope;
        factor -= change;
        if (fabs(change) < 1e-10) break;
    }
    out[i] = 1 / factor - 1;
}
