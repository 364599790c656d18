// What a launch finds when it begins, for a client that wants to repeat it elsewhere.
#include "base/text/text.h"
#include "driver/live/state.h"

static bool is_variable(const Symbol *symbol) {
    const char *section = symbol->section ? symbol->section->name : "";
    return symbol->size && *symbol->name != '.' &&
           (text_starts_with(section, ".nv.global") || strcmp(section, ".nv.constant3") == 0);
}

static bool uses_textures(const Program *program) {
    EACH(in, program->code)
        if (is_texture_class(in->opcode->timing))
            return true;
    return false;
}

// A handle is a number like any other, so the launch may use any of its context's.
static TextureTable textures_of(const Context *context, Arena *arena) {
    const Driver *driver = context->driver;
    TextureTable table = {0};
    for (int handle = 0; handle < driver->textures.count; handle++)
        *APPEND(arena, table) =
            driver->texture_owners.items[handle] == context ? driver->textures.items[handle] : (Texture){0};
    return table;
}

void launch_show(LiveLaunch *live) {
    Kernel *kernel = live->kernel;
    LoadedModule *module = kernel->module;
    Context *context = module->context;
    Driver *driver = context->driver;
    Snapshot snapshot = {.context = context,
                         .kernel = kernel,
                         .launch = &live->launch,
                         .code_file = module->input.file.path,
                         .parameters = live->parameters,
                         .memory = driver->store.bytes,
                         .heap = context->heap};
    calls_list_blocks(&context->calls, &live->arena, &snapshot.heap);
    if (uses_textures(&kernel->copies.items[0]->code.program))
        snapshot.textures = textures_of(context, &live->arena);
    for (int i = 0; module->module && i < module->module->symbols.count; i++) {
        SnapshotVariable variable = {.name = module->module->symbols.items[i].name};
        variable.is_compilers = *variable.name == '$'; // no source could give such a name
        if (is_variable(&module->module->symbols.items[i]) &&
            module_find_variable(module, variable.name, &variable.address, &variable.bytes) == DRIVER_OK)
            *APPEND(&live->arena, snapshot.variables) = variable;
    }
    driver->setup.shown_launch_begins(driver->setup.client, &snapshot);
}
