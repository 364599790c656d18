// What the built-in roles have from validate/probes/probe.cu: its parameters, and its numbers for them.
#ifndef FRONT_WORKLOAD_MIX_PROBE_H
#define FRONT_WORKLOAD_MIX_PROBE_H

#include <stdint.h>

typedef struct {
    uint64_t roles, ring, progress, sink;
    uint32_t budget, ring_mask, lane_stride, warp_stride, conflict;
} ProbeParameters;

// NULL for no such number.
const char *builtin_role_name(double number);
// -1 for no such name.
int builtin_role_number(const char *name);

#endif
