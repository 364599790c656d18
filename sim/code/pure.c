// Finds the stretches of pure instructions, which only turn registers into registers. The fast path executes
// them ahead of their issue, and they may issue while their warp waits at a barrier.
#include "sim/code/code.h"

enum { SIMPLE_STALL_LIMIT = 15 };

static bool is_pure(const Instruction *in) {
    Pipe pipe = class_pipe(in->timing);
    if (in->timing == CLASS_CLOCK || in->timing == CLASS_CLOCK_WIDE)
        return in->operand[1].index == SR_ZERO;
    if (in->operand[1].kind == OPERAND_SPECIAL)
        return in->operand[1].index <= SR_CGA_CTAID; // the others tell the time or the place
    return (in->timing == CLASS_CONSTANT && !is_indexed_constant(&in->operand[1])) ||
           (pipe != PIPE_NONE && pipe != PIPE_BRANCH && pipe <= PIPE_XU);
}

static void find_pure_stretches(Op *ops, int count) {
    for (Op *op = ops + count - 1; op >= ops; op--) {
        if (!is_pure(op->in))
            continue;
        op->pure_ahead = (uint8_t)MIN(op[1].pure_ahead + 1, UINT8_MAX);
        op->pure_to_wait = (uint8_t)(op[1].may_wait ? 1 : MIN(op[1].pure_to_wait + 1, UINT8_MAX));
        bool holds_boards = op->read_board != NO_SCOREBOARD || op->write_board != NO_SCOREBOARD;
        if (op->stall <= SIMPLE_STALL_LIMIT && op->pipe != PIPE_LSU_SHARED)
            op->path = op->pipe >= PIPE_XU ? PATH_UNIT : holds_boards ? PATH_GENERAL : PATH_PIPE;
    }
}

// Only for speed: what the CPU had better fetch when a warp goes on at each instruction.
static void foresee_registers(Op *ops, int count) {
    enum { HORIZON = 24 };
    for (int at = 0; at < count; at++) {
        unsigned loading = 0;
        for (const Op *op = &ops[at]; op < ops + MIN(at + HORIZON, count) && !(op->waits & loading); op++) {
            for (const Operand *operand = op->in->operand; operand < op->in->operand + OPERAND_LIMIT;
                 operand++)
                if (names_register(operand) && operand->index < 32)
                    ops[at].registers_soon |= (uint32_t)(low_bits(operand->width) << operand->index);
            loading |= op->pipe == PIPE_LSU_GLOBAL ? 1U << op->write_board : 0;
        }
    }
}

// A warp goes on past a barrier for as long as it only works on registers.
static void defer_barriers(Op *ops, int count) {
    for (Op *op = ops + 1; op < ops + count; op++) {
        bool follows = op[-1].passes_barrier || op[-1].in->timing == CLASS_BARRIER;
        op->passes_barrier = follows && op->pure_ahead && op->pipe < PIPE_ADU;
        op->may_wait |= follows && !op->passes_barrier;
    }
}

void code_find_pure(Code *code) {
    find_pure_stretches(code->ops, code->program.code.count);
    foresee_registers(code->ops, code->program.code.count);
    defer_barriers(code->ops, code->program.code.count);
}

void code_forbid_running_ahead(Code *code) {
    for (Op *op = code->ops; op < code->ops + code->program.code.count; op++)
        op->pure_ahead = op->pure_to_wait = MIN(op->pure_ahead, 1);
}

void code_execute_at_issue(Code *code) {
    for (Op *op = code->ops; op < code->ops + code->program.code.count; op++) {
        op->pure_ahead = op->pure_to_wait = 0;
        op->path = PATH_GENERAL;
    }
}
