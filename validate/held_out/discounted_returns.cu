// Discounted sums of rewards, scanned backward by a warp for each episode.
extern "C" __global__ void discounted_returns(const float *rewards, float *out, float discount, int steps) {
    int episode = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
    float carry = 0;
    for (int t = steps - 1 - lane; t >= 0; t -= 32) {
        float sum = rewards[episode * steps + t] + (lane == 0 ? discount * carry : 0), factor = discount;
        for (int d = 1; d < 32; d *= 2, factor *= factor) {
            float later = __shfl_up_sync(~0u, sum, d);
            if (lane >= d) sum += factor * later;
        }
        out[episode * steps + t] = sum;
        carry = __shfl_sync(~0u, sum, 31);
    }
}
