// A list of Accel-Sim traces as a workload, whose launches run one after another.
#ifndef FRONT_TRACE_LOAD_H
#define FRONT_TRACE_LOAD_H

#include "front/workload/workload.h"

// `path` is a kernelslist.g, or one trace. `code` is a file with the kernels' code, or NULL. The caller
// closes the workload, even after a failure.
bool trace_load(Arena *arena, const char *path, const char *code, const Config *config, Workload *workload,
                TextList *warnings, Error *error);
// Harmless on a workload that is no trace.
void trace_close(Workload *workload);

#endif
