// Arithmetic in input files: + - * / % << >> and brackets, over variables and numbers as people
// write them (0x40, 400k, 1e6, 4 MiB).
#ifndef BASE_TEXT_EXPRESSION_H
#define BASE_TEXT_EXPRESSION_H

#include "base/text/ini.h"

#include <stdint.h>

typedef struct {
    const char *name;
    int64_t value;
    bool has_lost_remainder; // in a division that made that value
    bool is_real;            // then `real` stands in its place
    double real;
    bool is_read; // by an expression
} Variable;

typedef LIST(Variable) Variables;

typedef struct {
    int64_t least, most;
} Range;

// Evaluates `text`, which is all or part of `entry`'s value, in integers. `variables` may be NULL.
bool expression_evaluate(const char *text, const IniEntry *entry, const Variables *variables, Range range,
                         int64_t *value, Error *error);

// The same, for a section's key whose range an int holds. Leaves `*value` as it is when the key is absent.
bool expression_of_key(const IniSection *section, const char *key, const Variables *variables, Range range,
                       int *value, Error *error);

// In doubles, so that 1 / 4 is 0.25. The result is infinite or no number only where the text says inf or nan.
bool expression_real(const char *text, const IniEntry *entry, const Variables *variables, double *value,
                     Error *error);

// Defines the variable that the entry names. As in C, it is real if one of its numbers is.
bool expression_variable(const IniEntry *entry, const Variables *variables, Variable *variable, Error *error);

#endif
