// SHA-256 sums by which a sweep knows a run that it has made, and a file that it has written.
#ifndef CLI_SWEEP_FINGERPRINT_H
#define CLI_SWEEP_FINGERPRINT_H

#include "front/result.h"

#include <nettle/sha2.h>

typedef struct {
    char text[2 * SHA256_DIGEST_SIZE + 1];
} Fingerprint;

Fingerprint fingerprint_bytes(const void *bytes, size_t size);
// "" for a file that cannot be read.
Fingerprint fingerprint_file(const char *path);
// Of all that decides a loaded simulation's result. `policy` is of a loaded policy's file, or "".
Fingerprint fingerprint_simulation(const Fingerprint *program, const Fingerprint *policy,
                                   const Result *loaded);

#endif
