// From each producer, a search follows all paths until they have waited for it.
#include "isa/hazards.h"

#include "isa/async.h"
#include "isa/footprint.h"
#include "isa/opcode.h"

#include <string.h>

enum { MOST_GROUPS = 8, WAITED = -1 };

// What a path knows: the groups that have been closed since a WGMMA; or the scoreboards whose end shows that
// a result is there.
typedef struct {
    int at, state;
} Step;

typedef struct {
    Arena *arena;
    const Program *program;
    const Footprint *footprints;
    const Instruction *producer;
    const RegisterSet *results;
    uint64_t *seen;    // for each instruction, a bit for each state
    LIST(int) visited; // those that have some
    LIST(Step) steps;
    const Instruction **producer_for;
} Search;

static bool is_always(const Operand *predicate) {
    return (predicate->index & PT) == PT && !(predicate->flags & OPERAND_INVERT);
}

static bool falls_through(const Instruction *in) {
    const Opcode *op = in->opcode;
    bool leaves = strcmp(op->name, "BRA") == 0 || opcode_is(op, "EXIT") || opcode_is(op, "RET") ||
                  opcode_is(op, "BRX") || opcode_is(op, "BRXU") || opcode_is(op, "BPT");
    return !leaves || !is_always(&in->guard) ||
           (in->operand[0].kind == OPERAND_PREDICATE && !is_always(&in->operand[0]));
}

static void go_to(Search *s, uint64_t at, int state) {
    if (at >= (uint64_t)s->program->code.count || s->seen[at] >> state & 1)
        return;
    if (!s->seen[at])
        *APPEND(s->arena, s->visited) = (int)at;
    s->seen[at] |= (uint64_t)1 << state;
    *APPEND(s->arena, s->steps) = (Step){(int)at, state};
}

// A function may wait, so a call ends the path.
static void go_on(Search *s, int at, int state) {
    const Instruction *in = &s->program->code.items[at];
    if (falls_through(in) && !opcode_is(in->opcode, "CALL"))
        go_to(s, (uint64_t)at + 1, state);
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_TARGET && opcode_is(in->opcode, "BRA"))
            go_to(s, operand->value, state);
}

// These two return the state after the instruction.
static int follow_product(Search *s, int at, int groups) {
    const Instruction *in = &s->program->code.items[at];
    if (is_wgmma(in))
        return MIN(groups + (in->operand[WGMMA_GROUP].kind == OPERAND_GROUP), MOST_GROUPS);
    if (in->operand[0].kind == OPERAND_GROUP)
        return (uint64_t)groups > in->operand[1].value ? WAITED : groups;
    if (!footprint_touches(&s->footprints[at], s->results))
        return groups;
    s->producer_for[at] = s->producer;
    return WAITED;
}

// A unit returns its results in order, so a wait for a later one will do.
static int follow_load(Search *s, int at, int boards) {
    const Instruction *in = &s->program->code.items[at], *producer = s->producer;
    unsigned waits = in->control.wait;
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        waits |= operand->kind == OPERAND_SCOREBOARDS ? (unsigned)operand->value : 0;
    if (waits & (unsigned)boards)
        return WAITED;
    RegisterSet inputs = footprint_inputs(&s->footprints[at]);
    bool has_other_lanes =
        in->guard.index == producer->guard.index && in->guard.flags != producer->guard.flags;
    if (in != producer && !has_other_lanes && registers_meet(&inputs, s->results)) {
        s->producer_for[at] = producer;
        return WAITED;
    }
    if (!has_other_lanes && registers_meet(&s->footprints[at].writes, s->results))
        return WAITED;
    bool follows =
        class_pipe(in->timing) == class_pipe(producer->timing) && in->control.write != NO_SCOREBOARD;
    return follows ? boards | 1 << in->control.write : boards;
}

static void search_from(Search *s, int at) {
    const Instruction *in = s->producer = &s->program->code.items[at];
    s->results = &s->footprints[at].writes;
    go_on(s, at,
          is_wgmma(in)                         ? follow_product(s, at, 0)
          : in->control.write == NO_SCOREBOARD ? 0
                                               : 1 << in->control.write);
    while (s->steps.count) {
        Step step = s->steps.items[--s->steps.count];
        int state = (is_wgmma(in) ? follow_product : follow_load)(s, step.at, step.state);
        if (state != WAITED)
            go_on(s, step.at, state);
    }
    while (s->visited.count)
        s->seen[s->visited.items[--s->visited.count]] = 0;
}

// The compiler takes R2UR to have a fixed latency.
static bool is_checked(const Instruction *in, bool checks_scoreboards) {
    return is_wgmma(in) || (checks_scoreboards && in->control.given && has_variable_latency(in->timing) &&
                            !opcode_is(in->opcode, "R2UR"));
}

Hazards hazards_find(Arena *arena, const Program *program, bool checks_scoreboards) {
    int count = program->code.count, first = 0;
    while (first < count && !is_checked(&program->code.items[first], checks_scoreboards))
        first++;
    Hazards hazards = {0};
    if (first == count)
        return hazards;
    Arena scratch = {0};
    Footprint *footprints = NEW(&scratch, Footprint, count);
    for (int at = 0; at < count; at++)
        footprints[at] = footprint_of(&program->code.items[at]);
    Search s = {&scratch, program, footprints, .seen = NEW(&scratch, uint64_t, count),
                .producer_for = NEW(&scratch, const Instruction *, count)};
    for (int at = first; at < count; at++)
        if (is_checked(&program->code.items[at], checks_scoreboards) && registers_any(&footprints[at].writes))
            search_from(&s, at);
    for (int at = 0; at < count; at++)
        if (s.producer_for[at])
            *APPEND(arena, hazards) = (Hazard){s.producer_for[at], &program->code.items[at]};
    arena_free(&scratch);
    return hazards;
}
