// The calls that nvcc emits: a program registers its fat binaries, kernels and variables before main, and
// each launch passes through a stub. They are declared in crt/host_runtime.h and crt/device_functions.h, for
// C++ alone.
#include "front/cuda/libcudart/runtime.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

enum { CONFIGURATION_DEPTH = 16 };

typedef struct {
    const void *image;
    CUmodule module; // loaded at its first use
    int reset_number;
} Binary;

// A kernel or a variable, under the address that stands for it on the host.
typedef struct {
    const void *key;
    Binary *binary;
    const char *name;
    bool is_kernel;
    CUfunction function; // of that module
} Entry;

// A __managed__ variable, which the host reaches through a pointer.
typedef struct Managed {
    Entry entry;
    void **pointer;
    struct Managed *next;
} Managed;

typedef struct {
    dim3 grid, block;
    size_t shared;
    cudaStream_t stream;
} Configuration;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *entries;
static Managed *managed;
static int reset_number;
static _Thread_local Configuration configurations[CONFIGURATION_DEPTH];
static _Thread_local int configuration_count;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-non-const-parameter): these are nvcc's
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-parameter"

static int compare_entries(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const Entry *)a)->key, second = (uintptr_t)((const Entry *)b)->key;
    return (first > second) - (first < second);
}

static void *copy_of(const void *object, size_t size) {
    void *copy = malloc(size);
    if (!copy)
        abort();
    return memcpy(copy, object, size);
}

// A library that was unloaded may have left an entry at that address.
static void add_entry(Entry entry) {
    pthread_mutex_lock(&lock);
    Entry *added = copy_of(&entry, sizeof entry), **found = tsearch(added, &entries, compare_entries);
    if (found && *found != added) {
        **found = entry;
        free(added);
    }
    pthread_mutex_unlock(&lock);
}

void **__cudaRegisterFatBinary(void *wrapper) {
    return copy_of(&(Binary){.image = wrapper}, sizeof(Binary));
}

void __cudaRegisterFatBinaryEnd(void **binary) {}

void __cudaUnregisterFatBinary(void **binary) {}

void __cudaRegisterFunction(void **binary, const char *stub, char *device_function, const char *name,
                            int thread_limit, uint3 *thread, uint3 *block, dim3 *block_size, dim3 *grid_size,
                            int *warp_size) {
    add_entry((Entry){.key = stub, .binary = (Binary *)binary, .name = name, .is_kernel = true});
}

void __cudaRegisterVar(void **binary, char *shadow, char *device_address, const char *name, int is_external,
                       size_t size, int is_constant, int is_global) {
    add_entry((Entry){.key = shadow, .binary = (Binary *)binary, .name = name});
}

void __cudaRegisterManagedVar(void **binary, void **pointer, char *device_address, const char *name,
                              int is_external, size_t size, int is_constant, int is_global) {
    pthread_mutex_lock(&lock);
    managed =
        copy_of(&(Managed){{.binary = (Binary *)binary, .name = name}, pointer, managed}, sizeof *managed);
    pthread_mutex_unlock(&lock);
}

// The lock is held.
static CUresult load(Binary *binary) {
    if (binary->module && binary->reset_number == reset_number)
        return CUDA_SUCCESS;
    binary->module = NULL;
    binary->reset_number = reset_number;
    return cuModuleLoadData(&binary->module, binary->image);
}

// The host calls it before its first use of one of the binary's __managed__ variables.
char __cudaInitModule(void **binary) {
    bool is_loaded = use_context() == cudaSuccess;
    pthread_mutex_lock(&lock);
    for (Managed *variable = managed; variable; variable = variable->next) {
        CUdeviceptr address = 0;
        Entry *entry = &variable->entry;
        if (entry->binary != (Binary *)binary)
            continue;
        is_loaded = is_loaded && load(entry->binary) == CUDA_SUCCESS &&
                    cuModuleGetGlobal(&address, NULL, entry->binary->module, entry->name) == CUDA_SUCCESS;
        entry->key = *variable->pointer = pointer_to(address);
        tsearch(entry, &entries, compare_entries);
    }
    pthread_mutex_unlock(&lock);
    return (char)is_loaded;
}

void forget_modules(void) {
    pthread_mutex_lock(&lock);
    reset_number++;
    pthread_mutex_unlock(&lock);
}

// NULL unless there is one of that kind. The lock is held.
static Entry *find_entry(const void *key, bool is_kernel) {
    Entry **found = tfind(&(Entry){.key = key}, &entries, compare_entries);
    return found && (*found)->is_kernel == is_kernel ? *found : NULL;
}

cudaError_t find_function(const void *stub, CUfunction *function) {
    TRY(use_context());
    pthread_mutex_lock(&lock);
    Entry *entry = find_entry(stub, true);
    CUresult status = entry ? load(entry->binary) : CUDA_ERROR_INVALID_HANDLE;
    CUmodule module = NULL;
    if (status == CUDA_SUCCESS &&
        (cuFuncGetModule(&module, entry->function) != CUDA_SUCCESS || module != entry->binary->module))
        status = cuModuleGetFunction(&entry->function, entry->binary->module, entry->name);
    *function = entry ? entry->function : NULL;
    pthread_mutex_unlock(&lock);
    return answer(status == CUDA_ERROR_NOT_FOUND ? cudaErrorInvalidDeviceFunction : (int)status);
}

cudaError_t find_variable(const void *shadow, CUdeviceptr *address, size_t *bytes) {
    TRY(use_context());
    pthread_mutex_lock(&lock);
    const Entry *entry = find_entry(shadow, false);
    CUresult status = entry ? load(entry->binary) : CUDA_ERROR_NOT_FOUND;
    if (status == CUDA_SUCCESS)
        status = cuModuleGetGlobal(address, bytes, entry->binary->module, entry->name);
    pthread_mutex_unlock(&lock);
    return answer(status == CUDA_ERROR_NOT_FOUND ? cudaErrorInvalidSymbol : (int)status);
}

// A launch's arguments may hold launches of their own.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, struct CUstream_st *stream) {
    if (configuration_count == CONFIGURATION_DEPTH)
        return answer(cudaErrorInvalidConfiguration);
    configurations[configuration_count++] = (Configuration){grid, block, shared, stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void *stream) {
    if (!configuration_count)
        return answer(cudaErrorMissingConfiguration);
    Configuration c = configurations[--configuration_count];
    *grid = c.grid;
    *block = c.block;
    *shared = c.shared;
    *(cudaStream_t *)stream = c.stream;
    return cudaSuccess;
}

// The stub keeps this handle for good, so it is the stub's own address, which outlasts a reset.
cudaError_t __cudaGetKernel(cudaKernel_t *kernel, const void *stub) {
    *kernel = (cudaKernel_t)stub;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                               cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

cudaError_t __cudaLaunchKernel_ptsz(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}
// NOLINTEND(bugprone-reserved-identifier, readability-non-const-parameter)
