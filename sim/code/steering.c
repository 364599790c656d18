// It goes backwards from what steers, through the instructions that have been executed, and keeps for each
// the registers whose values matter before it.
#include "sim/code/steering.h"

#include "isa/footprint.h"
#include "isa/opcode.h"

#include <string.h>

enum { NAME_COUNT = SET_WORDS * 64 };

// In which lanes a register matters. Compilers reuse registers under guards, so this also knows single ones:
// those follow, two for each predicate.
enum { MATTERS_NOWHERE, MATTERS_EVERYWHERE, MATTERS_UNDER_GUARD };

typedef struct {
    uint8_t of[NAME_COUNT];
} Matters;

typedef struct {
    const Code *code;
    const Tally *tallies;
    Matters *before; // each instruction
    WordRole role;   // of what it follows
    bool is_lenient;
    uint8_t *roles;
    int words;
} Search;

static uint8_t joined(uint8_t a, uint8_t b) {
    return !a ? b : !b || a == b ? a : MATTERS_EVERYWHERE;
}

static void join(Matters *restrict sum, const Matters *restrict more) {
    for (int name = 0; name < NAME_COUNT; name++)
        sum->of[name] = joined(sum->of[name], more->of[name]);
}

static void add_registers(Matters *matters, const RegisterSet *set, uint8_t where) {
    for (int word = 0; word < SET_WORDS; word++)
        EACH_BIT(bit, set->word[word])
            matters->of[64 * word + bit] = joined(matters->of[64 * word + bit], where);
}

static bool was_executed(const Search *s, uint64_t at) {
    return at < (uint64_t)s->code->program.code.count && tally_executed(&s->tallies[at]);
}

static Matters matters_after(const Search *s, int at, const Footprint *footprint) {
    const Instruction *in = s->code->ops[at].in;
    bool always_leaves =
        !footprint->steering && (strcmp(in->opcode->name, "BRA") == 0 || opcode_is(in->opcode, "EXIT"));
    Matters matters = {{0}};
    if (!always_leaves && was_executed(s, (uint64_t)at + 1))
        matters = s->before[at + 1];
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_TARGET && !opcode_is(in->opcode, "BSSY") &&
            was_executed(s, operand->value))
            join(&matters, &s->before[operand->value]);
    return matters;
}

// Returns where its results matter, and takes those that it replaces out.
static uint8_t take_results(Matters *matters, const RegisterSet *writes, uint8_t guard) {
    uint8_t where = MATTERS_NOWHERE;
    for (int word = 0; word < SET_WORDS; word++)
        EACH_BIT(bit, writes->word[word]) {
            uint8_t *own = &matters->of[64 * word + bit];
            where = joined(where, *own);
            *own = guard == MATTERS_EVERYWHERE || guard == *own ? MATTERS_NOWHERE : *own;
        }
    // Above this, the predicates that it writes have other values.
    EACH_BIT(predicate, writes->word[SET_PREDICATES]) {
        for (int name = 0; name < NAME_COUNT; name++)
            if (matters->of[name] / 2 == MATTERS_UNDER_GUARD / 2 + predicate)
                matters->of[name] = MATTERS_EVERYWHERE;
        where = where ? MATTERS_EVERYWHERE : where;
    }
    return where;
}

static bool is_access(const Op *op) {
    return op->pipe >= PIPE_LSU_SHARED && op->in->timing != CLASS_SHUFFLE && op->in->timing != CLASS_SPECIAL;
}

// What an mbarrier says is a matter of time alone.
static bool brings_data(const Op *op) {
    for (const Operand *operand = op->in->operand; operand < op->in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_CONSTANT && operand->bank == USER_BANK)
            return true;
    return (is_access(op) && op->in->timing != CLASS_MBARRIER) || is_wgmma(op->in) ||
           op->in->timing == CLASS_TENSOR_MEMORY || op->in->timing == CLASS_BARRIER_RESULT ||
           (op->in->operand[1].kind == OPERAND_SPECIAL && !op->pure_ahead);
}

// Libraries pass tile numbers through shared memory, spill counters to local memory, and test the results of
// arithmetic for rare values. None of those is likely to change a launch's work.
static bool is_let_off(const Search *s, const Op *op) {
    TimingClass timing = op->in->timing;
    bool is_arithmetic = timing == CLASS_FP32 || timing == CLASS_HALF || timing == CLASS_FP64 ||
                         timing == CLASS_SFU || timing == CLASS_CHECK || op->pipe == PIPE_TENSOR;
    bool is_scratch = timing == CLASS_SHARED || instruction_space(op->in) == SPACE_LOCAL;
    return s->is_lenient && (is_scratch || (is_arithmetic && s->role == WORD_STEERS));
}

static void note_constants(const Search *s, const Instruction *in) {
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++) {
        if (operand->kind != OPERAND_CONSTANT || operand->bank != 0)
            continue;
        int64_t first = is_indexed_constant(operand) ? 0 : (int64_t)(operand->value / 4);
        int64_t end = is_indexed_constant(operand) ? s->words : first + MAX(in->operand[0].width, 1);
        for (int64_t word = first; word < MIN(end, s->words); word++)
            s->roles[word] = (uint8_t)MAX(s->roles[word], s->role);
    }
}

// Those of its sources that say where it goes.
static RegisterSet address_registers(const Instruction *in, const Footprint *footprint) {
    if (in->timing == CLASS_TMA || is_texture_class(in->timing))
        return footprint->reads;
    Instruction addresses = *in;
    for (Operand *operand = addresses.operand; operand < addresses.operand + OPERAND_LIMIT; operand++)
        if (operand->kind != OPERAND_ADDRESS && operand->kind != OPERAND_PREDICATE)
            operand->kind = OPERAND_ABSENT;
    return footprint_of(&addresses).reads;
}

// False if it brings data that matters, or may jump anywhere.
static bool step_back(const Search *s, int at, Matters *matters) {
    const Op *op = &s->code->ops[at];
    const Instruction *in = op->in;
    Footprint footprint = footprint_of(in);
    RegisterSet guards = {.word[SET_PREDICATES] = footprint.steering};
    uint8_t guard =
        op->is_guarded
            ? (uint8_t)(MATTERS_UNDER_GUARD + 2 * in->guard.index + (bool)(in->guard.flags & OPERAND_INVERT))
            : MATTERS_EVERYWHERE;
    *matters = matters_after(s, at, &footprint);
    uint8_t where = take_results(matters, &footprint.writes, guard);
    if (is_let_off(s, op))
        where = MATTERS_NOWHERE;
    // What has been let off may have come from any parameter that is read.
    if (s->is_lenient && s->role == WORD_ADDRESSES)
        note_constants(s, in);
    // A load whose guard has kept all lanes from it has brought nothing, and that guard steers.
    bool has_brought_data = brings_data(op) && tally_guarded_lanes(&s->tallies[at]);
    if (op->is_indirect || opcode_is(in->opcode, "RET") || (where && has_brought_data))
        return false;
    if (where) {
        bool keeps_to_lanes = op->pure_ahead && op->pipe != PIPE_TENSOR && op->pipe != PIPE_ADU &&
                              !opcode_is(in->opcode, "VOTE");
        add_registers(matters, &footprint.reads,
                      op->is_guarded   ? guard
                      : keeps_to_lanes ? where
                                       : MATTERS_EVERYWHERE);
        add_registers(matters, &guards, MATTERS_EVERYWHERE);
        note_constants(s, in);
    }
    if (s->role == WORD_ADDRESSES && is_access(op)) {
        RegisterSet addresses = address_registers(in, &footprint);
        add_registers(matters, &addresses, guard);
        // Any of the words may be part of a tensor map.
        for (int word = 0; in->timing == CLASS_TMA && word < s->words; word++)
            s->roles[word] = (uint8_t)MAX(s->roles[word], s->role);
    } else if (s->role == WORD_STEERS && (is_access(op) || in->timing == CLASS_BRANCH)) {
        add_registers(matters, &guards, MATTERS_EVERYWHERE);
    }
    return true;
}

static bool search(const Search *s) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int at = s->code->program.code.count - 1; at >= 0; at--) {
            Matters matters;
            if (!was_executed(s, (uint64_t)at))
                continue;
            if (!step_back(s, at, &matters))
                return false;
            join(&matters, &s->before[at]);
            has_grown |= memcmp(&matters, &s->before[at], sizeof matters) != 0;
            s->before[at] = matters;
        }
    }
    return true;
}

bool code_is_oblivious(const Code *code, const Tally *tallies, bool is_lenient, uint8_t *roles, int words) {
    Arena arena = {0};
    int count = code->program.code.count;
    bool is_oblivious = search(&(Search){code, tallies, NEW(&arena, Matters, count), WORD_STEERS, is_lenient,
                                         roles, words}) &&
                        search(&(Search){code, tallies, NEW(&arena, Matters, count), WORD_ADDRESSES,
                                         is_lenient, roles, words});
    arena_free(&arena);
    return is_oblivious;
}
