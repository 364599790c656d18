// Each block packs the values that pass a test, by ballots.
extern "C" __global__ void pack_positives(const int *in, int *out) {
    __shared__ int counts[8];
    int value = in[blockIdx.x * 256 + threadIdx.x], warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    unsigned kept = __ballot_sync(~0u, value > 60);
    if (lane == 0) counts[warp] = __popc(kept);
    __syncthreads();
    int place = __popc(kept & ((1u << lane) - 1));
    for (int w = 0; w < warp; w++) place += counts[w];
    if (value > 60) out[blockIdx.x * 256 + place] = value;
}
