// Each thread keeps its eight smallest values in a list.
extern "C" __global__ void smallest_eight(const float *in, float *out, int n, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float best[8];
    int held = 0;
    for (int k = 0; k < count; k++) {
        float v = in[k * n + i];
        if (held == 8 && v >= best[7]) continue;
        int at = held < 8 ? held++ : 7;
        for (; at && best[at - 1] > v; at--) best[at] = best[at - 1];
        best[at] = v;
    }
    out[i] = best[7];
}
