// What the phases of the control-code pass share: the program's control-flow graph, a node an instruction.
//
// Every instruction is taken to fall through, and one with a target to jump as well. A path that no lane
// takes can only add a wait, and so the pass need not know what each branch means.
#ifndef ISA_ASSIGN_GRAPH_H
#define ISA_ASSIGN_GRAPH_H

#include "isa/control.h"
#include "isa/footprint.h"

enum { NO_NODE = -1 };

typedef struct {
    Footprint footprint;
    int successor[2]; // the next instruction and the target, or NO_NODE
    int first_jumper; // of those whose target this is
    int next_jumper;  // of those with the same target as this
    uint8_t counted;  // the scoreboards that its operands name, as DEPBAR's do
    bool drains;      // it may jump anywhere, so nothing may be in flight past it
} Node;

typedef struct {
    Arena *arena; // lasts as long as the pass
    Instruction *code;
    Node *nodes;
    int count;
} Graph;

static inline unsigned scoreboard_bit(int scoreboard) {
    return scoreboard == NO_SCOREBOARD ? 0 : 1U << scoreboard;
}

static inline unsigned scoreboards_held(Control control) {
    return scoreboard_bit(control.read) | scoreboard_bit(control.write);
}

// The two hazards: the node would use or replace a result that is still to come, or replace a source that is
// still to be read.
static inline bool meets_results(const Node *node, const RegisterSet *results) {
    return node->drains ? registers_any(results) : footprint_touches(&node->footprint, results);
}

static inline bool meets_sources(const Node *node, const RegisterSet *sources) {
    return node->drains ? registers_any(sources) : registers_meet(&node->footprint.writes, sources);
}

Graph make_graph(Arena *arena, Program *program);

// The phases, in order.
void assign_scoreboards(const Graph *graph);
void assign_waits(const Graph *graph);
void assign_stalls(const Graph *graph, const Latencies *latencies);

#endif
