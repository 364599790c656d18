// The places in a cubin that take a symbol's address when it is loaded.
#ifndef ISA_MODULE_RELOCATION_H
#define ISA_MODULE_RELOCATION_H

#include "base/arena.h"

#include <stdint.h>

typedef enum {
    FIELD_DATA,      // `bytes` bytes of a section
    FIELD_IMMEDIATE, // an instruction's 32-bit operand
    FIELD_CALL,      // the target of an absolute call
    FIELD_NONE,      // a hint to the driver; the code is whole without it
    FIELD_LINKERS,   // only unlinked code has it, and the device linker fills it
    FIELD_UNKNOWN,
} Field;

typedef struct {
    int number;
    const char *name;
    Field field;
    int bytes;
    int shift;       // the field takes the address from this bit on
    bool is_generic; // else a __constant__ variable's address is its offset in the bank
} RelocationKind;

enum { BY_NAME = -1 };

typedef struct {
    uint64_t offset;
    RelocationKind kind;
    const char *symbol;
    int variable;      // the symbol's place among the module's, where two may share a name; or BY_NAME
    const char *label; // a place in the function `symbol`, or NULL
    int64_t addend;
    Origin origin;
} Relocation;

// `name` starts with R_CUDA_.
RelocationKind relocation_kind_named(const char *name);
RelocationKind relocation_kind_numbered(Arena *arena, int number);

#endif
