// How launches fared that shared the GPU. Times are cycles, and a figure without meaning is NaN.
#ifndef REPORT_SHARING_SHARING_H
#define REPORT_SHARING_SHARING_H

#include "front/result.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    int launches, deadlines, missed;
    double mean_turnaround, worst_turnaround;
    double slowdown; // its normalised turnaround time: over that when it runs alone
} StreamFigures;

typedef struct {
    double antt, stp, fairness;
    int deadlines, missed, preemptions;
    double mean_latency, worst_latency; // of a preemption, from its request until the SMs are free
    double switching;                   // with no block running, over all changes of context
    uint64_t saved_blocks, flushed_blocks, saved_bytes;
} SharingFigures;

// figures.c
StreamFigures stream_figures(const Result *result, int stream);
SharingFigures sharing_figures(const Result *result);
bool misses_deadline(const StreamJob *job);
// With its context's name, where that tells more.
const char *stream_label(Arena *arena, const Workload *workload, int stream);

// print.c, json.c and gantt.c. The last is a ScriptWriter for gnuplot, whose subject is the result.
void sharing_print(const Result *result, FILE *out);
json_t *sharing_json(const Result *result);
void gantt_write_script(FILE *script, const void *subject, const char *format);

#endif
