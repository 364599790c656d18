// A `fill` key: the first contents of a buffer or a variable.
#include "base/system/input.h"
#include "base/system/path.h"
#include "base/text/text.h"
#include "front/workload/reader.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef enum { WORD_ZERO, WORD_CONST, WORD_LIST, WORD_IOTA, WORD_RING, WORD_RANDOM, WORD_FILE } FillWord;
static const char *const FILL_WORDS[] = {"zero", "const", "list", "iota", "ring", "random", "file", NULL};
static const struct {
    int least, most;
    const char *form;
} FILL_FORMS[] = {{0, 0, "zero"},
                  {1, 1, "const VALUE"},
                  {1, INT32_MAX, "list VALUE..."},
                  {0, 1, "iota [STEP]"},
                  {1, 1, "ring STEP"},
                  {1, 2, "random SEED [BOUND]"},
                  {1, INT32_MAX, "file PATH"}};

#define FILE_LIMIT ((int64_t)4 << 30)

static bool read_values(Reader *r, const TextList *values, const IniEntry *entry, Fill *fill) {
    size_t size = (size_t)fill->type->bytes;
    uint8_t *bytes = arena_alloc(r->arena, (size_t)values->count, size);
    fill->kind = FILL_REPEAT;
    fill->pattern = bytes;
    fill->pattern_bytes = (size_t)values->count * size;
    for (int i = 0; i < values->count; i++) {
        uint64_t bits;
        if (!read_element(r, values->items[i], entry, fill->type, &bits))
            return false;
        memcpy(bytes + (size_t)i * size, &bits, size);
    }
    return true;
}

static bool read_file(Reader *r, const char *name, const IniEntry *entry, Fill *fill) {
    const char *path = path_beside(r->arena, r->workload->file, name);
    int64_t size = (int64_t)fill->count * fill->type->bytes;
    struct stat status;
    if (stat(path, &status) != 0)
        return BAD_INPUT(r->error, entry->origin, "cannot read '%s': %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size != size || size > FILE_LIMIT)
        return BAD_INPUT(r->error, entry->origin,
                         "'%s' must be a file of the buffer's %" PRId64
                         " bytes, at most 4 GiB, and has %" PRId64,
                         path, size, (int64_t)status.st_size);
    uint8_t *bytes = NEW(r->arena, uint8_t, size);
    FILE *file = input_open(path);
    bool whole = file && fread(bytes, 1, (size_t)size, file) == (size_t)size;
    if (!whole)
        error_set(r->error, STATUS_BAD_INPUT, entry->origin, "cannot read '%s': %s", path, strerror(errno));
    if (file)
        fclose(file);
    fill->kind = FILL_REPEAT;
    fill->pattern = bytes;
    fill->pattern_bytes = (uint64_t)size;
    *APPEND(r->arena, r->files) = (FileContents){bytes, (uint64_t)size};
    return whole;
}

// An unsigned iota counts round, as C does, so only its step must fit.
static bool check_last_element(Reader *r, const IniEntry *entry, const Fill *fill) {
    int64_t last = (int64_t)fill->count - 1;
    if (element_is_float(fill->type))
        return check_float(r, (double)last * (fill->kind == FILL_IOTA ? fill->real_step : 1), entry,
                           fill->type);
    Range range = element_range(fill->type);
    last = fill->kind == FILL_IOTA && !range.least ? MIN(last, 1) : last;
    long double furthest = (long double)last * (long double)(fill->kind == FILL_IOTA ? fill->step : 1);
    return (furthest >= (long double)range.least && furthest <= (long double)range.most) ||
           BAD_INPUT(r->error, entry->origin,
                     "fill: its elements reach %.0Lf, and %s holds %" PRId64 " to %" PRId64
                     "; 'list' repeats its values",
                     furthest, fill->type->name, range.least, range.most);
}

static bool read_step(Reader *r, const char *text, const IniEntry *entry, Fill *fill) {
    bool valid = fill->kind == FILL_IOTA && element_is_float(fill->type)
                     ? read_real(r, text, entry, &fill->real_step)
                     : read_wide(r, text, entry, (Range){INT64_MIN, INT64_MAX}, &fill->step);
    int64_t count = (int64_t)fill->count;
    if (fill->kind == FILL_RING)
        fill->step = (fill->step % count + count) % count;
    return valid && check_last_element(r, entry, fill);
}

static bool read_random(Reader *r, const TextList *words, const IniEntry *entry, Fill *fill) {
    int64_t seed = 0, bound = 0;
    if (words->count > 1 && element_is_float(fill->type))
        return BAD_INPUT(r->error, entry->origin, "random floats lie in [0, 1) and take no bound");
    bool valid = read_wide(r, words->items[0], entry, (Range){0, UINT32_MAX}, &seed) &&
                 (words->count == 1 || read_wide(r, words->items[1], entry, (Range){1, INT64_MAX}, &bound));
    fill->kind = FILL_RANDOM;
    fill->seed = (uint64_t)seed;
    fill->bound = (uint64_t)bound;
    return valid;
}

// Between two digits.
static bool has_tight_comma(const char *text) {
    for (const char *at = text; (at = strchr(at, ',')); at++)
        if (at > text && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[1]))
            return true;
    return false;
}

bool read_fill(Reader *r, const IniEntry *entry, Fill *fill) {
    size_t length = strcspn(entry->value, " \t");
    const char *rest = entry->value + length + strspn(entry->value + length, " \t");
    int word;
    if (!ini_choose(arena_copy(r->arena, entry->value, length), FILL_WORDS, "fill", entry->origin, &word,
                    r->error))
        return false;
    TextList words = text_words(r->arena, rest,
                                word == WORD_LIST            ? " \t,"
                                : FILL_FORMS[word].most == 1 ? ""
                                                             : " \t");
    if (words.count < FILL_FORMS[word].least || words.count > FILL_FORMS[word].most)
        return BAD_INPUT(r->error, entry->origin, "write 'fill = %s', with brackets round any arithmetic",
                         FILL_FORMS[word].form);
    if (word == WORD_LIST && has_tight_comma(rest) &&
        (words.count != text_split(r->arena, rest, ",").count || text_looks_grouped(rest)))
        warn(&r->loader, entry->origin,
             "this list has %d values: its commas divide them too, and mark neither decimals nor thousands",
             words.count);
    switch (word) {
    case WORD_CONST:
    case WORD_LIST: return read_values(r, &words, entry, fill);
    case WORD_IOTA:
    case WORD_RING:
        fill->kind = word == WORD_IOTA ? FILL_IOTA : FILL_RING;
        return read_step(r, words.count ? words.items[0] : "1", entry, fill);
    case WORD_RANDOM: return read_random(r, &words, entry, fill);
    case WORD_FILE: return read_file(r, rest, entry, fill);
    default: return true;
    }
}
