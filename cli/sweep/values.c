// An axis's values: a list as in a line of CSV, whose items may be ranges FIRST..LAST[:STEP or :xFACTOR].
#include "cli/sweep/sweep.h"

#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Lets 0.1..0.3:0.1 reach its end, although 0.1 has no exact binary form.
#define ROUNDING 1e-9L

typedef struct {
    Arena *arena;
    TextList items;
} Items;

static void take_item(void *text, size_t length, void *context) {
    Items *list = context;
    *APPEND(list->arena, list->items) = length ? arena_copy(list->arena, text, length) : "";
}

// A long double holds every 64-bit integer exactly.
static bool read_figure(const char *text, long double *value, bool *is_whole) {
    IniEntry entry = {"", text, {0}, NULL};
    Error ignored;
    int64_t whole = 0;
    double real = 0;
    bool fits = expression_evaluate(text, &entry, NULL, (Range){INT64_MIN, INT64_MAX}, &whole, &ignored);
    *is_whole &= fits;
    bool is_read = fits || (expression_real(text, &entry, NULL, &real, &ignored) && isfinite(real));
    *value = fits ? (long double)whole : real;
    return is_read;
}

double value_number(const char *value) {
    long double number;
    bool is_whole = true;
    return read_figure(value, &number, &is_whole) ? (double)number : NAN;
}

static char *cut(char *text, const char *separator) {
    char *at = strstr(text, separator);
    if (!at)
        return NULL;
    *at = '\0';
    return text_trim(at + strlen(separator));
}

static bool add_range(Arena *arena, const char *item, Origin origin, TextList *values, Error *error) {
    char *first_text = arena_printf(arena, "%s", item), *last_text = cut(first_text, "..");
    const char *step_text = last_text ? cut(last_text, ":") : NULL;
    bool multiplies = step_text && (*step_text == 'x' || *step_text == '*'), is_whole = true;
    long double first, last, step = 1;
    if (!last_text || *last_text == '.' || !read_figure(text_trim(first_text), &first, &is_whole) ||
        !read_figure(text_trim(last_text), &last, &is_whole) ||
        (step_text && !read_figure(step_text + multiplies, &step, &is_whole)))
        return BAD_INPUT(error, origin, "'%.200s' is no range such as 1..8, 0..1:0.25 or 1k..64k:x2", item);
    if (last < first)
        return BAD_INPUT(error, origin, "'%.200s' goes down; put the lesser end first", item);
    if (multiplies ? step <= 1 || first <= 0 : step <= 0)
        return BAD_INPUT(error, origin, "'%.200s' never reaches its end; %s", item,
                         multiplies ? "start above 0, with a factor above 1" : "give a step above 0");
    long double steps = multiplies ? logl(last / first) / logl(step) : (last - first) / step;
    if (values->count + steps >= RUN_LIMIT)
        return BAD_INPUT(error, origin, "a sweep makes at most %d runs; take a larger step", RUN_LIMIT);
    for (int i = 0; i <= (int)(steps + ROUNDING); i++) {
        long double value = multiplies ? first * powl(step, i) : first + step * i;
        if (!is_whole)
            *APPEND(arena, *values) =
                arena_printf(arena, "%.12Lg", !multiplies && fabsl(value) < step * ROUNDING ? 0 : value);
        else if (value < last + 0.5L)
            *APPEND(arena, *values) = arena_printf(arena, "%lld", llroundl(value));
    }
    return true;
}

// A path such as ../step.sass is none.
static bool is_range(const char *item) {
    return strstr(item, "..") && !strstr(item, "../");
}

bool values_read(Arena *arena, const char *list, bool has_ranges, Origin origin, TextList *values,
                 Error *error) {
    Items read = {.arena = arena};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool is_read = csv_parse(&parser, list, strlen(list), take_item, NULL, &read) == strlen(list) &&
                   csv_fini(&parser, take_item, NULL, &read) == 0;
    csv_free(&parser);
    if (!is_read)
        return BAD_INPUT(error, origin, "double quotes go around a whole value, as in \"1, 2\",\"3, 4\"");
    if (!read.items.count)
        return BAD_INPUT(error, origin, "the values are missing; write a list such as 1,2,4 or 1..8");
    EACH(item, read.items) {
        if (!**item)
            return BAD_INPUT(error, origin, "a value is empty; remove the spare comma");
        if (!has_ranges || !is_range(*item))
            *APPEND(arena, *values) = *item;
        else if (!add_range(arena, *item, origin, values, error))
            return false;
    }
    return true;
}
