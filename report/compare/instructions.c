// The instructions whose warp-cycles changed. Two are the same if their code's name, pc and text are.
#include "base/text/json.h"
#include "report/compare/parts.h"
#include "report/format.h"
#include "report/report.h"

// Code → "pc text" → the instruction.
static json_t *gather(Arena *arena, const json_t *list) {
    json_t *codes = json_object(), *instruction;
    size_t index;
    json_array_foreach(list, index, instruction) {
        json_int_t pc = json_integer_value(json_object_get(instruction, "pc"));
        const char *key =
            arena_printf(arena, "%" JSON_INTEGER_FORMAT " %s", pc, json_text_at(instruction, "text"));
        json_object_set(object_at(codes, json_text_at(instruction, "code")), key, instruction);
    }
    return codes;
}

static void compare_instruction(Comparison *c, const json_t *first, const json_t *second) {
    json_t *before = json_object_get(first, "stalls"), *after = json_object_get(second, "stalls");
    Change change = {.name = json_text_at(first, "text"),
                     .values = {json_sum(before), json_sum(after)},
                     .code = json_text_at(first, "code"),
                     .pc = json_integer_value(json_object_get(first, "pc"))};
    change_explain(&change, before, after);
    if (difference(&change) != 0)
        *APPEND(c->arena, c->instructions) = change;
}

static void compare_code(Comparison *c, const char *name, json_t *before, const json_t *after) {
    size_t same = 0;
    const char *key;
    json_t *instruction;
    json_object_foreach(before, key, instruction)
        if (json_object_get(after, key)) {
            compare_instruction(c, instruction, json_object_get(after, key));
            same++;
        }
    if (same < json_object_size(before) || same < json_object_size(after))
        *APPEND(c->arena, c->notes) =
            arena_printf(c->arena,
                         "The code of %s differs. Of %s instruction%s in A and %s in B, only the %s with the "
                         "same text at the same pc can be compared.",
                         name, grouped(json_object_size(before)).text, plural(json_object_size(before)),
                         grouped(json_object_size(after)).text, grouped(same).text);
}

void compare_instructions(Comparison *c) {
    if (!side_value(c, SIDE_A, "instructions") || !side_value(c, SIDE_B, "instructions"))
        return;
    json_t *codes[SIDE_COUNT], *code;
    EACH_SIDE(side)
        codes[side] = gather(c->arena, side_value(c, side, "instructions"));
    const char *name;
    EACH_SIDE(side) {
        c->has_several_codes |= json_object_size(codes[side]) > 1;
        json_object_foreach(codes[side], name, code) {
            const json_t *other = json_object_get(codes[!side], name);
            if (!other)
                *APPEND(c->arena, c->notes) =
                    arena_printf(c->arena, "Only %c has the code of %s.", side_letter(side), name);
            else if (side == SIDE_A)
                compare_code(c, name, code, other);
        }
    }
    EACH_SIDE(side)
        json_decref(codes[side]);
    sort_by_difference(&c->instructions);
}
