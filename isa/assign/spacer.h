// The least distances between two instructions' issues, and the search for those that lie near one.
#ifndef ISA_ASSIGN_SPACER_H
#define ISA_ASSIGN_SPACER_H

#include "isa/assign/graph.h"

enum { UNREACHED = 0 };

// The instructions near one, with the least cycles between.
typedef struct {
    LIST(int) found;
    int *cycles_plus_one;
} Nearby;

typedef struct {
    const Graph *graph;
    const Latencies *latencies;
    int horizon; // no distance is longer
    bool round_loops;
    Nearby before, after;
} Spacer;

Spacer spacer_of(const Graph *graph, const Latencies *latencies);
int least_distance(const Spacer *s, int first, int second);

// Fills `before` with the instructions from which `at` is reached, itself included.
void look_back(Spacer *s, int at, int cycles);
// Fills `after` with the successors of `from`. It goes on through given codes, which cannot make up anything
// themselves.
void look_ahead(Spacer *s, int from, int cycles);
void forget(Nearby *nearby);

#endif
