// Errors and warnings, on standard error.
#include "cli/cli.h"

#include <stdarg.h>

int usage_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("wsim: ", stderr);
    vfprintf(stderr, format, values);
    fputs("; see wsim --help\n", stderr);
    va_end(values);
    return STATUS_BAD_INPUT;
}

int print_error(const Error *error) {
    fprintf(stderr, "%s\n", error->text);
    return (int)error->status;
}

void print_warnings(const Wsim *sim) {
    for (int i = 0; wsim_warning(sim, i); i++)
        fprintf(stderr, "%s\n", wsim_warning(sim, i));
}

void print_idle_keys(const KeyTally *tally) {
    EACH(key, tally->keys)
        if (key->warning)
            fprintf(stderr, "%s\n", key->warning);
}
