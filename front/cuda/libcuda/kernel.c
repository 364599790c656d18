// Kernels: their attributes and their occupancy.
#include "front/cuda/libcuda/stand_in.h"

static CUresult facts_of(CUfunction function, KernelFacts *facts) {
    ENTER;
    if (!function)
        return CUDA_ERROR_INVALID_HANDLE;
    Exchange x = {.words = {function->handle}};
    TRY(ask(WIRE_KERNEL_FACTS, &x));
    memcpy(facts, x.bytes, sizeof *facts);
    return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    KernelFacts facts;
    TRY(facts_of(function, &facts));
    REQUIRE(value && (unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX);
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = facts.thread_limit,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = facts.static_shared,
        [CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES] = facts.constant_bytes,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = facts.local_bytes,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = facts.registers,
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = facts.source_architecture,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = facts.architecture,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = facts.settings.dynamic_shared_limit,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = facts.settings.carve_out_percent,
        [CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET] = facts.needs_clusters,
        [CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH] = (int)facts.settings.cluster[0],
        [CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT] = (int)facts.settings.cluster[1],
        [CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH] = (int)facts.settings.cluster[2],
        [CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED] = facts.settings.allows_large_clusters};
    *value = values[attribute];
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    ENTER;
    KernelFacts facts;
    TRY(facts_of(function, &facts));
    KernelSettings *settings = &facts.settings;
    switch (attribute) {
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: settings->dynamic_shared_limit = value; break;
    case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: settings->carve_out_percent = value; break;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH: settings->cluster[0] = (uint32_t)value; break;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT: settings->cluster[1] = (uint32_t)value; break;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH: settings->cluster[2] = (uint32_t)value; break;
    case CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED: settings->allows_large_clusters = value; break;
    case CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE: break; // a hint
    default: return CUDA_ERROR_INVALID_VALUE;
    }
    return ask(WIRE_CONFIGURE, &(Exchange){{function->handle}, settings, sizeof *settings});
}

// As cuda_occupancy.h turns the one preference into the other.
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
    static const int PERCENTS[] = {[CU_FUNC_CACHE_PREFER_NONE] = -1,
                                   [CU_FUNC_CACHE_PREFER_SHARED] = 100,
                                   [CU_FUNC_CACHE_PREFER_L1] = 0,
                                   [CU_FUNC_CACHE_PREFER_EQUAL] = 50};
    REQUIRE((unsigned)preference < COUNT_OF(PERCENTS));
    return cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
                              PERCENTS[preference]);
}

CUresult cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device) {
    REQUIRE(!device);
    return cuFuncGetAttribute(value, attribute, (CUfunction)kernel);
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device) {
    REQUIRE(!device);
    return cuFuncSetAttribute((CUfunction)kernel, attribute, value);
}

CUresult cuFuncGetName(const char **name, CUfunction function) {
    REQUIRE(name && function);
    *name = function->name;
    return CUDA_SUCCESS;
}

CUresult cuFuncGetModule(CUmodule *module, CUfunction function) {
    REQUIRE(module && function);
    *module = function->module;
    return CUDA_SUCCESS;
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size) {
    REQUIRE(function && offset && index < (size_t)function->parameter_count);
    *offset = (size_t)function->parameters[index].offset;
    if (size)
        *size = (size_t)function->parameters[index].size;
    return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                     size_t shared) {
    ENTER;
    REQUIRE(blocks && function && threads > 0);
    Exchange x = {.words = {function->handle, (uint64_t)threads, shared}};
    TRY(ask(WIRE_OCCUPANCY, &x));
    *blocks = (int)x.words[0];
    return CUDA_SUCCESS;
}

// The flags concern only chips before Volta.
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function, int threads,
                                                              size_t shared, unsigned flags) {
    (void)flags;
    return cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared);
}

// Of the sizes that give the most threads to an SM, the largest.
CUresult cuOccupancyMaxPotentialBlockSize(int *grid, int *size, CUfunction function,
                                          CUoccupancyB2DSize shared_for, size_t shared, int limit) {
    KernelFacts facts;
    TRY(facts_of(function, &facts));
    REQUIRE(grid && size && limit >= 0);
    limit = limit ? MIN(limit, facts.thread_limit) : facts.thread_limit;
    *grid = *size = 0;
    for (int whole = (int)round_up(limit, WARP_SIZE), most = 0; whole > 0; whole -= WARP_SIZE) {
        int threads = MIN(whole, limit), blocks;
        TRY(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads,
                                                        shared_for ? shared_for(threads) : shared));
        if (blocks * threads > most) {
            most = blocks * threads;
            *size = threads;
            *grid = blocks * gpu.sms;
        }
    }
    return CUDA_SUCCESS;
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t *shared, CUfunction function, int blocks,
                                                 int threads) {
    KernelFacts facts;
    TRY(facts_of(function, &facts));
    REQUIRE(shared && blocks > 0);
    *shared = 0;
    for (size_t step = (size_t)1 << 20; step; step /= 2) {
        int fitting;
        TRY(cuOccupancyMaxActiveBlocksPerMultiprocessor(&fitting, function, threads, *shared + step));
        *shared += fitting >= blocks ? step : 0;
    }
    return CUDA_SUCCESS;
}

static CUresult fit_clusters(int *clusters, CUfunction function, const LaunchShape *shape) {
    ENTER;
    REQUIRE(clusters && function);
    Exchange x = {{function->handle}, shape, sizeof *shape};
    TRY(ask(WIRE_FIT_CLUSTERS, &x));
    *clusters = (int)x.words[0];
    return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveClusters(int *clusters, CUfunction function, const CUlaunchConfig *config) {
    LaunchShape shape;
    TRY(launch_shape_of(config, &shape));
    return fit_clusters(clusters, function, &shape);
}

CUresult cuOccupancyMaxPotentialClusterSize(int *size, CUfunction function, const CUlaunchConfig *config) {
    KernelFacts facts;
    LaunchShape shape;
    TRY(facts_of(function, &facts));
    TRY(launch_shape_of(config, &shape));
    REQUIRE(size);
    const uint32_t *required = facts.settings.cluster;
    *size = (int)(required[0] * required[1] * required[2]);
    for (uint32_t blocks = 2 * PORTABLE_CLUSTER_LIMIT; blocks && !*size; blocks--) {
        int clusters = 0;
        memcpy(shape.cluster, (uint32_t[]){blocks, 1, 1}, sizeof shape.cluster);
        memcpy(shape.grid, shape.cluster, sizeof shape.grid);
        fit_clusters(&clusters, function, &shape);
        *size = clusters ? (int)blocks : 0;
    }
    return CUDA_SUCCESS;
}
