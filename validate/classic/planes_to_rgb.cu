// Three planes of bytes are interleaved.
extern "C" __global__ void planes_to_rgb(const unsigned char *__restrict__ planes, unsigned char *rgb, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int c = 0; c < 3; c++) rgb[3 * i + c] = planes[c * n + i];
}
