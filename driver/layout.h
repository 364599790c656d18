// Which of a module's functions a kernel's program holds, and where.
//
// A code address is a byte offset in the program, which starts with its kernel. All kernels see one pointer
// to a function, so those that the module points at lie at the same offsets in every program: past its
// longest kernel, in the module's order. Those that are only called by name come last.
#ifndef DRIVER_LAYOUT_H
#define DRIVER_LAYOUT_H

#include "driver/code/input.h"

typedef struct {
    Function *function;
    int start; // the index of its first instruction
} Placed;

typedef LIST(Placed) Places;

typedef struct {
    const Module *module;
    Function *kernel; // or NULL
    Places pointed;   // whether or not this program holds them
    Places held;      // in the order of their places
} Layout;

// Only the places that all its kernels share.
void layout_of_module(Arena *arena, const Module *module, Layout *layout);
// The kernel has a module. All that it can reach is disassembled.
bool layout_make(CodeInput *input, Function *kernel, Layout *layout);

// Of the function of that name; NULL if it has no place, and then `*function` says whether it exists.
const Placed *layout_find(const Layout *layout, const char *name, const Function **function);

#endif
