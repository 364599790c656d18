#include "base/text/lines.h"

#include "base/system/input.h"
#include "base/text/text.h"

#include <errno.h>
#include <limits.h>
#include <lzma.h>
#include <string.h>

enum { LINE_LIMIT = 1 << 16, PACKED_BYTES = 1 << 16 };

typedef struct Unpacker {
    FILE *file;
    lzma_stream stream;
    lzma_ret status;
    uint8_t packed[PACKED_BYTES];
} Unpacker;

static ssize_t unpack(void *cookie, char *text, size_t size) {
    Unpacker *u = cookie;
    u->stream.next_out = (uint8_t *)text;
    u->stream.avail_out = size;
    while (u->status == LZMA_OK && u->stream.avail_out == size) {
        if (!u->stream.avail_in) {
            u->stream.next_in = u->packed;
            u->stream.avail_in = fread(u->packed, 1, sizeof u->packed, u->file);
        }
        u->status = lzma_code(&u->stream, u->stream.avail_in ? LZMA_RUN : LZMA_FINISH);
    }
    size -= u->stream.avail_out;
    return size || u->status == LZMA_STREAM_END ? (ssize_t)size : -1;
}

bool lines_open(Arena *arena, const char *path, Origin named_at, Lines *lines, Error *error) {
    *lines = (Lines){.stream = input_open(path), .origin = {path, 0}, .line = NEW(arena, char, LINE_LIMIT)};
    if (lines->stream && text_ends_with(path, ".xz")) {
        Unpacker *u = lines->unpacker = NEW(arena, Unpacker, 1);
        u->file = lines->stream;
        u->status = lzma_stream_decoder(&u->stream, UINT64_MAX, LZMA_CONCATENATED);
        lines->stream = fopencookie(u, "r", (cookie_io_functions_t){.read = unpack});
    }
    return lines->stream || BAD_INPUT(error, named_at, "cannot open '%s': %s", path, strerror(errno));
}

void lines_close(Lines *lines) {
    if (lines->stream)
        fclose(lines->stream);
    if (lines->unpacker) {
        lzma_end(&lines->unpacker->stream);
        fclose(lines->unpacker->file);
    }
    *lines = (Lines){0};
}

static const char *failure(const Unpacker *u) {
    if (!u || ferror(u->file))
        return strerror(errno);
    return u->status == LZMA_FORMAT_ERROR ? "it is not in the xz format"
           : u->status == LZMA_BUF_ERROR  ? "the xz stream is cut short"
           : u->status == LZMA_MEM_ERROR  ? strerror(ENOMEM)
                                          : "the xz stream is damaged";
}

bool lines_next(Lines *lines, char **line, Error *error) {
    do {
        *line = fgets_unlocked(lines->line, LINE_LIMIT, lines->stream);
        lines->origin.line += (*line || !lines->origin.line) && lines->origin.line < INT_MAX;
        if (ferror_unlocked(lines->stream))
            return BAD_INPUT(error, lines->origin, "cannot read: %s", failure(lines->unpacker));
        if (!*line)
            return true;
        if (!strchr(*line, '\n') && !feof(lines->stream))
            return BAD_INPUT(error, lines->origin, "this is binary or UTF-16, or a line of over %d bytes",
                             LINE_LIMIT - 2);
        if (lines->origin.line == 1 && text_starts_with(*line, "\xEF\xBB\xBF"))
            *line += 3;
        *line = text_trim(*line);
    } while (!**line);
    return true;
}
