// Gradients are added to the rows of a table.
extern "C" __global__ void embedding_back(const int *ids, const float *grads, float *table) {
    atomicAdd(&table[ids[blockIdx.x] * 256 + threadIdx.x], grads[blockIdx.x * 256 + threadIdx.x]);
}
