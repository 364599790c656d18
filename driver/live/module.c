// A context's modules, and finding their kernels and variables.
#include "base/system/output.h"
#include "base/system/process.h"
#include "driver/live/state.h"
#include "isa/module/cubin.h"

static LoadedModule *add_module(Context *context) {
    LoadedModule *module = *APPEND(&context->arena, context->modules) = NEW(&context->arena, LoadedModule, 1);
    module->context = context;
    return module;
}

static CodeFile file_of(const Driver *driver, const char *path, const char *name) {
    name = arena_printf(driver->arena, "%s", name);
    return (CodeFile){.path = arena_printf(driver->arena, "%s", path),
                      .flags = "",
                      .architecture = driver->setup.config->gpu.architecture,
                      .named_at = {name, 0},
                      .cache = driver->setup.cache,
                      .alias = name};
}

// PTX that names the features of a chip or of its family is assembled for the chip's own.
static bool assemble(Driver *driver, CodeFile *file, const char *text) {
    const char *ptx = file->path, *target = arena_printf(driver->arena, "sm_%da", file->architecture);
    const char *family = arena_printf(driver->arena, "sm_%d0f", file->architecture / 10);
    if (!strstr(text, target) && !strstr(text, family))
        target = arena_printf(driver->arena, "sm_%d", file->architecture);
    file->path = arena_printf(driver->arena, "%s.cubin", ptx);
    return assemble_ptx(driver->arena, ptx, "", target, file->path, file, &driver->error);
}

DriverStatus module_open(Context *context, const char *name, const void *image, size_t size,
                         LoadedModule **opened) {
    Driver *driver = context->driver;
    Error *error = &driver->error;
    if (!context->scratch && !scratch_create(&context->arena, (Origin){name, 0}, &context->scratch, error))
        return driver_refuse(driver, DRIVER_OUT_OF_MEMORY);
    LoadedModule *module = *opened = add_module(context);
    CodeFile file = file_of(
        driver, arena_printf(&context->arena, "%s/%d", context->scratch, context->modules.count), name);
    if (!output_bytes(file.path, image, size, error))
        return driver_refuse(driver, DRIVER_OUT_OF_MEMORY);
    if (code_format(file.path) == FILE_TEXT &&
        !assemble(driver, &file, arena_copy(&context->arena, image, size))) {
        driver->figures.has_refused_code = true;
        return driver_refuse(driver, DRIVER_INVALID_PTX);
    }
    if (!code_input_open(driver->arena, &file, true, &module->input, error) ||
        !code_input_module(&module->input, &module->module)) {
        // A tool may be missing, and a program that never looks at its errors must not seem to have run.
        driver->figures.has_failed = true;
        return driver_refuse(driver, DRIVER_INVALID_IMAGE);
    }
    if (!module->module) {
        error_set(error, STATUS_BAD_INPUT, file.named_at,
                  "this has no code that an sm_%d can run; build it with -arch=sm_%d", file.architecture,
                  file.architecture);
        driver->figures.has_refused_code = true;
        return driver_refuse(driver, DRIVER_NO_BINARY);
    }
    return DRIVER_OK;
}

DriverStatus module_open_file(Context *context, const char *path, LoadedModule **opened) {
    Driver *driver = context->driver;
    CodeFile file = file_of(driver, path, path);
    *opened = add_module(context);
    return code_input_open(driver->arena, &file, true, &(*opened)->input, &driver->error)
               ? DRIVER_OK
               : driver_refuse(driver, DRIVER_INVALID_IMAGE);
}

Module *module_contents(const LoadedModule *module) {
    return module->module;
}

void modules_close(Context *context) {
    EACH(module, context->modules)
        code_input_close(&(*module)->input);
    if (context->scratch)
        scratch_remove(context->scratch);
}

// A program knows its kernels' exact names, and may ask for one that is not there.
static Function *find_function(LoadedModule *module, const char *name) {
    Function *found = NULL;
    if (!module->module && !code_input_find(&module->input, name, 0, module->input.file.named_at, &found))
        driver_refuse(module->context->driver, DRIVER_NOT_FOUND);
    for (int i = 0; module->module && !found && i < module->module->functions.count; i++) {
        Function *function = module->module->functions.items[i];
        found = function->is_entry && strcmp(function->program.name, name) == 0 ? function : NULL;
    }
    return found;
}

DriverStatus module_find_kernel(LoadedModule *module, const char *name, Kernel **kernel) {
    Function *function = find_function(module, name);
    if (!function)
        return DRIVER_NOT_FOUND;
    EACH(known, module->kernels)
        if ((*known)->function == function) {
            *kernel = *known;
            return DRIVER_OK;
        }
    Arena *arena = &module->context->arena;
    Program program = function_program(function);
    int static_shared = MAX(static_shared_of(&program), 0);
    *kernel = *APPEND(arena, module->kernels) = NEW(arena, Kernel, 1);
    **kernel = (Kernel){.module = module,
                        .function = function,
                        .static_shared = static_shared,
                        .settings.dynamic_shared_limit = STATIC_SHARED_LIMIT - static_shared,
                        .settings.carve_out_percent = -1};
    return DRIVER_OK;
}

DriverStatus module_find_variable(LoadedModule *loaded, const char *name, uint64_t *address,
                                  uint64_t *bytes) {
    Context *context = loaded->context;
    if (!loaded->module)
        return DRIVER_NOT_FOUND;
    if (!module_load(&context->loader, loaded->module, loaded->module->origin))
        return driver_refuse(context->driver, DRIVER_INVALID_IMAGE);
    EACH(symbol, loaded->module->symbols)
        if (symbol->size && strcmp(symbol->name, name) == 0) {
            // A constant lies in its bank.
            *address = symbol->address
                           ? symbol->address
                           : LIVE_BASE + (uint64_t)(symbol->section->bytes.items - context->loader.memory) +
                                 symbol->offset;
            *bytes = symbol->size;
            return DRIVER_OK;
        }
    return DRIVER_NOT_FOUND;
}
