// The stand-in for libcudart. Like NVIDIA's, it is a layer over the driver's calls, whose handles and whose
// numbers for errors it shares.
#ifndef FRONT_CUDA_LIBCUDART_RUNTIME_H
#define FRONT_CUDA_LIBCUDART_RUNTIME_H

#define CUDA_ENABLE_DEPRECATED

#include "base/bits.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <string.h>

// device.c
// Notes an error as the thread's last, and returns it. Takes the driver's too.
cudaError_t answer(int status);
// Makes the primary context current, as the first call of each thread does.
cudaError_t use_context(void);
// Says so, and returns cudaErrorNotSupported.
int stand_in_lacks(const char *name);

#define TRY(status)                \
    do {                           \
        int tried = (int)(status); \
        if (tried)                 \
            return answer(tried);  \
    } while (0)
#define REQUIRE(condition) TRY((condition) ? cudaSuccess : cudaErrorInvalidValue)
// Ends a call with one of the driver's.
#define PASS(call) (use_context() ? answer(use_context()) : answer((int)(call)))

// CUDA 13 gave these calls the plain names of their older revisions.
#if CUDART_VERSION >= 13000
#define LATEST(name) name
#else
#define LATEST(name) name##_v2
#endif

// registry.c. Each loads the module if need be.
cudaError_t find_function(const void *stub, CUfunction *function);
cudaError_t find_variable(const void *shadow, CUdeviceptr *address, size_t *bytes);
// After a reset.
void forget_modules(void);

// copy.c
cudaError_t describe_copy(const struct cudaMemcpy3DParms *given, CUDA_MEMCPY3D *copy);
struct cudaMemcpy3DParms row_copy_of(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind);

// texture.c
size_t texel_bytes(cudaArray_const_t array);

static inline CUdeviceptr address_of(const void *pointer) {
    return (uintptr_t)pointer;
}

static inline void *pointer_to(CUdeviceptr address) {
    return (
        void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr): the driver's addresses are integers
}

#endif
