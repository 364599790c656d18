// Solves a system of five equations in each thread, in double precision.
extern "C" __global__ void solve_fives(const double *systems, double *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double a[5][6];
    for (int r = 0; r < 5; r++)
        for (int c = 0; c < 6; c++) a[r][c] = systems[(r * 6 + c) * n + i] + (r == c ? 5 : 0);
    #pragma unroll
    for (int k = 0; k < 5; k++) {
        double inverse = 1 / a[k][k];
        for (int c = k; c < 6; c++) a[k][c] *= inverse;
        for (int r = 0; r < 5; r++)
            if (r != k)
                for (int c = k + 1; c < 6; c++) a[r][c] -= a[r][k] * a[k][c];
    }
    for (int r = 0; r < 5; r++) out[r * n + i] = a[r][5];
}
