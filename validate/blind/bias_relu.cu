// A bias and a threshold on a small matrix.
extern "C" __global__ void bias_relu(float *in, const float *bias, int width) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    in[i] = fmaxf(in[i] - bias[i % width], 0);
}
