// What the parts of the [kernel] reader share. Together they do the work of the driver's loader.
#ifndef SIM_INPUT_KERNEL_KERNEL_H
#define SIM_INPUT_KERNEL_KERNEL_H

#include "sim/input/reader.h"

// link.c
// Decodes the kernel and the functions that it calls, and gives the code its module's constant banks.
bool link_kernel(Reader *r, CodeInput *input, Function *kernel, Origin origin, Code *code);

// resources.c
bool read_resources(Reader *r, const IniSection *section, const Code *code, Launch *launch);

// attributes.c
bool check_attributes(Reader *r, const IniSection *section, const Launch *launch);

// bank.c
// The generic address of a bank of __constant__ variables, which is the same for all its kernels.
bool map_constants(Reader *r, ConstantBank bank, Origin origin, uint64_t *address);
// Whether the code asks where the system's part of shared memory lies.
bool reads_reserved_shared(const Program *program);

// symbol.c
// Gives a variable a buffer of its name in global memory, unless it has one.
bool symbol_place(Reader *r, Symbol *symbol, Origin origin);
// Gives a section of data all its bytes, unless it is of variables without first values.
bool section_complete(Reader *r, Section *section, Origin origin);

// signature.c
// Holds `args` against what the input tells of the kernel's parameters, and moves each to its place.
bool signature_check(Reader *r, const Function *kernel, const Program *program, Origin origin,
                     Parameters *parameters);

#endif
