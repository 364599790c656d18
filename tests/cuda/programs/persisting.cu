// A table is read twice, with a stream of other data between. With an argument, a window keeps it in L2.
#include "show.h"

__global__ void read_all(const uint4 *data, unsigned *found) {
    if (data[blockIdx.x * blockDim.x + threadIdx.x].x) *found = 1;
}

int main(int argc, char **) {
    const size_t table_bytes = 256 << 10, other_bytes = 8 << 20;
    uint4 *table = zeros<uint4>(table_bytes / sizeof(uint4)), *other = zeros<uint4>(other_bytes / sizeof(uint4));
    unsigned *found = zeros<unsigned>(1);
    cudaStream_t stream;
    MUST(cudaStreamCreate(&stream));
    if (argc > 1) {
        cudaStreamAttrValue value = {};
        value.accessPolicyWindow = {table, table_bytes, 1, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
        MUST(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 4 * table_bytes));
        MUST(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    }
    read_all<<<table_bytes / 4096, 256, 0, stream>>>(table, found);
    MUST(cudaStreamSynchronize(stream));
    if (argc > 2) MUST(cudaCtxResetPersistingL2Cache());
    read_all<<<other_bytes / 4096, 256, 0, stream>>>(other, found);
    read_all<<<table_bytes / 4096, 256, 0, stream>>>(table, found);
    return first_of(found);
}
