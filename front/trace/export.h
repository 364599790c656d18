// Writing what a workload's warps execute as Accel-Sim traces.
#ifndef FRONT_TRACE_EXPORT_H
#define FRONT_TRACE_EXPORT_H

#include "front/wsim.h"
#include "isa/trace/trace.h"

#define TRACE_LIST_NAME "kernelslist.g"

typedef struct {
    TextList files; // the names of the traces, and last of their list
    uint64_t warp_instructions;
    TextList notes; // on what the traces cannot say
} Export;

// Runs a loaded simulation, and writes the files into a folder that exists. After a failure, some are there.
bool trace_export(Arena *arena, Wsim *sim, const char *folder, TraceDialect dialect, Export *export,
                  Error *error);

#endif
