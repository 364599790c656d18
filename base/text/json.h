// Reading and writing JSON, and the numbers and texts in it.
#ifndef BASE_TEXT_JSON_H
#define BASE_TEXT_JSON_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

// For json_dumpf.
#define JSON_DIGITS JSON_REAL_PRECISION(15)

// `whose` is for a message, as in "a record's". `*root` is NULL after a failure; the caller releases any
// other.
bool json_read(const char *path, const char *whose, json_t **root, Error *error);
void json_print(const json_t *root, FILE *out);

// These give null for what JSON cannot hold: NaN, and a path whose bytes are not UTF-8.
json_t *json_figure(double value);
json_t *json_text(const char *value);

// NaN and NULL where the object has no such value under `key`.
double json_number_at(const json_t *object, const char *key);
const char *json_text_at(const json_t *object, const char *key);
// Of an object's numbers.
double json_sum(json_t *object);

#endif
