// Mixes six tracks of 16-bit stereo sound and clips the sum.
extern "C" __global__ void mix_tracks(const short2 *tracks, const float *gains, short2 *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float left = 0, right = 0;
    for (int t = 0; t < 6; t++) {
        short2 s = tracks[t * n + i];
        left += gains[2 * t] * s.x, right += gains[2 * t + 1] * s.y;
    }
    out[i] = make_short2(fminf(fmaxf(left, -32768), 32767), fminf(fmaxf(right, -32768), 32767));
}
