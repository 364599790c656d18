// A kernel's printf. Its arguments lie one after another in memory, each aligned to its size, and the host's
// printf gives each its form.
#include "driver/calls.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_LIMIT = 16 << 10, SPECIFIER_SIZE = 64, WIDTH_LIMIT = 1 << 16 };

typedef struct {
    const Call *call;
    int lane, count;
    uint64_t next; // argument
    bool is_bad;
} Arguments;

void printed_add(Printed *printed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (printed->length + length >= printed->capacity) {
        printed->capacity = 2 * (printed->length + length) + 1;
        printed->bytes = resized(printed->bytes, printed->capacity);
    }
    va_start(values, format);
    vsnprintf(printed->bytes + printed->length, length + 1, format, values);
    va_end(values);
    printed->length += length;
}

bool call_read_text(const Call *call, int lane, uint64_t address, char *text, size_t size) {
    size_t length = 0;
    bool is_there = true;
    while (length + 1 < size && (is_there = call_read(call, lane, address + length, 1, text + length)) &&
           text[length])
        length++;
    text[length] = '\0';
    return is_there;
}

static uint64_t take(Arguments *arguments, size_t size) {
    uint64_t value = 0, address = (arguments->next + size - 1) / size * size;
    arguments->is_bad |= !call_read(arguments->call, arguments->lane, address, size, &value);
    arguments->next = address + size;
    arguments->count++;
    return value;
}

// Adds a width or a precision to the specifier, and moves past it.
static void take_number(const char **at, Arguments *arguments, char specifier[SPECIFIER_SIZE]) {
    char *end = (char *)*at + 1;
    long number = **at == '*' ? (int32_t)take(arguments, 4) : strtol(*at, &end, 10);
    size_t length = strlen(specifier);
    if (end > *at && number < 0 && specifier[length - 1] == '.')
        specifier[length - 1] = '\0';
    else if (end > *at)
        snprintf(specifier + length, SPECIFIER_SIZE - length, "%ld",
                 MAX(MIN(number, WIDTH_LIMIT), -WIDTH_LIMIT));
    *at = end;
}

static void print_text(Arguments *arguments, const char *specifier, Printed *printed) {
    char text[TEXT_LIMIT] = "(null)";
    uint64_t address = take(arguments, 8);
    if (address)
        arguments->is_bad |= !call_read_text(arguments->call, arguments->lane, address, text, sizeof text);
    printed_add(printed, specifier, text);
}

// `at` is past a '%'. Returns where the format goes on.
static const char *print_argument(const char *at, Arguments *arguments, Printed *printed) {
    const char *start = at - 1;
    char specifier[SPECIFIER_SIZE];
    int flags = (int)strspn(at, "#0 +-");
    snprintf(specifier, sizeof specifier, "%%%.*s", MIN(flags, 8), at);
    at += flags;
    take_number(&at, arguments, specifier);
    if (*at == '.') {
        at++;
        snprintf(specifier + strlen(specifier), 2, ".");
        take_number(&at, arguments, specifier);
    }
    int halves = (int)MIN(strspn(at, "h"), 2), longs = halves ? 0 : (int)strspn(at, "lzjt");
    char kind = at[halves + longs];
    bool is_integer = kind && strchr("diouxX", kind);
    size_t length = strlen(specifier);
    snprintf(specifier + length, sizeof specifier - length, "%.*s%c", is_integer ? (longs ? 2 : halves) : 0,
             longs ? "ll" : "hh", kind);
    if (is_integer && longs) {
        printed_add(printed, specifier, (unsigned long long)take(arguments, 8));
    } else if (is_integer || kind == 'c') {
        printed_add(printed, specifier, (unsigned)take(arguments, 4));
    } else if (kind && strchr("eEfFgGaA", kind)) {
        double value;
        memcpy(&value, &(uint64_t){take(arguments, 8)}, sizeof value);
        printed_add(printed, specifier, value);
    } else if (kind == 'p') {
        printed_add(printed, specifier,
                    (void *)(uintptr_t)take(arguments, 8)); // NOLINT(performance-no-int-to-ptr)
    } else if (kind == 's') {
        print_text(arguments, specifier, printed);
    } else {
        printed_add(printed, "%.*s", kind == '%' ? 1 : (int)(at - start) + halves + longs + 1, start);
    }
    return at + halves + longs + (kind != '\0');
}

int call_printf(const Call *call, int lane, uint64_t format, uint64_t arguments, Printed *printed) {
    char text[TEXT_LIMIT];
    if (!format)
        return -1;
    Arguments left = {.call = call, .lane = lane, .next = arguments};
    left.is_bad = !call_read_text(call, lane, format, text, sizeof text);
    for (const char *at = text; *at && !left.is_bad;) {
        int plain = (int)strcspn(at, "%");
        printed_add(printed, "%.*s", plain, at);
        at = at[plain] ? print_argument(at + plain + 1, &left, printed) : at + plain;
    }
    return left.is_bad ? -2 : left.count;
}
