// A 3 by 3 convolution straight from global memory.
extern "C" __global__ void nine_points(float *a, float *b, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
    float sum = 0;
    for (int i = -1; i <= 1; i++)
        for (int j = -1; j <= 1; j++) sum += (0.1f * (3 * i + j) + 0.55f) * a[(y + i) * w + x + j];
    b[y * w + x] = sum;
}
