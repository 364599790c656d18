// The types of buffers and arguments, and their values as people write them.
#include "front/workload/reader.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const ElementType TYPES[] = {
    {"i8", 1, ELEMENT_SIGNED},    {"u8", 1, ELEMENT_UNSIGNED},  {"i16", 2, ELEMENT_SIGNED},
    {"u16", 2, ELEMENT_UNSIGNED}, {"i32", 4, ELEMENT_SIGNED},   {"u32", 4, ELEMENT_UNSIGNED},
    {"i64", 8, ELEMENT_SIGNED},   {"u64", 8, ELEMENT_UNSIGNED}, {"f16", 2, ELEMENT_FLOAT},
    {"bf16", 2, ELEMENT_BFLOAT},  {"f32", 4, ELEMENT_FLOAT},    {"f64", 8, ELEMENT_FLOAT},
};

bool read_element_type(Reader *r, const char *name, Origin origin, const ElementType **type) {
    const char *names[COUNT_OF(TYPES) + 1] = {0};
    for (int i = 0; i < COUNT_OF(TYPES); i++)
        names[i] = TYPES[i].name;
    int choice = 0;
    bool known = ini_choose(name, names, "type", origin, &choice, r->error);
    *type = &TYPES[choice];
    return known;
}

bool read_real(Reader *r, const char *text, const IniEntry *entry, double *value) {
    return expression_real(text, entry, &r->variables, value, r->error);
}

// Rounding is what floats do; becoming infinite or zero is not.
bool check_float(Reader *r, double value, const IniEntry *entry, const ElementType *type) {
    uint64_t bits = element_from_real(type, fabs(value));
    bool overflows = isfinite(value) && bits == element_from_real(type, INFINITY);
    return (!overflows && (bits || value == 0)) ||
           BAD_INPUT(r->error, entry->origin, "%s: %g is too %s for %s", entry->key, value,
                     overflows ? "large" : "small", type->name);
}

Range element_range(const ElementType *type) {
    int64_t half = (int64_t)low_bits(8 * type->bytes - 1);
    return type->kind == ELEMENT_SIGNED ? (Range){-half - 1, half}
                                        : (Range){0, type->bytes == 8 ? INT64_MAX : 2 * half + 1};
}

// An expression is signed, so the top half of u64 can only be written out.
static bool is_huge_literal(const char *text, uint64_t *bits) {
    char *end;
    errno = 0;
    *bits = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    return !errno && !*end && *text != '-' && *bits > INT64_MAX;
}

bool read_element(Reader *r, const char *text, const IniEntry *entry, const ElementType *type,
                  uint64_t *bits) {
    if (element_is_float(type)) {
        double real;
        bool valid = read_real(r, text, entry, &real) && check_float(r, real, entry, type);
        *bits = element_from_real(type, real);
        return valid;
    }
    if (type->bytes == 8 && type->kind == ELEMENT_UNSIGNED && is_huge_literal(text, bits))
        return true;
    int64_t value = 0;
    bool valid = read_wide(r, text, entry, element_range(type), &value);
    *bits = (uint64_t)value;
    return valid;
}
