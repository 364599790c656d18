// Reading a cubin, with libelf. A library holds thousands, so each first gives only its functions' names.
#ifndef ISA_MODULE_CUBIN_H
#define ISA_MODULE_CUBIN_H

#include "isa/listing.h"

typedef enum { FILE_TEXT, FILE_CUBIN, FILE_RELOCATABLE_CUBIN, FILE_CONTAINER } CodeFormat;

// A container is an executable, a library, an object file or a fat binary.
CodeFormat code_format(const char *path);

// Makes a module that has only its functions, without their instructions. Messages start with `origin`.
bool cubin_list(Arena *arena, const char *path, Origin origin, Module **module, Error *error);
// Gives such a module the rest, unless it has that.
bool cubin_read(Arena *arena, Module *module, Error *error);

#endif
