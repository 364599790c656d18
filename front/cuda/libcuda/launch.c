// Kernels: their attributes, their occupancy and their launches.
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
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = facts.dynamic_shared_limit,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = facts.carve_out_percent};
    *value = values[attribute];
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    ENTER;
    KernelFacts facts;
    TRY(facts_of(function, &facts));
    if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
        facts.dynamic_shared_limit = value;
    else if (attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)
        facts.carve_out_percent = value;
    else
        return attribute > CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT ? lacks("thread-block clusters")
                                                                              : CUDA_ERROR_INVALID_VALUE;
    return TELL(WIRE_CONFIGURE, function->handle, (uint64_t)facts.dynamic_shared_limit,
                (uint64_t)facts.carve_out_percent);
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

CUresult launch_describe(CUfunction function, LaunchShape shape, void **parameters, void **extra,
                         Operation *operation) {
    if (!function)
        return CUDA_ERROR_INVALID_HANDLE;
    int count = function->parameter_count;
    size_t size = count ? (size_t)function->parameters[count - 1].offset +
                              (size_t)function->parameters[count - 1].size
                        : 0,
           given = 0;
    const void *laid_out = NULL;
    for (; extra && *extra != CU_LAUNCH_PARAM_END; extra += 2)
        if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER)
            laid_out = extra[1];
        else
            given = *(const size_t *)extra[1];
    REQUIRE(size <= PARAMETER_LIMIT && (!count || (parameters ? !laid_out : laid_out && given >= size)));
    uint8_t *bytes = allocated(size);
    if (laid_out)
        memcpy(bytes, laid_out, size);
    for (int i = 0; parameters && i < count; i++)
        memcpy(bytes + function->parameters[i].offset, parameters[i], (size_t)function->parameters[i].size);
    *operation = (Operation){.type = CU_GRAPH_NODE_TYPE_KERNEL, .kernel = {function, shape, bytes, size}};
    return CUDA_SUCCESS;
}

static bool shapes_are_equal(const LaunchShape *a, const LaunchShape *b) {
    return memcmp(a->grid, b->grid, sizeof a->grid) == 0 &&
           memcmp(a->block, b->block, sizeof a->block) == 0 && a->shared_bytes == b->shared_bytes &&
           a->is_cooperative == b->is_cooperative;
}

CUresult launch_perform(CUstream stream, const Operation *operation) {
    uint8_t bytes[sizeof(LaunchShape) + PARAMETER_LIMIT];
    memcpy(mempcpy(bytes, &operation->kernel.shape, sizeof(LaunchShape)), operation->kernel.parameters,
           operation->kernel.size);
    TRY(managed_tell_touches());
    CUfunction function = operation->kernel.function;
    Exchange x = {.words = {stream->handle, function->handle},
                  .bytes = bytes,
                  .size = sizeof(LaunchShape) + operation->kernel.size};
    if (function->accepted.doubt_count == doubt_count && function->accepted.queue == stream->handle &&
        shapes_are_equal(&function->accepted.shape, &operation->kernel.shape))
        return post(WIRE_LAUNCH, &x);
    TRY(ask(WIRE_LAUNCH, &x));
    function->accepted.doubt_count = doubt_count;
    function->accepted.queue = stream->handle;
    function->accepted.shape = operation->kernel.shape;
    return CUDA_SUCCESS;
}

static CUresult launch(CUfunction function, LaunchShape shape, CUstream stream, void **parameters,
                       void **extra) {
    Operation operation;
    TRY(launch_describe(function, shape, parameters, extra, &operation));
    CUresult status = submit(stream, &operation);
    free(operation.kernel.parameters);
    return status;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void **parameters, void **extra) {
    LaunchShape shape = {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared, false};
    return launch(function, shape, stream, parameters, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                                   CUstream stream, void **parameters) {
    LaunchShape shape = {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared, true};
    return launch(function, shape, stream, parameters, NULL);
}

// The hints among them may be ignored under CUDA too. A kernel that may start early starts in its turn.
static CUresult take_attribute(const CUlaunchAttribute *attribute, LaunchShape *shape) {
    const CUlaunchAttributeValue *value = &attribute->value;
    switch (attribute->id) {
    case CU_LAUNCH_ATTRIBUTE_COOPERATIVE: shape->is_cooperative = value->cooperative; return CUDA_SUCCESS;
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION:
        return value->clusterDim.x * value->clusterDim.y * value->clusterDim.z <= 1
                   ? CUDA_SUCCESS
                   : lacks("thread-block clusters");
    case CU_LAUNCH_ATTRIBUTE_IGNORE:
    case CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW:
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE:
    case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION:
    case CU_LAUNCH_ATTRIBUTE_PRIORITY:
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP:
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN: return CUDA_SUCCESS;
    default: return lacks("that attribute of a launch");
    }
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *c, CUfunction function, void **parameters, void **extra) {
    REQUIRE(c);
    LaunchShape shape = {{c->gridDimX, c->gridDimY, c->gridDimZ},
                         {c->blockDimX, c->blockDimY, c->blockDimZ},
                         c->sharedMemBytes,
                         false};
    for (unsigned i = 0; i < c->numAttrs; i++)
        TRY(take_attribute(&c->attrs[i], &shape));
    return launch(function, shape, c->hStream, parameters, extra);
}
