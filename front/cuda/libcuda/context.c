// Contexts. All of a process's share one set of allocations, which lasts until the last of them ends.
#include "front/cuda/libcuda/stand_in.h"

enum { STACK_DEPTH = 64, LIMIT_COUNT = CU_LIMIT_MAX, GREATEST_PRIORITY = -5 };

struct CUctx_st {
    unsigned flags;
};

static struct CUctx_st primary;
static int primary_holders, other_contexts;
static _Thread_local CUcontext stack[STACK_DEPTH];
static _Thread_local int depth;

// Those that change nothing here, but that a program can read back.
static size_t other_limits[LIMIT_COUNT] = {
    [CU_LIMIT_PRINTF_FIFO_SIZE] = 1 << 20, [CU_LIMIT_MAX_L2_FETCH_GRANULARITY] = 64};
static CUfunc_cache cache_preference;

static CUresult reset(void) {
    managed_tell_touches();
    TRY(TELL(WIRE_RESET, 0));
    context_number++;
    registered_forget_all();
    managed_forget_all();
    memory_forget_all();
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    ENTER;
    TRY(cuDeviceGet(&device, device));
    REQUIRE(context);
    primary_holders++;
    *context = &primary;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    ENTER;
    TRY(cuDeviceGet(&device, device));
    if (!primary_holders)
        return CUDA_ERROR_INVALID_CONTEXT;
    return --primary_holders || other_contexts ? CUDA_SUCCESS : reset();
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
    ENTER;
    TRY(cuDeviceGet(&device, device));
    return reset();
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
    primary.flags = flags;
    return cuDeviceGet(&device, device);
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *is_active) {
    REQUIRE(flags && is_active);
    *flags = primary.flags;
    *is_active = primary_holders > 0;
    return cuDeviceGet(&device, device);
}

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags, CUdevice device) {
    if (parameters && (parameters->numExecAffinityParams || parameters->cigParams))
        return lacks("a context on a part of the GPU");
#else
CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
#endif
    ENTER;
    TRY(cuDeviceGet(&device, device));
    REQUIRE(context);
    other_contexts++;
    *context = allocated(sizeof **context);
    (*context)->flags = flags;
    return cuCtxPushCurrent(*context);
}

CUresult cuCtxDestroy(CUcontext context) {
    ENTER;
    if (!context || context == &primary || !other_contexts)
        return CUDA_ERROR_INVALID_CONTEXT;
    depth -= depth && stack[depth - 1] == context;
    return --other_contexts || primary_holders ? CUDA_SUCCESS : reset();
}

CUresult cuCtxPushCurrent(CUcontext context) {
    REQUIRE(context && depth < STACK_DEPTH);
    stack[depth++] = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context) {
    if (!depth)
        return CUDA_ERROR_INVALID_CONTEXT;
    depth--;
    if (context)
        *context = stack[depth];
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    depth -= depth > 0;
    return context ? cuCtxPushCurrent(context) : CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
    REQUIRE(context);
    *context = depth ? stack[depth - 1] : NULL;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device) {
    return depth ? cuDeviceGet(device, 0) : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuCtxGetFlags(unsigned *flags) {
    REQUIRE(flags && depth);
    *flags = stack[depth - 1]->flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
    (void)context;
    REQUIRE(version);
    *version = 3020; // the last in which contexts changed
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) {
    ENTER;
    return TELL(WIRE_FINISH, 0);
}

static bool is_wsims(CUlimit limit, uint64_t *own) {
    switch (limit) {
    case CU_LIMIT_STACK_SIZE: *own = DEVICE_LIMIT_STACK; return true;
    case CU_LIMIT_MALLOC_HEAP_SIZE: *own = DEVICE_LIMIT_HEAP; return true;
    case CU_LIMIT_PERSISTING_L2_CACHE_SIZE: *own = DEVICE_LIMIT_PERSISTING; return true;
    default: return false;
    }
}

CUresult cuCtxResetPersistingL2Cache(void) {
    ENTER;
    return TELL(WIRE_RESET_PERSISTING, 0);
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
    ENTER;
    uint64_t own;
    if (is_wsims(limit, &own))
        return TELL(WIRE_SET_LIMIT, own, value);
    REQUIRE((unsigned)limit < LIMIT_COUNT);
    other_limits[limit] = value;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
    ENTER;
    Exchange x = {0};
    REQUIRE(value && (unsigned)limit < LIMIT_COUNT);
    *value = other_limits[limit];
    if (!is_wsims(limit, x.words))
        return CUDA_SUCCESS;
    TRY(ask(WIRE_GET_LIMIT, &x));
    *value = x.words[0];
    return CUDA_SUCCESS;
}

// CUDA calls it a preference, which the driver is free to ignore.
CUresult cuCtxSetCacheConfig(CUfunc_cache preference) {
    cache_preference = preference;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *preference) {
    REQUIRE(preference);
    *preference = cache_preference;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
    if (least)
        *least = 0;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return CUDA_SUCCESS;
}
