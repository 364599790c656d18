// Forms beams as complex weighted sums of the signals of antennas.
extern "C" __global__ void beam_weights(const float2 *signals, const float2 *weights, float *power, int antennas, int samples) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int beam = blockIdx.y;
    float re = 0, im = 0;
    for (int a = 0; a < antennas; a++) {
        float2 s = signals[a * samples + i], w = weights[beam * antennas + a];
        re += s.x * w.x + s.y * w.y, im += s.y * w.x - s.x * w.y;
    }
    power[beam * samples + i] = re * re + im * im;
}
