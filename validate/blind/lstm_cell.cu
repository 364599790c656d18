// The gates of a recurrent cell.
extern "C" __global__ void lstm_cell(const float *gates, float *cell, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    auto sigmoid = [](float v) { return 1 / (1 + expf(-v)); };
    float c = sigmoid(gates[i]) * cell[i] + sigmoid(gates[n + i]) * tanhf(gates[2 * n + i]);
    cell[i] = c;
    out[i] = sigmoid(gates[3 * n + i]) * tanhf(c);
}
