// Marks the ops that may miss the instruction cache or a constant cache.
#include "sim/code/code.h"

// Only what a launch does not preload can miss, unless the code is so long that it evicts that too. Each look
// asks for lines ahead, so straight code need not look at every line.
static void mark_code_lines(Code *code, const Config *config) {
    int bytes = code->program.code.count * INSTRUCTION_BYTES;
    int stride = MAX(config->fetch.lines_ahead / 2, 1) * CODE_LINE_BYTES;
    for (int at = bytes > config->fetch.size ? 0 : config->fetch.preloaded; at < bytes;
         at += INSTRUCTION_BYTES) {
        Op *op = &code->ops[at / INSTRUCTION_BYTES];
        op->code_line = (uint32_t)at / CODE_LINE_BYTES;
        op->fetches = at % stride < INSTRUCTION_BYTES;
        op->may_wait |= op->fetches;
        code->fetches = true;
    }
}

static int target_of(const Code *code, int at) {
    const Instruction *in = code->ops[at].in;
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_TARGET && operand->value < (uint64_t)code->program.code.count)
            return (int)operand->value;
    return at;
}

// L0 keeps ahead of straight code. It misses when a loop is too long for it, at jumps beyond the next line
// that no shorter loop holds.
static void mark_l0_misses(Arena *arena, Code *code, const Config *config) {
    int count = code->program.code.count, l0_size = config->fetch.l0_size / INSTRUCTION_BYTES;
    int *long_loops = NEW(arena, int, count + 1), *short_loops = NEW(arena, int, count + 1);
    for (int at = 0; at < count; at++) {
        int target = target_of(code, at), *loops = at - target < l0_size ? short_loops : long_loops;
        loops[target] += target < at;
        loops[at + 1] -= target < at;
    }
    for (int at = 0, in_long = 0, in_short = 0; at < count; at++) {
        in_long += long_loops[at];
        in_short += short_loops[at];
        int ahead = (target_of(code, at) - at) * INSTRUCTION_BYTES;
        code->ops[at].leaves_l0 = in_long && !in_short && (ahead < 0 || ahead > 2 * CODE_LINE_BYTES);
    }
}

// An operand that a uniform register indexes is taken to stay near its offset.
static uint32_t fixed_constant(const Instruction *in) {
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_CONSTANT &&
            (!is_indexed_constant(operand) || class_pipe(in->timing) != PIPE_ADU))
            return constant_address(operand->bank, (uint32_t)operand->value);
    return NOT_FETCHED;
}

// An operand is looked up only if no instruction above names its line, or so many other lines have been named
// since that it is gone. That keeps look-ups out of most loops.
static void mark_constants(Arena *arena, Code *code, const Config *config) {
    uint32_t count = (uint32_t)MAX(config->constants.size / CONSTANT_LINE_BYTES, 1), named = 0;
    uint32_t *named_at =
        NEW(arena, uint32_t, CONSTANT_BANK_COUNT * CONSTANT_BANK_BYTES / CONSTANT_LINE_BYTES);
    for (Op *op = code->ops; op < code->ops + code->program.code.count; op++) {
        uint32_t address = fixed_constant(op->in);
        if (address == NOT_FETCHED || op->pipe == PIPE_ADU) {
            op->constant = address;
            continue;
        }
        uint32_t *last = &named_at[address / CONSTANT_LINE_BYTES];
        if (*last && named - *last < count)
            continue;
        *last = ++named;
        op->constant = address;
        op->fetches = op->may_wait = true;
    }
}

void code_mark_fetches(Arena *arena, Code *code, const Config *config) {
    mark_code_lines(code, config);
    mark_l0_misses(arena, code, config);
    mark_constants(arena, code, config);
}
