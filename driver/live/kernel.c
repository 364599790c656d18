// What a program can ask about a kernel, or set, before it is ever disassembled.
#include "driver/live/state.h"

static const Config *config_of(const Kernel *kernel) {
    return kernel->module->context->driver->setup.config;
}

void kernel_describe(const Kernel *kernel, const Code *code, const LaunchShape *shape, Launch *launch) {
    const Config *config = config_of(kernel);
    *launch =
        (Launch){.name = kernel->function->program.name,
                 .origin = kernel->module->input.file.named_at,
                 .function = kernel->function,
                 .registers = registers_needed(&code->program),
                 .barriers = barriers_needed(&code->program),
                 .dynamic_shared = (int)shape->shared_bytes,
                 .is_uncooperative = !shape->is_cooperative,
                 .has_carve_out = kernel->settings.carve_out_percent >= 0,
                 .carve_out = MAX(kernel->settings.carve_out_percent, 0) * most_shared_bytes(config) / 100,
                 .repeat = 1};
    memcpy(launch->grid, shape->grid, sizeof launch->grid);
    memcpy(launch->block, shape->block, sizeof launch->block);
    memcpy(launch->cluster, shape->cluster, sizeof launch->cluster);
    int static_shared = static_shared_of(&code->program);
    launch_set_shared(launch, config, code,
                      static_shared == NOT_STATED && !code->uses_shared ? 0 : static_shared);
}

ClusterRules kernel_rules(const Kernel *kernel) {
    ClusterRules rules = kernel_cluster_rules(kernel->function);
    if (!rules.shape[0])
        memcpy(rules.shape, kernel->settings.cluster, sizeof rules.shape);
    if (!kernel->settings.allows_large_clusters)
        rules.most_blocks = MIN(rules.most_blocks, PORTABLE_CLUSTER_LIMIT);
    return rules;
}

// False if no such block fits an SM.
static bool try_launch(const Kernel *kernel, const LaunchShape *shape, Launch *launch) {
    uint64_t threads = (uint64_t)shape->block[0] * shape->block[1] * shape->block[2];
    if (threads - 1 >= BLOCK_THREAD_LIMIT ||
        shape->shared_bytes > (uint32_t)kernel->settings.dynamic_shared_limit)
        return false;
    kernel_describe(kernel, &(Code){.program = function_program(kernel->function)}, shape, launch);
    return launch_fit(launch, config_of(kernel), &(Error){0});
}

int kernel_occupancy(const Kernel *kernel, int threads, uint64_t dynamic_shared) {
    LaunchShape shape = {
        {1, 1, 1}, {(uint32_t)threads, 1, 1}, .shared_bytes = (uint32_t)MIN(dynamic_shared, UINT32_MAX)};
    Launch launch;
    return try_launch(kernel, &shape, &launch) ? launch.occupancy.blocks : 0;
}

DriverStatus kernel_resident_clusters(const Kernel *kernel, const LaunchShape *shape, int *clusters) {
    Launch launch;
    *clusters = 0;
    if (!try_launch(kernel, shape, &launch))
        return DRIVER_OK;
    if (!launch_set_clusters(&launch, kernel_rules(kernel), config_of(kernel), launch.origin, &(Error){0}))
        return DRIVER_INVALID_CLUSTER;
    *clusters = launch_resident_clusters(&launch, config_of(kernel));
    return DRIVER_OK;
}

Place kernel_place(const Kernel *kernel, int ordinal) {
    return kernel_parameter(kernel->function, ordinal);
}

KernelFacts kernel_facts(const Kernel *kernel) {
    const Function *function = kernel->function;
    Program program = function_program(function);
    const Section *constants =
        function->module ? module_section(function->module, ".nv.constant3", "") : NULL;
    ClusterRules rules = kernel_rules(kernel);
    KernelFacts facts = {.architecture = program.architecture,
                         .source_architecture = function->module && function->module->source_architecture
                                                    ? function->module->source_architecture
                                                    : program.architecture,
                         .registers = registers_needed(&program),
                         .static_shared = kernel->static_shared,
                         .constant_bytes = constants ? (int)constants->size : 0,
                         .local_bytes = MAX(program.local_bytes, 0),
                         .thread_limit =
                             function->module ? kernel_thread_limit(function) : BLOCK_THREAD_LIMIT,
                         .needs_clusters = rules.needs_shape,
                         .settings = kernel->settings};
    memcpy(facts.settings.cluster, rules.shape, sizeof rules.shape);
    while (facts.thread_limit > WARP_SIZE && !kernel_occupancy(kernel, facts.thread_limit, 0))
        facts.thread_limit = (facts.thread_limit - 1) / WARP_SIZE * WARP_SIZE;
    for (Place place; (place = kernel_place(kernel, facts.parameter_count)).size; facts.parameter_count++)
        facts.parameter_bytes = place.offset + place.size;
    return facts;
}

DriverStatus kernel_configure(Kernel *kernel, const KernelSettings *settings) {
    const Config *config = config_of(kernel);
    int room = most_shared_bytes(config) - config->sm.shared_reserved - kernel->static_shared;
    int shared = settings->dynamic_shared_limit;
    ClusterRules compiled = kernel_cluster_rules(kernel->function);
    if ((shared != kernel->settings.dynamic_shared_limit && (shared < 0 || shared > room)) ||
        settings->carve_out_percent < -1 || settings->carve_out_percent > 100 ||
        (compiled.shape[0] && memcmp(compiled.shape, settings->cluster, sizeof compiled.shape) != 0))
        return DRIVER_INVALID_VALUE;
    kernel->settings = *settings;
    return DRIVER_OK;
}
