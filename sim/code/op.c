// Makes an op of each instruction: its pipe, its gate, its times and its register reads.
#include "isa/opcode.h"
#include "sim/code/code.h"

#include <string.h>

enum { REUSE_SLOTS = 3 };

// The register that the cache holds for each source slot and bank.
typedef struct {
    int held[REUSE_SLOTS][REGISTER_BANKS];
} ReuseCache;

static const ReuseCache EMPTY_CACHE = {{{RZ, RZ}, {RZ, RZ}, {RZ, RZ}}};

static bool takes_source_slot(const Operand *operand) {
    return !(operand->flags & OPERAND_WRITTEN) && operand->kind != OPERAND_ABSENT &&
           operand->kind != OPERAND_PREDICATE;
}

// Reuse flags never come with a yield or a branch, so the cache's state follows from the code above.
static void count_reads(Op *op, ReuseCache *cache, const Config *config) {
    int slot = 0;
    bool named[RZ + 1] = {0};
    if (is_wgmma(op->in) || op->in->timing == CLASS_TENSOR_MEMORY) // their registers are moved later
        return;
    for (const Operand *operand = op->in->operand; operand < op->in->operand + OPERAND_LIMIT; operand++) {
        if (operand->flags & OPERAND_WRITTEN && operand->kind == OPERAND_REGISTER)
            op->register_writes += operand->width;
        if (!takes_source_slot(operand))
            continue;
        for (int r = operand->index; names_register(operand) && r < operand->index + operand->width; r++) {
            int bank = r % REGISTER_BANKS, *held = &cache->held[MIN(slot, REUSE_SLOTS - 1)][bank];
            op->register_reads++;
            bool again = named[r]; // then it is read only once
            named[r] = true;
            op->bank_reads[0][bank] += !again;
            op->bank_reads[1][bank] += !again && *held != r;
            *held = config->registers.reuse && operand->flags & OPERAND_REUSE ? r : RZ;
        }
        slot++;
    }
    int most = MAX(op->bank_reads[0][0], op->bank_reads[0][1]);
    op->loads_banks = most > 1 || op->dispatch > 1;
    op->long_reads = (uint8_t)(op->pipe == PIPE_TENSOR ? MAX(most - config->registers.read_window, 0) : 0);
    if (op->pipe == PIPE_LSU_SHARED)
        op->latency += (uint16_t)(MAX(op->register_reads - 1, 0) * config->queue.operand_interval);
}

// DEPBAR.LE SBx, N, {others}, or DEPBAR {some}
static void read_depbar(Op *op) {
    const Operand *operand = op->in->operand;
    op->waits |= (uint8_t)operand[2].value;
    if (operand[1].value) {
        op->counted_board = (uint8_t)lowest_bit(operand[0].value);
        op->counted_limit = (uint8_t)MIN(operand[1].value, 63);
    } else {
        op->waits |= (uint8_t)operand[0].value;
    }
}

// A lane's own special registers, such as its thread's number, come through the LSU's shared part, as the
// H100's count of wavefronts shows. The compiler's stall counts show that ULDC and UMOV need no pipe.
static Pipe pipe_of(const Instruction *in) {
    if (opcode_is(in->opcode, "ULDC") || opcode_is(in->opcode, "UMOV"))
        return PIPE_NONE;
    const Operand *source = &in->operand[1];
    bool reads_lane =
        source->kind == OPERAND_SPECIAL && ((source->index >= SR_TID_X && source->index <= SR_TID_Z) ||
                                            (source->index >= SR_LANEID && source->index <= SR_GEMASK));
    return reads_lane && in->timing == CLASS_SPECIAL ? PIPE_LSU_SHARED : class_pipe(in->timing);
}

// FP64 and the tensor cores share a dispatch port. A barrier queues behind the warp's earlier accesses.
static Pipe gate_of(const Instruction *in, Pipe pipe) {
    if (is_wgmma(in))
        return PIPE_TENSOR;
    return in->timing == CLASS_BARRIER ? PIPE_LSU_SHARED : pipe == PIPE_TENSOR ? PIPE_FP64 : pipe;
}

static Stall stall_at(const Instruction *in, Pipe gate) {
    if (is_wgmma(in) || in->timing == CLASS_MBARRIER || in->timing == CLASS_TMA)
        return STALL_MIO_THROTTLE;
    return gate == PIPE_LSU_GLOBAL ? STALL_LG_THROTTLE
           : gate >= PIPE_XU       ? STALL_MIO_THROTTLE
                                   : STALL_MATH_PIPE_THROTTLE;
}

// GeForce chips take longer over products with FP32 sums, unless those have scales.
static int interval_of(const Instruction *in, Pipe pipe, const Config *config) {
    const Modifiers *m = &in->modifiers;
    bool is_slowed = is_mma_class(in->timing) && m->float_type[0] == TYPE_F32 && !m->scale_type;
    return config->latencies.interval[pipe == PIPE_NONE ? CLASS_CONTROL : in->timing] *
           (is_slowed ? config->sm.fp32_sum_factor : 1);
}

static int latency_of(const Instruction *in, const Config *config) {
    bool crosses = class_pipe(in->timing) == PIPE_ADU && in->operand[0].kind == OPERAND_UNIFORM;
    return config->latencies.latency[in->timing] + (crosses ? config->queue.uniform_result : 0);
}

// As Nsight Compute's branch efficiency counts them.
static bool counts_as_branch(const Opcode *opcode) {
    return opcode_is(opcode, "BRA") || opcode_is(opcode, "BRX") || opcode_is(opcode, "BRXU") ||
           opcode_is(opcode, "CALL") || opcode_is(opcode, "RET");
}

static bool lowers_clock(const Instruction *in) {
    return is_mma_class(in->timing);
}

static bool takes_both_fma(const Instruction *in) {
    return in->timing == CLASS_FP32_PAIR ||
           (in->timing == CLASS_HALF && in->modifiers.float_type[0] != TYPE_F32);
}

static bool has_hints(const Instruction *in) {
    return has_flag(in, FLAG_EF) || has_flag(in, FLAG_EL) || has_flag(in, FLAG_LU) || has_flag(in, FLAG_NA) ||
           has_flag(in, FLAG_LTC128B) || has_flag(in, FLAG_LTC256B);
}

static bool jumps_by_register(const Instruction *in) {
    return in->timing == CLASS_BRANCH && counts_as_branch(in->opcode) &&
           in->operand[1].kind == OPERAND_REGISTER;
}

static bool moves_words(const Instruction *in) {
    const char *name = in->opcode->name;
    bool stores = strcmp(name, "STS") == 0 || strcmp(name, "STG") == 0,
         is_global = in->timing == CLASS_GLOBAL;
    const Operand *data = &in->operand[stores], *address = &in->operand[!stores];
    return (stores || strcmp(name, "LDG") == 0 || strcmp(name, "LDS") == 0) && !has_flag(in, FLAG_STRONG) &&
           data->kind == OPERAND_REGISTER && 4 * data->width == in->modifiers.size &&
           (is_global ? address->width == 2 && address->index != RZ
                      : address->width < 2 && !(address->flags & OPERAND_WIDE_UNIFORM));
}

static Op make_op(const Instruction *in, const Config *config) {
    Pipe pipe = pipe_of(in), gate = gate_of(in, pipe);
    Control control = in->control;
    Op op = {.in = in,
             // A yield gives up the next cycle even when no other warp wants it.
             .stall = MAX(control.stall, control.yield ? 2 : 1),
             .interval = (uint16_t)interval_of(in, pipe, config),
             .latency = (uint16_t)latency_of(in, config),
             .pipe = (uint8_t)pipe,
             .gate = (uint8_t)gate,
             .gate_stall = (uint8_t)stall_at(in, gate),
             .dispatch = (uint8_t)(in->timing == CLASS_IMAD_WIDE ? config->dispatch.imad_wide : 1),
             .collision_distance = (uint8_t)(gate == PIPE_FP64 ? config->dispatch.collision : 0),
             .can_collide = pipe == PIPE_ALU || pipe == PIPE_FMA || pipe == PIPE_FMA_HEAVY,
             .lowers_clock = lowers_clock(in),
             .meets = opcode_is(in->opcode, "BSYNC"),
             .is_warpsync = opcode_is(in->opcode, "WARPSYNC"),
             .is_float = in->modifiers.float_type[0] != TYPE_NONE,
             .swaps = in->modifiers.mode == MODE_CAS || in->modifiers.mode == MODE_CAST,
             .copies = opcode_is(in->opcode, "LDGSTS"),
             .closes_copies = opcode_is(in->opcode, "LDGDEPBAR"),
             .reaches_shared = pipe == PIPE_LSU_SHARED || instruction_space(in) == SPACE_GENERIC,
             .counts_lanes = strcmp(in->opcode->name, "ATOMS.POPC.INC") == 0,
             .has_hints = has_hints(in),
             .takes_both_fma = config->sm.fma_lite && takes_both_fma(in),
             .moves_words = moves_words(in),
             .matches = strcmp(in->opcode->name, "MATCH.ANY") == 0,
             .is_indirect = jumps_by_register(in),
             .is_indexed = in->timing == CLASS_CONSTANT && is_indexed_constant(&in->operand[1]),
             .code_line = NOT_FETCHED,
             .constant = NOT_FETCHED,
             .waits = control.wait,
             .read_board = control.read,
             .write_board = control.write,
             .counted_board = NO_SCOREBOARD,
             .is_guarded = (in->guard.index & PT) != PT || in->guard.flags & OPERAND_INVERT,
             .yields = control.yield,
             .branches = counts_as_branch(in->opcode)};
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        op.descriptor |= operand->kind == OPERAND_ADDRESS ? operand->descriptor : 0;
    if (in->operand[0].kind == OPERAND_SCOREBOARDS)
        read_depbar(&op);
    op.rare_gate = gate > PIPE_FMA_HEAVY || gate == PIPE_NONE ? (uint16_t)((op.interval > 1) << gate) : 0;
    op.has_rare_pipe = op.rare_gate || op.collision_distance || op.takes_both_fma || op.lowers_clock;
    op.takes[0] = (uint8_t)(gate == PIPE_FMA ? PIPE_FMA_HEAVY : gate);
    op.takes[1] = (uint8_t)(gate == PIPE_FMA ? FMA_LITE : gate);
    op.may_wait = op.waits || op.counted_board != NO_SCOREBOARD;
    return op;
}

void op_change_class(Op *op, TimingClass timing, const Config *config) {
    Instruction in = *op->in;
    in.timing = timing;
    Op changed = make_op(&in, config);
    changed.in = op->in;
    changed.stall = MIN(op->stall, changed.latency);
    changed.may_wait = op->may_wait;
    *op = changed;
}

static Effect run_off_end(Executor *x) {
    return executor_fault(x, "it runs past the last instruction; is an EXIT missing?");
}

static Op make_last_op(Arena *arena, const Program *program, const Config *config) {
    Instruction *in = NEW(arena, Instruction, 1);
    const Instruction *last = &program->code.items[program->code.count - 1];
    *in = (Instruction){.handler = run_off_end,
                        .guard = {.kind = OPERAND_PREDICATE, .index = PT},
                        .control = {.read = NO_SCOREBOARD, .write = NO_SCOREBOARD},
                        .timing = CLASS_CONTROL,
                        .origin = last->origin,
                        .opcode = last->opcode,
                        .text = "the end of the code"};
    return make_op(in, config);
}

static void note_spaces(Code *code, const Instruction *in) {
    Space space = instruction_space(in);
    code->uses_local |= space == SPACE_GENERIC || space == SPACE_LOCAL;
    code->uses_tensor_cores |= lowers_clock(in) || is_wgmma(in) || is_tensor_product(in->opcode);
    code->uses_tensor_memory |= uses_tensor_memory(in->opcode);
    code->allocates_in_pairs |= opcode_is(in->opcode, "UTCATOMSWS") && has_flag(in, FLAG_2CTA);
    code->is_async |= is_async(in);
    code->uses_shared |=
        space == SPACE_GENERIC || space == SPACE_SHARED || opcode_is(in->opcode, "LDGSTS") || is_async(in);
}

void code_prepare(Arena *arena, Code *code, const Config *config) {
    Program *program = &code->program;
    if (config->code.control_codes == CODES_RECOMPUTED)
        EACH(in, program->code)
            in->control.given = false;
    control_assign(program, &config->latencies);
    control_retime(program, &config->compilers, &config->latencies);

    code->ops = NEW(arena, Op, program->code.count + 1);
    code->totals = NEW(arena, Tally, program->code.count);
    ReuseCache cache = EMPTY_CACHE;
    Op *op = code->ops;
    EACH(in, program->code) {
        *op = make_op(in, config);
        count_reads(op, &cache, config);
        op->changes_class = in > program->code.items && in->timing != in[-1].timing;
        if (in->timing == CLASS_BRANCH)
            cache = EMPTY_CACHE;
        code->counts_scoreboards |= op->counted_board != NO_SCOREBOARD;
        note_spaces(code, in);
        op++;
    }
    *op = make_last_op(arena, program, config);
    code_mark_fetches(arena, code, config);
    code_find_pure(code);
}
