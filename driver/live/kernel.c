// What a program can ask about a kernel, or set, before it is ever disassembled.
#include "driver/live/state.h"

static const Config *config_of(const Kernel *kernel) {
    return kernel->module->context->driver->setup.config;
}

void kernel_describe(const Kernel *kernel, const Code *code, const LaunchShape *shape, Launch *launch) {
    const Config *config = config_of(kernel);
    *launch = (Launch){.name = kernel->function->program.name,
                       .origin = kernel->module->input.file.named_at,
                       .function = kernel->function,
                       .registers = registers_needed(&code->program),
                       .barriers = barriers_needed(&code->program),
                       .dynamic_shared = (int)shape->shared_bytes,
                       .is_uncooperative = !shape->is_cooperative,
                       .has_carve_out = kernel->carve_out_percent >= 0,
                       .carve_out = MAX(kernel->carve_out_percent, 0) * most_shared_bytes(config) / 100,
                       .repeat = 1};
    memcpy(launch->grid, shape->grid, sizeof launch->grid);
    memcpy(launch->block, shape->block, sizeof launch->block);
    int static_shared = static_shared_of(&code->program);
    launch_set_shared(launch, config, code,
                      static_shared == NOT_STATED && !code->uses_shared ? 0 : static_shared);
}

int kernel_occupancy(const Kernel *kernel, int threads, uint64_t dynamic_shared) {
    if (threads < 1 || threads > BLOCK_THREAD_LIMIT ||
        dynamic_shared > (uint64_t)kernel->dynamic_shared_limit)
        return 0;
    Code code = {.program = function_program(kernel->function)};
    LaunchShape shape = {{1, 1, 1}, {(uint32_t)threads, 1, 1}, (uint32_t)dynamic_shared, false};
    Launch launch;
    kernel_describe(kernel, &code, &shape, &launch);
    return launch_fit(&launch, config_of(kernel), &(Error){0}) ? launch.occupancy.blocks : 0;
}

Place kernel_place(const Kernel *kernel, int ordinal) {
    return kernel_parameter(kernel->function, ordinal);
}

KernelFacts kernel_facts(const Kernel *kernel) {
    const Function *function = kernel->function;
    Program program = function_program(function);
    const Section *constants =
        function->module ? module_section(function->module, ".nv.constant3", "") : NULL;
    KernelFacts facts = {.architecture = program.architecture,
                         .source_architecture = function->module && function->module->source_architecture
                                                    ? function->module->source_architecture
                                                    : program.architecture,
                         .registers = registers_needed(&program),
                         .static_shared = MAX(static_shared_of(&program), 0),
                         .constant_bytes = constants ? (int)constants->size : 0,
                         .local_bytes = MAX(program.local_bytes, 0),
                         .thread_limit =
                             function->module ? kernel_thread_limit(function) : BLOCK_THREAD_LIMIT,
                         .dynamic_shared_limit = kernel->dynamic_shared_limit,
                         .carve_out_percent = kernel->carve_out_percent};
    while (facts.thread_limit > WARP_SIZE && !kernel_occupancy(kernel, facts.thread_limit, 0))
        facts.thread_limit = (facts.thread_limit - 1) / WARP_SIZE * WARP_SIZE;
    for (Place place; (place = kernel_place(kernel, facts.parameter_count)).size; facts.parameter_count++)
        facts.parameter_bytes = place.offset + place.size;
    return facts;
}

DriverStatus kernel_configure(Kernel *kernel, int dynamic_shared_limit, int carve_out_percent) {
    const Config *config = config_of(kernel);
    int room = most_shared_bytes(config) - config->sm.shared_reserved - kernel_facts(kernel).static_shared;
    bool is_changed = dynamic_shared_limit != kernel->dynamic_shared_limit;
    if ((is_changed && (dynamic_shared_limit < 0 || dynamic_shared_limit > room)) || carve_out_percent < -1 ||
        carve_out_percent > 100)
        return DRIVER_INVALID_VALUE;
    kernel->dynamic_shared_limit = dynamic_shared_limit;
    kernel->carve_out_percent = carve_out_percent;
    return DRIVER_OK;
}
