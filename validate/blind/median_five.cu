// A median of five samples.
extern "C" __global__ void median_five(const float *__restrict__ in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v[5];
    for (int k = 0; k < 5; k++) v[k] = in[i + k];
    for (int a = 0; a < 3; a++)
        for (int c = a + 1; c < 5; c++) {
            float low = fminf(v[a], v[c]);
            v[c] = fmaxf(v[a], v[c]);
            v[a] = low;
        }
    out[i] = v[2];
}
