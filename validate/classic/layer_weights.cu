// The weight update of a small neural layer.
extern "C" __global__ void layer_weights(float *delta, float *in, float *w, float *old) {
    int row = blockIdx.y * 16 + threadIdx.y + 1, column = threadIdx.x + 1, i = row * 17 + column;
    w[i] += 0.3f * delta[column] * in[row] + 0.3f * old[i];
    old[i] = 0.3f * delta[column] * in[row] + 0.3f * old[i];
}
