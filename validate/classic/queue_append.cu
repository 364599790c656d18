// Threads append to one queue, each with an atomic of its own.
extern "C" __global__ void queue_append(const unsigned *v, unsigned *tails, unsigned *queue, unsigned *sum) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, value = v[i];
    if (value < 16) queue[atomicAdd(&tails[value / 16], 1)] = i;
    sum[i] = value + i;
}
