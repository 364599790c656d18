#include "base/system/fingerprint.h"

#include <nettle/base16.h>
#include <stdio.h>

enum { CHUNK_BYTES = 1 << 16 };

Fingerprint fingerprint_finish(Sum *sum) {
    uint8_t digest[SHA256_DIGEST_SIZE];
    Fingerprint print = {0};
    sha256_digest(sum, sizeof digest, digest);
    base16_encode_update(print.text, sizeof digest, digest);
    return print;
}

Fingerprint fingerprint_bytes(const void *bytes, size_t size) {
    Sum sum;
    sha256_init(&sum);
    sha256_update(&sum, size, bytes);
    return fingerprint_finish(&sum);
}

Fingerprint fingerprint_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return (Fingerprint){0};
    Sum sum;
    sha256_init(&sum);
    uint8_t chunk[CHUNK_BYTES];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        sha256_update(&sum, size, chunk);
    fclose(file);
    return fingerprint_finish(&sum);
}
