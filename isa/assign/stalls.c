// Sets the stall counts and yields.
//
// Two instructions may need a least distance between their issues. The last assigned instruction on the
// way from one to the other makes up what is lacking. Distances are short, so each such instruction looks
// only at its surroundings, and counts only ever rise, so what is settled stays so.
#include "isa/assign/spacer.h"

enum {
    COUNTING_STALL = 4, // DEPBAR takes this long to hold the warp
    YIELD_FROM = 3,
};

static void raise_stall(Spacer *s, int at) {
    int stall = s->graph->code[at].control.stall;
    look_back(s, at, 0);
    look_ahead(s, at, 0);
    EACH(first, s->before.found)
        EACH(second, s->after.found) {
            int between = s->before.cycles_plus_one[*first] + s->after.cycles_plus_one[*second] - 2;
            int lacking = least_distance(s, *first, *second) - between;
            stall = MAX(stall, lacking);
        }
    s->graph->code[at].control.stall = (uint16_t)MIN(stall, UINT16_MAX);
    forget(&s->before);
    forget(&s->after);
}

static void raise_stalls(Spacer *s) {
    for (int at = 0; at < s->graph->count; at++)
        if (!s->graph->code[at].control.given)
            raise_stall(s, at);
}

static int least_stall(const Instruction *in, const Node *node, const Latencies *latencies) {
    if (in->timing == CLASS_BRANCH)
        return MAX(latencies->branch_stall, 1);
    return node->counted ? COUNTING_STALL : 1;
}

// Another warp would spoil the reuse cache.
static bool should_yield(const Instruction *in) {
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->flags & OPERAND_REUSE)
            return false;
    return in->control.stall >= YIELD_FROM && in->timing != CLASS_BRANCH;
}

void assign_stalls(const Graph *graph, const Latencies *latencies) {
    Spacer s = spacer_of(graph, latencies);
    for (int at = 0; at < graph->count; at++)
        if (!graph->code[at].control.given)
            graph->code[at].control.stall =
                (uint16_t)least_stall(&graph->code[at], &graph->nodes[at], latencies);

    // Forward edges first, so that a loop's start does not make up for stalls that its end will get.
    raise_stalls(&s);
    s.round_loops = true;
    raise_stalls(&s);

    for (Instruction *in = graph->code; in < graph->code + graph->count; in++)
        if (!in->control.given)
            in->control.yield = should_yield(in);
}
