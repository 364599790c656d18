#ifndef BASE_SYSTEM_OUTPUT_H
#define BASE_SYSTEM_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

// A file that is written whole or not at all: it takes its name only when it is closed without error.
// The path "-" is standard output. One that leads to an input of the process is refused.
typedef struct {
    FILE *stream;
    const char *path;
    char *target, *draft; // NULL when the path is no ordinary file, and is written directly
} Output;

bool output_open(Output *output, const char *path, Error *error);
// In place of that: finds an unwritable place before a long run, and leaves no draft that killing the run
// would strand.
bool output_check(Output *output, const char *path, Error *error);
// Opens a checked output for writing.
bool output_resume(Output *output, Error *error);
bool output_close(Output *output, Error *error);
// Harmless on one that is closed, or all zero.
void output_abandon(Output *output);

// All of that, for a file that is one text, or one stretch of bytes.
bool output_text(const char *path, const char *text, Error *error);
bool output_bytes(const char *path, const void *bytes, size_t size, Error *error);

// Reports errno as the reason why `path` cannot be written.
void output_report(const char *path, Error *error);
#define CANNOT_WRITE(path, error) (output_report(path, error), false)

#endif
