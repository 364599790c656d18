// What the parts of the [kernel] reader share.
#ifndef FRONT_WORKLOAD_KERNEL_KERNEL_H
#define FRONT_WORKLOAD_KERNEL_KERNEL_H

#include "front/workload/reader.h"

// resources.c
bool read_resources(Reader *r, const IniSection *section, const Code *code, Launch *launch);

// signature.c
// Holds `args` against what the input tells of the kernel's parameters, and moves each to its place.
bool signature_check(Reader *r, const Function *kernel, const Program *program, Origin origin,
                     Parameters *parameters);

#endif
