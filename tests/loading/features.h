// What the tests of loading share: the listings that build.sh packed, and the values of sources/features.cu.
#ifndef TESTS_LOADING_FEATURES_H
#define TESTS_LOADING_FEATURES_H

#include "tests/support/simulate.h"

enum { FORM_COUNT = 2, THREADS = 64 };

// The path of a listing, from cuobjdump for form 0 and from nvdisasm for form 1.
const char *packed_listing(const char *name, int form);

// A workload of one block of THREADS, whose first argument is the i32 buffer 'out'. Its kernel is called k.
const char *one_block(const char *code, const char *function);
// `settings` apply to that workload.
const int *values_of(const char *code, const char *function, const char *settings);

// Both run every kernel of their source from `code`, and check each thread's value.
void assert_features_work(const char *code, const char *settings);
void assert_debug_build_works(const char *code, const char *settings);

#endif
