// The attributes in a cubin's .nv.info sections: what a function needs of the driver.
#ifndef ISA_MODULE_ATTRIBUTE_H
#define ISA_MODULE_ATTRIBUTE_H

#include "base/arena.h"

#include <stdint.h>

// In the cubin, each has a byte for its format, one for its number, and two for a value or for the length of
// the words that follow. Only the first three of those matter.
enum {
    ATTRIBUTE_HEAD_BYTES = 4,
    ATTRIBUTE_WORDS = 3,
    ATTRIBUTE_BYTES = ATTRIBUTE_HEAD_BYTES + 4 * ATTRIBUTE_WORDS
};
enum { ATTRIBUTE_HAS_WORDS = 4 }; // a format

typedef enum {
    ATTRIBUTE_UNKNOWN = -1,
#define HONOURED(number, name, text) ATTRIBUTE_##name = (number),
#define HARMLESS(number, name, text)
#define REFUSED(number, name, text)
#include "isa/module/attributes.def"
} AttributeNumber;

// The places in `value` of a parameter's attribute.
enum { PARAMETER_ORDINAL, PARAMETER_OFFSET, PARAMETER_SIZE };

typedef struct {
    AttributeNumber number; // both kinds of KPARAM_INFO have the first one's
    const char *name;       // with its EIATTR_
    const char *function;   // NULL for the whole module
    uint32_t value[ATTRIBUTE_WORDS];
} Attribute;

// Each has no values yet.
Attribute attribute_named(const char *name);
Attribute attribute_numbered(Arena *arena, int number);

// Those of the module's own .nv.info name their function by its symbol's number, in their first word.
bool attribute_names_function(const Attribute *attribute);
// Takes the values from the attribute's bytes, padded with zeros.
void attribute_read_values(Attribute *attribute, const uint8_t bytes[ATTRIBUTE_BYTES]);

// What it asks for that wsim lacks, or NULL.
const char *attribute_refusal(const Attribute *attribute);

#endif
