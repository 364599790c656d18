// Patches of a picture become the columns of a matrix.
extern "C" __global__ void unfold_patches(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int x = i % n, y = i / n % n, plane = i / n / n;
    for (int k = 0; k < 9; k++) out[((plane * 9 + k) * n + y) * n + x] = in[(plane * (n + 2) + y + k / 3) * (n + 2) + x + k % 3];
}
