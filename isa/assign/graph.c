// The control-code pass: what NVIDIA's assembler does once the instructions are in order. It moves none and
// adds none, so a hazard with only given codes between its two ends stays as the input has it.
#include "isa/assign/graph.h"

// A branch that reads a register may take its target from there.
static bool is_indirect(const Instruction *in, const Footprint *footprint) {
    return in->timing == CLASS_BRANCH && registers_any(&footprint->reads);
}

static Node make_node(const Graph *graph, int at) {
    const Instruction *in = &graph->code[at];
    Node node = {.footprint = footprint_of(in),
                 .successor = {at + 1 < graph->count ? at + 1 : NO_NODE, NO_NODE},
                 .first_jumper = NO_NODE,
                 .next_jumper = NO_NODE};
    node.drains = is_indirect(in, &node.footprint);
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++) {
        if (operand->kind == OPERAND_TARGET && operand->value < (uint64_t)graph->count)
            node.successor[1] = (int)operand->value;
        if (operand->kind == OPERAND_SCOREBOARDS)
            node.counted |= (uint8_t)operand->value;
    }
    return node;
}

Graph make_graph(Arena *arena, Program *program) {
    Graph graph = {arena, program->code.items, NEW(arena, Node, program->code.count), program->code.count};
    for (int at = 0; at < graph.count; at++)
        graph.nodes[at] = make_node(&graph, at);
    for (int at = 0; at < graph.count; at++) {
        int target = graph.nodes[at].successor[1];
        if (target != NO_NODE) {
            graph.nodes[at].next_jumper = graph.nodes[target].first_jumper;
            graph.nodes[target].first_jumper = at;
        }
    }
    return graph;
}

void control_assign(Program *program, const Latencies *latencies) {
    bool any = false;
    EACH(in, program->code)
        if (!in->control.given) {
            in->control = (Control){.read = NO_SCOREBOARD, .write = NO_SCOREBOARD};
            any = true;
        }
    if (!any)
        return;

    Arena arena = {0};
    Graph graph = make_graph(&arena, program);
    assign_scoreboards(&graph);
    assign_waits(&graph);
    assign_stalls(&graph, latencies);
    arena_free(&arena);
}
