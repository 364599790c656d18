// Makes a compiler's stall counts suit other latencies, and leaves the rest of its schedule alone.
//
// A count that holds two instructions no further apart than their old latency asked for falls by as much as
// that has fallen. Then counts rise wherever a distance is too short. Where the compiler allowed less than
// wsim's table would have, it knew better, and the same margin holds for the new latency.
#include "isa/assign/spacer.h"
#include "isa/opcode.h"

#include <string.h>

enum { FAR = 1 << 20 };

typedef struct {
    Spacer old, new; // over the code as it was, and as it becomes
} Retimer;

// From the issue of `first` to that of the instruction after `at`, once look_back has run.
static int distance_of(const Spacer *s, int first, int at) {
    int known = s->before.cycles_plus_one[first];
    return known == UNREACHED ? FAR : known - 1 + MAX(s->graph->code[at].control.stall, 1);
}

// A result that a scoreboard guards takes its latency from there.
static int new_need(const Retimer *r, int first, int second) {
    bool is_guarded = r->new.graph->code[first].control.write != NO_SCOREBOARD;
    return least_distance(is_guarded ? &r->old : &r->new, first, second);
}

// A count is at most 15, so the compiler spreads a longer wait over NOPs.
static int past_nops(const Spacer *s, int at, int *cycles) {
    const Graph *graph = s->graph;
    for (; at + 1 < graph->count && *cycles < s->horizon && opcode_is(graph->code[at].opcode, "NOP"); at++)
        *cycles += MAX(graph->code[at].control.stall, 1);
    return at;
}

static void lower_stall(Retimer *r, int at) {
    Instruction *in = &r->new.graph->code[at];
    int cut = 0;
    look_back(&r->old, at, 0);
    for (int edge = 0; edge < 2; edge++) {
        int next = r->old.graph->nodes[at].successor[edge], further = 0;
        if (next == NO_NODE)
            continue;
        next = past_nops(&r->old, next, &further);
        EACH(first, r->old.before.found) {
            int need = least_distance(&r->old, *first, next);
            if (distance_of(&r->old, *first, at) + further <= need)
                cut = MAX(cut, need - new_need(r, *first, next));
        }
    }
    forget(&r->old.before);
    int stall = in->control.stall, least = 1;
    if (in->timing == CLASS_BRANCH) {
        int usual = r->old.latencies->branch_stall;
        least = MAX(MIN(stall, usual) + r->new.latencies->branch_stall - usual, 1);
        cut += MAX(usual - r->new.latencies->branch_stall, 0);
    }
    in->control.stall = (uint16_t)(cut || least > MAX(stall, 1) ? MAX(stall - cut, least) : stall);
    in->control.yield &= in->control.stall > 1 || stall <= 1; // a yield would take a second cycle
}

static void raise_stall(Retimer *r, int at) {
    Control *control = &r->new.graph->code[at].control;
    int lacking = 0;
    look_back(&r->old, at, 0);
    look_back(&r->new, at, 0);
    for (int edge = 0; edge < 2; edge++) {
        int next = r->new.graph->nodes[at].successor[edge];
        if (next == NO_NODE || (next <= at && !r->new.round_loops))
            continue;
        EACH(first, r->new.before.found) {
            int margin = MAX(least_distance(&r->old, *first, next) - distance_of(&r->old, *first, at), 0);
            lacking = MAX(lacking, new_need(r, *first, next) - margin - distance_of(&r->new, *first, at));
        }
    }
    forget(&r->old.before);
    forget(&r->new.before);
    if (lacking)
        control->stall = (uint16_t)MIN(MAX(control->stall, 1) + lacking, UINT16_MAX);
}

static void for_given(Retimer *r, void (*change)(Retimer *, int)) {
    for (int at = 0; at < r->new.graph->count; at++)
        if (r->new.graph->code[at].control.given)
            change(r, at);
}

static bool fixed_latencies_differ(const Latencies *a, const Latencies *b) {
    bool differ = a->pipe_crossing != b->pipe_crossing || a->guard != b->guard ||
                  a->uniform_crossing != b->uniform_crossing || a->branch_stall != b->branch_stall;
    for (TimingClass timing = 0; timing < CLASS_COUNT; timing++)
        differ |= !has_variable_latency(timing) && a->latency[timing] != b->latency[timing];
    return differ;
}

void control_retime(Program *program, const Latencies *compilers, const Latencies *chips) {
    if (!fixed_latencies_differ(compilers, chips))
        return;
    Arena arena = {0};
    Graph graph = make_graph(&arena, program), before = graph;
    before.code =
        memcpy(NEW(&arena, Instruction, graph.count), graph.code, (size_t)graph.count * sizeof *graph.code);
    // The pipes keep their own intervals.
    Latencies latencies = *chips;
    memcpy(latencies.interval, compilers->interval, sizeof latencies.interval);
    Retimer r = {spacer_of(&before, compilers), spacer_of(&graph, &latencies)};
    r.old.horizon = r.new.horizon = MAX(r.old.horizon, r.new.horizon);
    r.old.round_loops = true;

    for_given(&r, lower_stall);
    // Forward edges first, so that a loop's start does not make up for stalls that its end will get.
    for_given(&r, raise_stall);
    r.new.round_loops = true;
    for_given(&r, raise_stall);
    arena_free(&arena);
}
