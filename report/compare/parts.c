#include "report/compare/parts.h"

#include "base/text/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *side_value(const Comparison *c, Side side, const char *key) {
    json_t *value = json_object_get(c->roots[side], key);
    return json_is_null(value) ? NULL : value;
}

json_t *object_at(json_t *parent, const char *key) {
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

Change *change_named(Arena *arena, Changes *changes, json_t *places, const char *name) {
    if (!json_object_get(places, name)) {
        json_object_set_new(places, name, json_integer(changes->count));
        *APPEND(arena, *changes) = (Change){.name = name, .values = {NAN, NAN}};
    }
    return &changes->items[json_integer_value(json_object_get(places, name))];
}

// `selected` counts issues, and is no wait.
void change_explain(Change *change, json_t *before, json_t *after) {
    const char *reason;
    json_t *value;
    json_object_foreach(before, reason, value) {
        double moved = json_number_at(after, reason) - json_number_at(before, reason);
        if (fabs(moved) > fabs(change->reason_change) && strcmp(reason, "selected") != 0) {
            change->reason = reason;
            change->reason_change = moved;
        }
    }
}

static int by_difference(const void *a, const void *b) {
    const Change *first = a, *second = b;
    double own = fabs(difference(first)), other = fabs(difference(second));
    if (isnan(own) != isnan(other)) // what only one side has comes first
        return isnan(own) ? -1 : 1;
    if (own != other && !isnan(own))
        return own > other ? -1 : 1;
    if (first->pc != second->pc)
        return first->pc < second->pc ? -1 : 1;
    int order = first->code ? strcmp(first->code, second->code) : 0;
    return order ? order : strcmp(first->name, second->name);
}

void sort_by_difference(Changes *changes) {
    if (changes->items)
        qsort(changes->items, (size_t)changes->count, sizeof(Change), by_difference);
}
