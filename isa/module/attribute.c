#include "isa/module/attribute.h"

#include "base/bits.h"

#include <string.h>

enum { SECOND_PARAMETER_SIZE_MASK = 0xffff, FIRST_PARAMETER_SIZE_SHIFT = 18 };

typedef struct {
    int number;
    const char *name, *refusal;
} Row;

static const Row ROWS[] = {
#define HONOURED(number, name, text) {number, "EIATTR_" #name, NULL},
#define HARMLESS(number, name, text) {number, "EIATTR_" #name, NULL},
#define REFUSED(number, name, text) {number, "EIATTR_" #name, text},
#include "isa/module/attributes.def"
};

static const Row *row_named(const char *name) {
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        if (strcmp(ROWS[i].name, name) == 0)
            return &ROWS[i];
    return NULL;
}

Attribute attribute_named(const char *name) {
    const Row *row = row_named(name);
    int number = row ? row->number : ATTRIBUTE_UNKNOWN;
    return (Attribute){.number = number == ATTRIBUTE_KPARAM_INFO_V2 ? ATTRIBUTE_KPARAM_INFO : number,
                       .name = name};
}

Attribute attribute_numbered(Arena *arena, int number) {
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        if (ROWS[i].number == number)
            return attribute_named(ROWS[i].name);
    return attribute_named(arena_printf(arena, "EIATTR number %d", number));
}

bool attribute_names_function(const Attribute *attribute) {
    return attribute->number == ATTRIBUTE_REGCOUNT || attribute->number == ATTRIBUTE_FRAME_SIZE ||
           attribute->number == ATTRIBUTE_MIN_STACK_SIZE;
}

void attribute_read_values(Attribute *attribute, const uint8_t bytes[ATTRIBUTE_BYTES]) {
    uint32_t words[ATTRIBUTE_WORDS], *value = attribute->value;
    memcpy(words, bytes + ATTRIBUTE_HEAD_BYTES, sizeof words);
    if (bytes[0] != ATTRIBUTE_HAS_WORDS) {
        value[0] = (uint32_t)(bytes[2] | bytes[3] << 8);
    } else if (attribute->number == ATTRIBUTE_KPARAM_INFO) {
        value[PARAMETER_ORDINAL] = words[1] & UINT16_MAX;
        value[PARAMETER_OFFSET] = words[1] >> 16;
        value[PARAMETER_SIZE] = bytes[1] == ATTRIBUTE_KPARAM_INFO_V2 ? words[2] & SECOND_PARAMETER_SIZE_MASK
                                                                     : words[2] >> FIRST_PARAMETER_SIZE_SHIFT;
    } else if (attribute->number == ATTRIBUTE_PARAM_CBANK) {
        value[0] = words[1] & UINT16_MAX;
    } else if (attribute_names_function(attribute)) {
        value[0] = words[1];
    } else {
        memcpy(value, words, sizeof words);
    }
}

const char *attribute_refusal(const Attribute *attribute) {
    const Row *row = row_named(attribute->name);
    return row ? row->refusal : "something newer than CUDA 13.2";
}
