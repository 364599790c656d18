// NVIDIA's compiler, assembler and linker. Each leaves a cubin, whose path is absolute.
#ifndef DRIVER_CODE_TOOLS_H
#define DRIVER_CODE_TOOLS_H

#include "base/arena.h"

// What to tell a user who lacks a tool.
extern const char TOOLS_REMEDY[];

typedef struct {
    const char *path;
    const char *flags; // for nvcc; its paths count from the source's folder
    int architecture;  // of the GPU
    Origin named_at;
    const char *cache; // a folder for what the tools make of it, or NULL
    const char *alias; // what messages call it, if not by its path
} CodeFile;

bool code_file_is_source(const char *path);
bool code_file_whole_path(Arena *arena, const CodeFile *file, const char **whole, Error *error);

// Gives a source a plain name, which no shell misreads.
bool code_file_stand_in(Arena *arena, const char *source, const char *stand_in, Error *error);
// For nvcc. It asks for all that the chip has, which on sm_90 includes WGMMA.
const char *arch_flag(Arena *arena, int architecture);
// Of a .cu or .ptx file.
bool code_file_compile(Arena *arena, const CodeFile *file, const char *cubin, Error *error);

// PTX from a binary, as the driver would on loading it. `options` are those that the binary notes for ptxas.
bool assemble_ptx(Arena *arena, const char *ptx, const char *options, const char *target, const char *cubin,
                  const CodeFile *file, Error *error);

// The relocatable cubins lie beside the one that they are to make, under plain names. `target` is such as
// "sm_90a".
bool link_cubins(Arena *arena, const TextList *parts, const char *target, const char *cubin, Origin named_at,
                 Error *error);

#endif
