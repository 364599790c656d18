// Modules, and their kernels and variables. A library is a module, and its kernel a function.
#include "front/cuda/libcuda/stand_in.h"

#include <elf.h>
#include <stdio.h>
#include <sys/stat.h>

enum { FAT_BINARY_MAGIC = 0xba55ed50, WRAPPER_MAGIC = 0x466243b1 };

struct CUmod_st {
    uint64_t handle;
    struct {
        CUfunction *items;
        int count;
    } functions;
};

// An image comes without its size.
static size_t size_of(const uint8_t *image) {
    uint32_t magic = 0;
    memcpy(&magic, image, strnlen((const char *)image, sizeof magic));
    if (magic == FAT_BINARY_MAGIC) {
        struct {
            uint32_t magic;
            uint16_t version, header_bytes;
            uint64_t bytes;
        } header;
        memcpy(&header, image, sizeof header);
        return header.header_bytes + header.bytes;
    }
    if (memcmp(&magic, ELFMAG, SELFMAG) != 0)
        return strlen((const char *)image);
    Elf64_Ehdr elf;
    memcpy(&elf, image, sizeof elf);
    return MAX(elf.e_shoff + (size_t)elf.e_shnum * elf.e_shentsize,
               elf.e_phoff + (size_t)elf.e_phnum * elf.e_phentsize);
}

static CUresult load(CUmodule *module, const char *name, const void *image, size_t size) {
    ENTER;
    REQUIRE(module);
    size_t length = strlen(name);
    char *bytes = allocated(length + size);
    memcpy(mempcpy(bytes, name, length), image, size);
    Exchange x = {.words = {length}, .bytes = bytes, .size = length + size};
    CUresult status = ask(WIRE_OPEN_MODULE, &x);
    free(bytes);
    TRY(status);
    *module = allocated(sizeof **module);
    (*module)->handle = x.words[0];
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    REQUIRE(image);
    // As fatbinary_section.h declares it.
    const struct {
        int magic, version;
        const void *data;
    } *wrapper = image;
    if (strnlen(image, sizeof(int)) == sizeof(int) && memcmp(image, &(int){WRAPPER_MAGIC}, sizeof(int)) == 0)
        image = wrapper->data;
    return load(module, program_invocation_short_name, image, size_of(image));
}

// The options are for the assembler's logs and tuning. Logs are left empty.
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options,
                            void **values) {
    for (unsigned i = 0; i < count; i++)
        if ((options[i] == CU_JIT_INFO_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER) && values[i])
            *(char *)values[i] = '\0';
    return cuModuleLoadData(module, image);
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return cuModuleLoadData(module, image);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
    struct stat status;
    FILE *file = path && stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return CUDA_ERROR_FILE_NOT_FOUND;
    void *image = allocated((size_t)status.st_size);
    size_t size = fread(image, 1, (size_t)status.st_size, file);
    fclose(file);
    CUresult loaded = load(module, path, image, size);
    free(image);
    return loaded;
}

// wsim keeps the code for its report, and the variables with it.
CUresult cuModuleUnload(CUmodule module) {
    ENTER;
    if (!module || module->handle == UINT64_MAX)
        return CUDA_ERROR_INVALID_HANDLE;
    module->handle = UINT64_MAX;
    return CUDA_SUCCESS;
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
    REQUIRE(mode);
    *mode = CU_MODULE_LAZY_LOADING;
    return CUDA_SUCCESS;
}

static CUresult ask_for_name(WireCall call, CUmodule module, const char *name, Exchange *x) {
    REQUIRE(module && name);
    *x = (Exchange){.words = {module->handle}, .bytes = name, .size = strlen(name)};
    return ask(call, x);
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    ENTER;
    REQUIRE(function && module && name);
    for (int i = 0; i < module->functions.count; i++)
        if (strcmp((*function = module->functions.items[i])->name, name) == 0)
            return CUDA_SUCCESS;
    Exchange x;
    *function = NULL;
    TRY(ask_for_name(WIRE_FIND_KERNEL, module, name, &x));
    CUfunction found = *function = allocated(sizeof *found);
    *found = (struct CUfunc_st){.module = module,
                                .name = memcpy(allocated(strlen(name) + 1), name, strlen(name) + 1),
                                .handle = x.words[0],
                                .parameters = memcpy(allocated(x.size), x.bytes, x.size),
                                .parameter_count = (int)(x.size / sizeof *found->parameters)};
    ADD(module->functions, found);
    return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
    ENTER;
    Exchange x;
    TRY(ask_for_name(WIRE_FIND_VARIABLE, module, name, &x));
    if (address)
        *address = x.words[0];
    if (bytes)
        *bytes = x.words[1];
    TRY(ask(WIRE_FIND_MEMORY, &x));
    if (x.words[2] == MEMORY_MANAGED)
        share_with_host(MEMORY_MANAGED, x.words[0], x.words[1]);
    return CUDA_SUCCESS;
}

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options, void **values,
                           unsigned count, CUlibraryOption *library_options, void **library_values,
                           unsigned library_count) {
    (void)library_options;
    (void)library_values;
    (void)library_count;
    return cuModuleLoadDataEx((CUmodule *)library, image, count, options, values);
}

CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *options, void **values,
                               unsigned count, CUlibraryOption *library_options, void **library_values,
                               unsigned library_count) {
    (void)options;
    (void)values;
    (void)count;
    (void)library_options;
    (void)library_values;
    (void)library_count;
    return cuModuleLoad((CUmodule *)library, path);
}

CUresult cuLibraryUnload(CUlibrary library) {
    return cuModuleUnload((CUmodule)library);
}

CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name) {
    return cuModuleGetFunction((CUfunction *)kernel, (CUmodule)library, name);
}

CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *bytes, CUlibrary library, const char *name) {
    return cuModuleGetGlobal(address, bytes, (CUmodule)library, name);
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library) {
    REQUIRE(module);
    *module = (CUmodule)library;
    return CUDA_SUCCESS;
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
    REQUIRE(function);
    *function = (CUfunction)kernel;
    return CUDA_SUCCESS;
}
