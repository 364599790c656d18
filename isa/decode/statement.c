// Decodes a function's statements one by one, and adds them to a program.
#include "base/text/text.h"
#include "isa/architecture.h"
#include "isa/decode/decoder.h"
#include "isa/footprint.h"
#include "isa/opcode.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool decode_mnemonic_and_operands(Decoder *d) {
    TextList words = {0};
    if (d->next_token < d->tokens.count)
        words = text_words(d->scratch, d->tokens.items[d->next_token++], ".");
    if (!words.count)
        return BAD_INPUT(d->error, d->statement->origin, "an instruction is missing here");
    EACH(word, words)
        for (char *letter = (char *)*word; *letter; letter++)
            *letter = (char)toupper((unsigned char)*letter);
    if (!opcode_decode(&words, d->statement->origin, d->in, d->error))
        return false;
    return is_texture_class(d->in->opcode->timing) ? decode_texture_operands(d, &words) : decode_operands(d);
}

// A relative jump's offset counts from the next instruction; its handler gets one from the program's start.
static void anchor_offset(Instruction *in, int index) {
    if (text_starts_with(in->opcode->name, "BRX"))
        in->operand[2].value += (uint64_t)(index + 1) * INSTRUCTION_BYTES;
}

static TimingClass timing_class(const Instruction *in) {
    bool wide = in->operand[0].width > 1 || in->operand[1].width > 1;
    return in->opcode->timing == CLASS_SFU && wide ? CLASS_CONVERT_WIDE : in->opcode->timing;
}

static int registers_named(const Instruction *in) {
    int count = 0;
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (names_register(operand))
            count = MAX(count, operand->index + operand->width);
    return count;
}

static int uniforms_named(const Instruction *in) {
    Footprint footprint = footprint_of(in);
    registers_add(&footprint.reads, &footprint.writes);
    const uint64_t *named = &footprint.reads.word[SET_UNIFORMS];
    return named[1] ? 64 + highest_bit(named[1]) + 1 : named[0] ? highest_bit(named[0]) + 1 : 0;
}

// Code that names no architecture may yet turn out to be for any.
static bool check_uniforms(const Program *program, const Instruction *in, Error *error) {
    int count = architecture_of(program->architecture)->uniform_registers;
    return program->architecture == NOT_STATED || uniforms_named(in) <= count ||
           BAD_INPUT(error, in->origin, "sm_%d has no uniform register after UR%d", program->architecture,
                     count - 1);
}

// A repeated label is reported at the instruction that the later one marks.
static bool sort_labels(const Source *source, Label *sorted, Error *error) {
    for (int i = 0; i < source->labels.count; i++)
        sorted[i] = source->labels.items[i];
    qsort(sorted, (size_t)source->labels.count, sizeof *sorted, compare_labels);
    for (int i = 1; i < source->labels.count; i++) {
        int later = MAX(sorted[i - 1].instruction, sorted[i].instruction);
        if (compare_labels(&sorted[i - 1], &sorted[i]) == 0 &&
            sorted[i - 1].instruction != sorted[i].instruction)
            return BAD_INPUT(error, source->statements.items[MIN(later, source->statements.count - 1)].origin,
                             "the label '%.80s' already marks another place; rename one", sorted[i].name);
    }
    return true;
}

// Before sm_90, a packed instruction's constant is printed with a gap: c[0x0] [0x160].
static TextList cut_tokens(Arena *arena, const char *text) {
    const char *constant = strstr(text, "c[0x"), *gap = constant ? strstr(constant, "] [") : NULL;
    if (gap)
        text = arena_printf(arena, "%.*s]%s", (int)(gap - text), text, gap + 2);
    return text_words(arena, text, ", \t");
}

static bool decode_text(Decoder *d, const char *text) {
    const Statement *statement = d->statement;
    Arena scratch = {0};
    *d->in = (Instruction){.text = statement->text,
                           .origin = statement->origin,
                           .source = statement->source,
                           .control = statement->control};
    d->scratch = &scratch;
    d->tokens = cut_tokens(&scratch, text);
    d->next_token = 0;
    bool decoded = decode_guard(d) && decode_mnemonic_and_operands(d);
    d->scratch = NULL;
    arena_free(&scratch);
    return decoded;
}

// A debug build moves a constant's offset into a register just before it reads there. From sm_100 on, a
// register picks among copies of some words, and is zero for the first.
static uint64_t offset_read(const Program *program, const Operand *constant) {
    if (constant->index == RZ || !program->code.count)
        return constant->value;
    const Instruction *before = &program->code.items[program->code.count - 1];
    bool is_set = opcode_is(before->opcode, "MOV") && before->operand[0].index == constant->index &&
                  before->operand[1].kind == OPERAND_IMMEDIATE;
    return (is_set ? before->operand[1].value : 0) + constant->value;
}

// Of the instruction that comes next in the program.
static void note_words_read(Program *program, const Instruction *in) {
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++) {
        if (operand->kind != OPERAND_CONSTANT || operand->bank != 0)
            continue;
        uint64_t word = offset_read(program, operand) / 4;
        if (word < FIRST_WORD_LIMIT)
            program->first_words_read[word / 64] |= (uint64_t)1 << word % 64;
    }
}

static bool decode_all(Arena *arena, const Source *source, bool may_be_opaque, Program *program,
                       Error *error) {
    Label *labels = NEW(arena, Label, source->labels.count);
    if (!sort_labels(source, labels, error))
        return false;
    Instruction in;
    Error later;
    Decoder d = {.source = source,
                 .sorted_labels = labels,
                 .first_index = program->code.count,
                 .in = &in,
                 .error = error};
    EACH(statement, source->statements) {
        d.statement = statement;
        if (!decode_text(&d, statement->text) || !check_uniforms(program, &in, d.error)) {
            if (!may_be_opaque || !(statement->has_address || statement->control.given)) {
                *error = *d.error;
                return false;
            }
            d.error = &later;
            if (!decode_text(&d, "NOP"))
                return false;
            in.is_opaque = true;
        }
        anchor_offset(&in, program->code.count);
        in.timing = timing_class(&in);
        in.handler = opcode_handler(&in, opcode_build(&in));
        program->registers_used = MAX(program->registers_used, registers_named(&in));
        program->uniforms_used = MAX(program->uniforms_used, uniforms_named(&in));
        note_words_read(program, &in);
        *APPEND(arena, program->code) = in;
    }
    return true;
}

bool decode_append(Arena *arena, const Source *source, Program *program, Error *error) {
    return decode_all(arena, source, false, program, error);
}

bool decode_for_show(Arena *arena, const Source *source, Program *program, Error *unknown) {
    unknown->status = STATUS_OK;
    return decode_all(arena, source, true, program, unknown);
}
