// Marches rays through a volume until each is nearly opaque.
extern "C" __global__ void march_fog(const unsigned char *volume, float *out, int side, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float dx = (x - w / 2.0f) / w, dy = (y - w / 2.0f) / w, light = 0, clear = 1;
    for (int z = 0; z < side && clear > 0.05f; z++) {
        float reach = 0.5f * (side + z);
        int density = volume[(z * side + (int)(side / 2 + dy * reach)) * side + (int)(side / 2 + dx * reach)];
        if (density > 150) {
            float alpha = (density - 150) / 150.0f;
            light += clear * alpha * density / 255, clear *= 1 - alpha;
        }
    }
    out[y * w + x] = light;
}
