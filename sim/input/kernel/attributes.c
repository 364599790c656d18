// Holds a launch against its kernel's attributes, as the driver does.
#include "sim/input/kernel/kernel.h"

#include <string.h>

static uint64_t product_of(const uint32_t shape[3]) {
    return (uint64_t)shape[0] * shape[1] * shape[2];
}

static bool check_block(Reader *r, const Attribute *attribute, const Launch *launch, Origin origin) {
    const uint32_t *limit = attribute->value;
    if (attribute->number == ATTRIBUTE_MAX_THREADS && product_of(launch->block) > product_of(limit))
        return BAD_INPUT(
            r->error, origin,
            "'%s' was compiled for at most %llu threads a block (__launch_bounds__, %s), so CUDA "
            "refuses a launch with %llu",
            launch->name, (unsigned long long)product_of(limit), attribute->name,
            (unsigned long long)product_of(launch->block));
    if (attribute->number == ATTRIBUTE_REQNTID && memcmp(launch->block, limit, sizeof launch->block) != 0)
        return BAD_INPUT(r->error, origin,
                         "'%s' was compiled for one shape of block (%s), and CUDA refuses any other; write "
                         "'block = %u, %u, %u'",
                         launch->name, attribute->name, limit[0], limit[1], limit[2]);
    return true;
}

// A cluster of one block is no more than that block.
static bool check_clusters(Reader *r, const Launch *launch) {
    const Module *module = launch->function->module;
    const char *name = launch->function->program.name;
    const Attribute *shape = module_attribute(module, name, ATTRIBUTE_CTA_PER_CLUSTER);
    const Attribute *asked = shape ? shape : module_attribute(module, name, ATTRIBUTE_EXPLICIT_CLUSTER);
    return !asked || (shape && product_of(shape->value) == 1) ||
           BAD_INPUT(r->error, launch->origin,
                     "'%s' runs in thread-block clusters (%s), which wsim does not model", launch->name,
                     asked->name);
}

bool check_attributes(Reader *r, const IniSection *section, const Launch *launch) {
    const Function *kernel = launch->function;
    if (!kernel->module)
        return true;
    EACH(attribute, kernel->module->attributes) {
        if (attribute->function && strcmp(attribute->function, kernel->program.name) != 0)
            continue;
        const char *refusal = attribute_refusal(attribute);
        if (refusal)
            return BAD_INPUT(r->error, launch->origin, "'%s' asks for %s (%.100s), which wsim does not model",
                             launch->name, refusal, attribute->name);
        if (!check_block(r, attribute, launch, ini_entry(section, "block")->origin))
            return false;
    }
    return check_clusters(r, launch);
}
