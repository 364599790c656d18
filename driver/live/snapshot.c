// What a launch finds when it begins, for a client that wants to repeat it elsewhere.
#include "base/text/text.h"
#include "driver/live/state.h"

// The compiler's own have names that no source could give.
static bool is_users_variable(const Symbol *symbol) {
    const char *section = symbol->section ? symbol->section->name : "";
    return symbol->size && *symbol->name != '$' && *symbol->name != '.' &&
           (text_starts_with(section, ".nv.global") || strcmp(section, ".nv.constant3") == 0);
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
                         .memory = driver->store.bytes};
    EACH(in, kernel->copies.items[0]->code.program.code)
        snapshot.uses_textures |= is_texture_class(in->opcode->timing);
    for (int i = 0; module->module && i < module->module->symbols.count; i++) {
        SnapshotVariable variable = {.name = module->module->symbols.items[i].name};
        if (is_users_variable(&module->module->symbols.items[i]) &&
            module_find_variable(module, variable.name, &variable.address, &variable.bytes) == DRIVER_OK)
            *APPEND(&live->arena, snapshot.variables) = variable;
    }
    driver->setup.shown_launch_begins(driver->setup.client, &snapshot);
}
