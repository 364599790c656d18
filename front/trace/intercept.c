#include "front/trace/intercept.h"

StandIn *intercept(Arena *arena, Code *code, uint32_t first, Handler *handler, void *owner) {
    StandIn *stand_ins = NEW(arena, StandIn, code->program.code.count);
    for (int at = 0; at < code->program.code.count; at++) {
        StandIn *stand_in = &stand_ins[at];
        const Instruction *in = &code->program.code.items[at];
        *stand_in = (StandIn){*in, *in, first + (uint32_t)at, owner};
        stand_in->in.guard = (Operand){.kind = OPERAND_PREDICATE, .index = PT};
        stand_in->in.handler = handler;
        code->ops[at].in = &stand_in->in;
    }
    code_execute_at_issue(code);
    return stand_ins;
}
