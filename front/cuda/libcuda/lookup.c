// Names: of errors, and of calls.
#include "front/cuda/errors.h"
#include "front/cuda/libcuda/stand_in.h"

#include <dlfcn.h>
#include <stdio.h>

enum { NAME_SIZE = 128, LATEST_REVISION = 4 };

#define ERROR(word) {word, #word},
static const ErrorText NAMES[] = {
#include "libcuda.errors"
    {0},
};

CUresult cuGetErrorName(CUresult error, const char **name) {
    REQUIRE(name);
    *name = error_text_in(NAMES, (int)error);
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    REQUIRE(text);
    *text = error_text_in(ERROR_MEANINGS, (int)error);
    return *text ? CUDA_SUCCESS : cuGetErrorName(error, text);
}

// Each call is there in the revision that the headers have.
CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *found) {
    (void)version;
    (void)flags;
    REQUIRE(name && function);
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    *function = dlsym(library, name);
    for (int revision = 2; !*function && revision <= LATEST_REVISION; revision++) {
        char revised[NAME_SIZE];
        snprintf(revised, sizeof revised, "%s_v%d", name, revision);
        *function = dlsym(library, revised);
    }
    dlclose(library);
    if (found)
        *found = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

// These tables are not documented. NVRTC does without them; a static runtime, and NVIDIA's libraries, cannot.
CUresult cuGetExportTable(const void **table, const CUuuid *which) {
    static bool has_told;
    Dl_info caller;
    (void)which;
    REQUIRE(table);
    *table = NULL;
    const char *file = dladdr(__builtin_return_address(0), &caller) ? caller.dli_fname : "the program";
    if (!has_told && !strstr(file, "libnvrtc") && !strstr(file, "libnvJitLink")) {
        has_told = true;
        fprintf(stderr, "wsim: %s: " STATIC_RUNTIME_MESSAGE ". NVIDIA's closed libraries cannot run at all\n",
                file);
    }
    return CUDA_ERROR_NOT_SUPPORTED;
}

// The build adds a weak function for each call that the headers declare, which ends here.
int stand_in_lacks(const char *name);
int stand_in_lacks(const char *name) {
    return (int)lacks(name);
}
