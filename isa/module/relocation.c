#include "isa/module/relocation.h"

#include "base/bits.h"

#include <string.h>

// A pointer in a packed structure takes one relocation for each byte.
// NOLINTBEGIN(bugprone-macro-parentheses): texts that are joined take no brackets
#define BYTE_OF(first, prefix, shift, is_generic) \
    { (first) + (shift) / 8, prefix #shift, FIELD_DATA, 1, shift, is_generic }
// NOLINTEND(bugprone-macro-parentheses)
#define BYTES_OF(first, prefix, is_generic)                                             \
    BYTE_OF(first, prefix, 0, is_generic), BYTE_OF(first, prefix, 8, is_generic),       \
        BYTE_OF(first, prefix, 16, is_generic), BYTE_OF(first, prefix, 24, is_generic), \
        BYTE_OF(first, prefix, 32, is_generic), BYTE_OF(first, prefix, 40, is_generic), \
        BYTE_OF(first, prefix, 48, is_generic), BYTE_OF(first, prefix, 56, is_generic)

// Those of code for sm_70 and later, with the numbers and names that cuobjdump gives them.
static const RelocationKind KINDS[] = {
    {1, "R_CUDA_32", FIELD_DATA, 4, 0, false},
    {2, "R_CUDA_64", FIELD_DATA, 8, 0, false},
    {3, "R_CUDA_G32", FIELD_DATA, 4, 0, true},
    {4, "R_CUDA_G64", FIELD_DATA, 8, 0, true},
    {70, "R_CUDA_32_LO", FIELD_DATA, 4, 0, false},
    {71, "R_CUDA_32_HI", FIELD_DATA, 4, 32, false},
    {102, "R_CUDA_UNIFIED", FIELD_DATA, 8, 0, false},
    BYTES_OF(76, "R_CUDA_8_", false),
    BYTES_OF(84, "R_CUDA_G8_", true),
    BYTES_OF(104, "R_CUDA_UNIFIED_8_", false),
    {56, "R_CUDA_ABS32_LO_32", FIELD_IMMEDIATE, 4, 0, false},
    {57, "R_CUDA_ABS32_HI_32", FIELD_IMMEDIATE, 4, 32, false},
    {112, "R_CUDA_UNIFIED32_LO_32", FIELD_IMMEDIATE, 4, 0, false},
    {113, "R_CUDA_UNIFIED32_HI_32", FIELD_IMMEDIATE, 4, 32, false},
    // These point at a kernel, for a launch from another.
    {34, "R_CUDA_FUNC_DESC_32", FIELD_DATA, 4, 0, false},
    {35, "R_CUDA_FUNC_DESC_64", FIELD_DATA, 8, 0, false},
    {62, "R_CUDA_FUNC_DESC32_LO_32", FIELD_IMMEDIATE, 4, 0, false},
    {63, "R_CUDA_FUNC_DESC32_HI_32", FIELD_IMMEDIATE, 4, 32, false},
    // These are a call's target.
    {58, "R_CUDA_ABS47_34", FIELD_CALL, 0, 0, false},
    {75, "R_CUDA_ABS55_16_34", FIELD_CALL, 0, 0, false},
    {68, "R_CUDA_YIELD_OPCODE9_0", FIELD_NONE, 0, 0, false},
    {69, "R_CUDA_YIELD_CLEAR_PRED4_87", FIELD_NONE, 0, 0, false},
    {72, "R_CUDA_UNUSED_CLEAR32", FIELD_NONE, 0, 0, false},
    {73, "R_CUDA_UNUSED_CLEAR64", FIELD_NONE, 0, 0, false},
    {55, "R_CUDA_ABS32_32", FIELD_LINKERS, 0, 0, false},
    {59, "R_CUDA_ABS16_32", FIELD_LINKERS, 0, 0, false},
    {60, "R_CUDA_ABS24_32", FIELD_LINKERS, 0, 0, false},
    {64, "R_CUDA_CONST_FIELD19_40", FIELD_LINKERS, 0, 0, false},
    {66, "R_CUDA_CONST_FIELD21_38", FIELD_LINKERS, 0, 0, false},
    {74, "R_CUDA_ABS24_40", FIELD_LINKERS, 0, 0, false},
    {100, "R_CUDA_ABS20_44", FIELD_LINKERS, 0, 0, false},
    {114, "R_CUDA_ABS56_16_34", FIELD_LINKERS, 0, 0, false},
    {115, "R_CUDA_CONST_FIELD22_37", FIELD_LINKERS, 0, 0, false},
};

RelocationKind relocation_kind_named(const char *name) {
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        if (strcmp(KINDS[i].name, name) == 0)
            return KINDS[i];
    return (RelocationKind){.name = name, .field = FIELD_UNKNOWN};
}

RelocationKind relocation_kind_numbered(Arena *arena, int number) {
    for (int i = 0; i < COUNT_OF(KINDS); i++)
        if (KINDS[i].number == number)
            return KINDS[i];
    return relocation_kind_named(arena_printf(arena, "R_CUDA number %d", number));
}
