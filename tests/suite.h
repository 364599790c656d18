// Each file of tests ends with TEST_GROUP(name, test, ...), which adds it to the run.
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include "base/bits.h"

#include <check.h>
#include <stdio.h>

void suite_register(const char *name, const TTest *const *tests, int count);

// CK_RUN_CASE=name runs one group.
#define TEST_GROUP(name, ...)                                        \
    __attribute__((constructor)) static void register_##name(void) { \
        const TTest *tests[] = {__VA_ARGS__};                        \
        suite_register(#name, tests, COUNT_OF(tests));               \
    }

// For a group that needs what the README's two commands do not install. `is_there` is a function.
#define OPTIONAL_TEST_GROUP(name, is_there, what, ...)                     \
    __attribute__((constructor)) static void register_##name(void) {       \
        const TTest *tests[] = {__VA_ARGS__};                              \
        if (is_there())                                                    \
            suite_register(#name, tests, COUNT_OF(tests));                 \
        else                                                               \
            puts("The group '" #name "' is left out: it needs " what "."); \
    }

// Fails, showing both, unless `text` holds `part`.
#define assert_contains(text, part) suite_find(text, part, __FILE__, __LINE__)
void suite_find(const char *text, const char *part, const char *file, int line);

#endif
