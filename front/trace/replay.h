// Replaying traces: each warp takes its path, its lanes and its addresses from its stream, and computes
// nothing.
#ifndef FRONT_TRACE_REPLAY_H
#define FRONT_TRACE_REPLAY_H

#include "front/trace/intercept.h"
#include "front/trace/scan.h"
#include "front/workload/reader.h"

typedef struct Replay {
    const Workload *workload;
    LIST(ScannedLaunch) launches; // as the workload's
    Spool spool;
    Pool cursors;
} Replay;

// Makes prepared code follow the streams. `sites` are those from its first instruction on, whose place in the
// trace is `first`. `is_listed` says that the code is a listing's, and so has its true guards and operands.
bool replay_take_over(Reader *r, Code *code, const TraceSite *sites, uint32_t first, int count,
                      bool is_listed);

#endif
