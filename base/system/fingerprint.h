// SHA-256 sums, as text.
#ifndef BASE_SYSTEM_FINGERPRINT_H
#define BASE_SYSTEM_FINGERPRINT_H

#include <nettle/sha2.h>

typedef struct {
    char text[2 * SHA256_DIGEST_SIZE + 1];
} Fingerprint;

typedef struct sha256_ctx Sum;

Fingerprint fingerprint_finish(Sum *sum);
Fingerprint fingerprint_bytes(const void *bytes, size_t size);
// "" for a file that cannot be read.
Fingerprint fingerprint_file(const char *path);

#endif
