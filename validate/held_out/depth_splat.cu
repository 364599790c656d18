// Projects points onto a screen and keeps the nearest at each pixel.
extern "C" __global__ void depth_splat(const float4 *points, unsigned *nearness, int w, int h) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = points[i];
    float inverse = 1 / (p.z + 0.8f);
    int x = floorf(w * ((p.x - 0.5f) * inverse + 0.5f)), y = floorf(h * ((p.y - 0.5f) * inverse + 0.5f));
    if (x >= 0 && x < w && y >= 0 && y < h) atomicMax(&nearness[y * w + x], __float_as_uint(inverse));
}
