// The cache descriptors that createpolicy makes, and those that the driver hands a kernel for an access policy
// window. The last lies 16 bytes before the second parameter here.
#include "timers.cuh"

#include <cstring>

#define CREATE(place, text) asm("createpolicy.fractional." text ";" : "=l"(((unsigned long long *)results)[place]))

__global__ void create() {
    CREATE(0, "L2::evict_normal.b64 %0");
    CREATE(1, "L2::evict_first.b64 %0");
    CREATE(2, "L2::evict_last.b64 %0");
    CREATE(3, "L2::evict_unchanged.b64 %0");
    CREATE(4, "L2::evict_last.b64 %0, 0.25");
    CREATE(5, "L2::evict_last.L2::evict_first.b64 %0, 0.5");
}

struct Words {
    unsigned word[2];
};

__global__ void peek(long long at, const __grid_constant__ Words after) {
    results[threadIdx.x] = after.word[at + threadIdx.x];
}

static unsigned long long taken(int place) {
    unsigned long long descriptor;
    memcpy(&descriptor, &take()[2 * place], sizeof descriptor);
    return descriptor;
}

int main() {
    puts("what,base,bytes,ratio,hit_property,miss_property,value");
    create<<<1, 1>>>();
    const char *names[] = {"normal", "first", "last", "unchanged", "quarter_last", "half_last_half_first"};
    for (int i = 0; i < 6; i++) printf("%s,,,,,,0x%llx\n", names[i], taken(i));
    char *memory = zeros(128 << 20);
    auto normal = cudaAccessPropertyNormal, streaming = cudaAccessPropertyStreaming, persisting = cudaAccessPropertyPersisting;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (cudaAccessPolicyWindow window : {cudaAccessPolicyWindow{memory, 4 << 20, 1, persisting, streaming},
                                          {memory, 4 << 20, 0.5, persisting, normal},
                                          {memory, 4 << 20, 1, streaming, normal},
                                          {memory, 4 << 20, 1, normal, normal},
                                          {memory + (5 << 20), 100 << 10, 1, persisting, streaming},
                                          {memory, 100 << 20, 0.25, persisting, streaming}}) {
        cudaStreamAttrValue value;
        value.accessPolicyWindow = window;
        cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value);
        peek<<<1, 2, 0, stream>>>(-4, {});
        printf("window,%p,%zu,%g,%d,%d,0x%llx\n", window.base_ptr, window.num_bytes, window.hitRatio, window.hitProp, window.missProp, taken(0));
    }
    size_t limit;
    cudaDeviceProp device;
    cudaDeviceGetLimit(&limit, cudaLimitPersistingL2CacheSize);
    cudaGetDeviceProperties(&device, 0);
    printf("persisting_at_first,,,,,,%zu\npersisting_at_most,,,,,,%d\nwindow_at_most,,,,,,%d\n", limit, device.persistingL2CacheMaxSize, device.accessPolicyMaxWindowSize);
}
