// Each program here prints what it sees, and NAME.txt is what it printed on an H100.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName((cudaError_t)(call)))
#define VALUE(value) printf("%s = %lld\n", #value, (long long)(value))
#define MUST(call)                                                       \
    do {                                                                 \
        cudaError_t status = (cudaError_t)(call);                        \
        if (status) {                                                    \
            printf("line %d: %s\n", __LINE__, cudaGetErrorName(status)); \
            exit(1);                                                     \
        }                                                                \
    } while (0)

template <class T> T *zeros(size_t count) {
    T *device;
    MUST(cudaMalloc(&device, count * sizeof(T)));
    MUST(cudaMemset(device, 0, count * sizeof(T)));
    return device;
}

template <class T> T *on_gpu(std::vector<T> values) {
    T *device = zeros<T>(values.size());
    MUST(cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    return device;
}

template <class T> T first_of(const T *device) {
    T value;
    MUST(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

inline unsigned checksum(const void *memory, size_t size) {
    std::vector<unsigned char> bytes(size);
    MUST(cudaMemcpy(bytes.data(), memory, size, cudaMemcpyDefault));
    unsigned sum = 0;
    for (unsigned char byte : bytes)
        sum = sum * 31 + byte;
    return sum;
}
