// Following a warp's lanes through its trace. A step's mask is the active lanes with a true guard, so which
// lanes are active, and whether a branch was a jump, a split or a meeting, is worked out from the step after
// it.
#ifndef FRONT_TRACE_PATHS_H
#define FRONT_TRACE_PATHS_H

#include "isa/executor.h"
#include "isa/trace/trace.h"

typedef enum { FLOW_ON, FLOW_JUMP, FLOW_MEET, FLOW_BARRIER, FLOW_SLEEP, FLOW_YIELD, FLOW_EXIT } Flow;

// Lanes that were set aside together, at an instruction.
typedef struct {
    LaneMask lanes;
    uint32_t at;
    bool is_parked;
} Group;

// All zero is a warp that has not diverged.
typedef struct {
    Group aside[WARP_SIZE]; // no lane is in two; the newest is last
    int count;
    LaneMask at_barrier;
} Paths;

Flow paths_flow(const Instruction *in);

// Gives the warp the lanes that are active and alive at `next`, and returns the effect of `step`.
// `shows_active` says that the next instruction is known to have no guard.
Effect paths_follow(Paths *paths, WarpState *warp, Flow flow, const TraceStep *step, const TraceStep *next,
                    bool shows_active);

#endif
