// The streams of a launch's warps, kept in a temporary file. Warps run in one order and a trace lists them in
// another; through the file, either may come first, and memory holds one chunk for each warp in hand.
#ifndef FRONT_TRACE_SPOOL_H
#define FRONT_TRACE_SPOOL_H

#include "isa/trace/trace.h"

enum { CHUNK_BYTES = 2032 };

typedef struct {
    FILE *file; // NULL until it is opened
    uint64_t size;
    struct SpoolPage *pages;
    Arena arena;
} Spool;

// A place in one warp's stream, which is a chain of chunks.
typedef struct {
    uint64_t head, first_chunk, last_chunk; // places in the file, for writing; 0 for no chunk
    uint64_t steps;                         // written so far, or yet to be read
    uint32_t taken;                         // of the chunk's bytes
    struct {
        uint64_t next, size;
        uint8_t bytes[CHUNK_BYTES];
    } chunk;
} SpoolCursor;

// The file lies in TMPDIR, and has no name.
bool spool_open(Spool *spool, Error *error);
void spool_close(Spool *spool);

// Makes room for the heads of so many streams, and returns the place of that table.
uint64_t spool_add_table(Spool *spool, uint64_t warps);

void spool_begin_writing(SpoolCursor *cursor, uint64_t table, uint64_t warp);
bool spool_write(Spool *spool, SpoolCursor *cursor, const TraceStep *step, Error *error);
bool spool_end_writing(Spool *spool, SpoolCursor *cursor, Error *error);

bool spool_begin_reading(Spool *spool, SpoolCursor *cursor, uint64_t table, uint64_t warp, Error *error);
// The cursor has steps left.
bool spool_read(Spool *spool, SpoolCursor *cursor, TraceStep *step, Error *error);

#endif
