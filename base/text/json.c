#include "base/text/json.h"

#include "base/bits.h"
#include "base/text/file.h"
#include "base/text/text.h"

#include <math.h>

bool json_read(const char *path, const char *whose, json_t **root, Error *error) {
    Arena arena = {0};
    char *text;
    json_error_t cause;
    *root = NULL;
    if (text_read(&arena, path, (Origin){0}, &text, error) &&
        !(*root = json_loads(text, JSON_REJECT_DUPLICATES, &cause)))
        error_set(error, STATUS_BAD_INPUT, (Origin){path, MAX(cause.line, 0)}, "this is not %s JSON: %s",
                  whose, cause.text);
    arena_free(&arena);
    return *root;
}

void json_print(const json_t *root, FILE *out) {
    json_dumpf(root, out, JSON_INDENT(1) | JSON_DIGITS);
    fputc('\n', out);
}

json_t *json_figure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_text(const char *value) {
    return text_is_utf8(value) ? json_string(value) : json_null();
}

double json_number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double json_sum(json_t *object) {
    double sum = 0;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
        sum += json_number_value(value);
    return sum;
}
