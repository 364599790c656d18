// The one pass over a launch's trace. It checks every line, gathers the code, and leaves the warps' streams
// in the spool, with addresses of the model's own.
#ifndef FRONT_TRACE_SCAN_H
#define FRONT_TRACE_SCAN_H

#include "front/trace/spool.h"
#include "front/workload/workload.h"

enum { STRETCH_BITS = 26, STRETCH_COUNT = BUFFER_SPACE >> STRETCH_BITS };

// Which stretch of the traces' global addresses lies in each of the model's, plus one.
typedef struct {
    uint64_t holds[STRETCH_COUNT];
} AddressMap;

// A kernel's code, as far as its warps have run it. Those of an exported mix begin at different places.
typedef struct {
    LIST(TraceSite) sites;
    uint32_t entry[BLOCK_WARP_LIMIT], end[BLOCK_WARP_LIMIT];
} SeenCode;

typedef struct {
    TraceHeader header;
    Origin origin;
    uint64_t table;                  // in the spool
    uint32_t shared_end;             // of the offsets that it names
    uint32_t local_start, local_end; // likewise
} ScannedLaunch;

typedef struct {
    Arena *arena; // takes the code, and the header's name
    Spool *spool;
    AddressMap *map;
    uint32_t shared_limit;
    Error *error;
} Scan;

bool scan_launch(const Scan *scan, const char *path, Origin named_at, ScannedLaunch *launch, SeenCode *code);

// Adds `more` to `code`, unless they differ where both have an instruction.
bool seen_code_merge(Arena *arena, SeenCode *code, const SeenCode *more);

#endif
