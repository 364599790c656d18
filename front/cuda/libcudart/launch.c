// Kernels.
#include "front/cuda/libcudart/runtime.h"

static cudaError_t launch(const void *stub, CUlaunchConfig config, size_t shared, void **arguments) {
    CUfunction function;
    TRY(find_function(stub, &function));
    REQUIRE(shared <= UINT32_MAX);
    config.sharedMemBytes = (unsigned)shared;
    return answer(cuLaunchKernelEx(&config, function, arguments, NULL));
}

static CUlaunchConfig config_of(dim3 grid, dim3 block, cudaStream_t stream, CUlaunchAttribute *attributes,
                                unsigned count) {
    return (CUlaunchConfig){grid.x, grid.y, grid.z, block.x, block.y, block.z, 0, stream, attributes, count};
}

cudaError_t cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared,
                             cudaStream_t stream) {
    return launch(stub, config_of(grid, block, stream, NULL, 0), shared, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *stub, dim3 grid, dim3 block, void **arguments,
                                        size_t shared, cudaStream_t stream) {
    CUlaunchAttribute cooperative = {.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = 1};
    return launch(stub, config_of(grid, block, stream, &cooperative, 1), shared, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *c, const void *stub, void **arguments) {
    _Static_assert(sizeof(CUlaunchAttribute) == sizeof(cudaLaunchAttribute), "the two have one layout");
    REQUIRE(c);
    return launch(stub,
                  config_of(c->gridDim, c->blockDim, c->stream, (CUlaunchAttribute *)c->attrs, c->numAttrs),
                  c->dynamicSmemBytes, arguments);
}

static int attribute_of(CUfunction function, CUfunction_attribute attribute) {
    int value = 0;
    cuFuncGetAttribute(&value, attribute, function);
    return value;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *stub) {
    CUfunction function;
    REQUIRE(attributes);
    TRY(find_function(stub, &function));
    TRY(cuFuncGetAttribute(&(int){0}, CU_FUNC_ATTRIBUTE_NUM_REGS, function));
#define ATTRIBUTE(name) attribute_of(function, CU_FUNC_ATTRIBUTE_##name)
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = (size_t)ATTRIBUTE(SHARED_SIZE_BYTES),
        .constSizeBytes = (size_t)ATTRIBUTE(CONST_SIZE_BYTES),
        .localSizeBytes = (size_t)ATTRIBUTE(LOCAL_SIZE_BYTES),
        .maxThreadsPerBlock = ATTRIBUTE(MAX_THREADS_PER_BLOCK),
        .numRegs = ATTRIBUTE(NUM_REGS),
        .ptxVersion = ATTRIBUTE(PTX_VERSION),
        .binaryVersion = ATTRIBUTE(BINARY_VERSION),
        .maxDynamicSharedSizeBytes = ATTRIBUTE(MAX_DYNAMIC_SHARED_SIZE_BYTES),
        .preferredShmemCarveout = ATTRIBUTE(PREFERRED_SHARED_MEMORY_CARVEOUT),
        .clusterDimMustBeSet = ATTRIBUTE(CLUSTER_SIZE_MUST_BE_SET),
        .requiredClusterWidth = ATTRIBUTE(REQUIRED_CLUSTER_WIDTH),
        .requiredClusterHeight = ATTRIBUTE(REQUIRED_CLUSTER_HEIGHT),
        .requiredClusterDepth = ATTRIBUTE(REQUIRED_CLUSTER_DEPTH),
        .nonPortableClusterSizeAllowed = ATTRIBUTE(NON_PORTABLE_CLUSTER_SIZE_ALLOWED)};
    return cudaSuccess;
}

// On the H100, a value that this refuses does not become the last error.
cudaError_t cudaFuncSetAttribute(const void *stub, enum cudaFuncAttribute attribute, int value) {
    CUfunction function;
    TRY(find_function(stub, &function));
    return (cudaError_t)cuFuncSetAttribute(function, (CUfunction_attribute)attribute, value);
}

cudaError_t cudaFuncSetCacheConfig(const void *stub, enum cudaFuncCache preference) {
    CUfunction function;
    TRY(find_function(stub, &function));
    return answer(cuFuncSetCacheConfig(function, (CUfunc_cache)preference));
}

cudaError_t cudaFuncGetName(const char **name, const void *stub) {
    CUfunction function;
    TRY(find_function(stub, &function));
    return answer(cuFuncGetName(name, function));
}

cudaError_t cudaFuncGetParamInfo(const void *stub, size_t index, size_t *offset, size_t *size) {
    CUfunction function;
    TRY(find_function(stub, &function));
    return answer(cuFuncGetParamInfo(function, index, offset, size));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *stub, int threads,
                                                                   size_t shared, unsigned flags) {
    CUfunction function;
    TRY(find_function(stub, &function));
    return answer(
        cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads, shared, flags));
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, const void *stub, int blocks,
                                                      int threads) {
    CUfunction function;
    TRY(find_function(stub, &function));
    return answer(cuOccupancyAvailableDynamicSMemPerBlock(shared, function, blocks, threads));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *stub, int threads,
                                                          size_t shared) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, stub, threads, shared, 0);
}

static cudaError_t ask_of_clusters(CUresult (*ask)(int *, CUfunction, const CUlaunchConfig *), int *count,
                                   const void *stub, const cudaLaunchConfig_t *c) {
    CUfunction function;
    REQUIRE(c && c->dynamicSmemBytes <= UINT32_MAX);
    TRY(find_function(stub, &function));
    CUlaunchConfig config =
        config_of(c->gridDim, c->blockDim, c->stream, (CUlaunchAttribute *)c->attrs, c->numAttrs);
    config.sharedMemBytes = (unsigned)c->dynamicSmemBytes;
    return answer(ask(count, function, &config));
}

cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *stub,
                                           const cudaLaunchConfig_t *config) {
    return ask_of_clusters(cuOccupancyMaxActiveClusters, clusters, stub, config);
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, const void *stub,
                                                 const cudaLaunchConfig_t *config) {
    return ask_of_clusters(cuOccupancyMaxPotentialClusterSize, size, stub, config);
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *stub) {
    REQUIRE(function);
    return find_function(stub, function);
}
