// A user's role: the step, wrapped in a loop that counts it and checks the budget. The loop takes registers
// and a predicate that the user's code does not name.
#include "front/workload/mix/role.h"
#include "isa/footprint.h"

#include <string.h>

typedef struct {
    int steps, deadline, late;
    int predicate, uniform; // the uniform register is needed only with a uniform predicate
} Spares;

static bool read_source(Reader *r, const IniEntry *entry, Source *source) {
    CodeInput *input;
    Functions functions;
    if (!entry)
        return true;
    if (!open_code(r, entry, NULL, &input) || !code_input_list(input, NULL, &functions))
        return false;
    if (functions.count > 1)
        return BAD_INPUT(r->error, entry->origin,
                         "'%s' holds %d functions; a role's file holds its instructions alone",
                         input->file.path, functions.count);
    *source = functions.items[0]->source;
    return true;
}

// The lowest of `count` members that is not in the set, which then takes it; NO_REGISTER if all are.
static int take_spare(uint64_t *set, int first, int count) {
    for (int i = first; i < first + count; i++)
        if (!(set[i / 64] >> i % 64 & 1)) {
            set[i / 64] |= (uint64_t)1 << i % 64;
            return i;
        }
    return NO_REGISTER;
}

static bool find_spares(Reader *r, const Source *setup, const Source *step, Origin origin, Spares *spares) {
    Program own = {0};
    if (!decode_append(r->arena, setup, &own, r->error) || !decode_append(r->arena, step, &own, r->error))
        return false;
    RegisterSet used = {0};
    EACH(in, own.code) {
        Footprint footprint = footprint_of(in);
        RegisterSet inputs = footprint_inputs(&footprint);
        registers_add(&used, &inputs);
        registers_add(&used, &footprint.writes);
    }
    spares->steps = take_spare(used.word, 0, REGISTER_COUNT);
    spares->deadline = take_spare(used.word, 0, REGISTER_COUNT);
    spares->late = take_spare(used.word, 0, REGISTER_COUNT);
    spares->predicate = take_spare(&used.word[SET_PREDICATES], 0, PT);
    spares->uniform = 0;
    if (spares->predicate == NO_REGISTER) {
        spares->predicate = take_spare(&used.word[SET_PREDICATES], UP0, PT);
        spares->uniform = take_spare(&used.word[SET_UNIFORMS], 0, UNIFORM_COUNT);
    }
    return (spares->late != NO_REGISTER && spares->predicate != NO_REGISTER &&
            spares->uniform != NO_REGISTER) ||
           BAD_INPUT(r->error, origin,
                     "the budget loop needs three registers and one predicate that the role does not use");
}

// The clock's low word serves, as a budget is below 2^31: the difference from the deadline has the right
// sign.
static char *loop_end(Arena *arena, const Spares *s) {
    const char *test =
        s->predicate < UP0
            ? arena_printf(arena, "ISETP.LT.AND P%d, PT, R%d, RZ, PT\n@P%d", s->predicate, s->late,
                           s->predicate)
            : arena_printf(arena, "R2UR UR%d, R%d\nUISETP.LT.AND UP%d, UPT, UR%d, URZ, UPT\n@UP%d",
                           s->uniform, s->late, s->predicate - UP0, s->uniform, s->predicate - UP0);
    return arena_printf(arena,
                        "IADD3 R%d, R%d, 0x1, RZ\n"
                        "CS2R.32 R%d, SR_CLOCKLO\n"
                        "IADD3 R%d, R%d, -R%d, RZ\n"
                        "%s BRA 0x0\n"
                        "EXIT\n",
                        s->steps, s->steps, s->late, s->late, s->late, s->deadline, test);
}

static bool wrap(Reader *r, const Source *setup, const Source *step, const Spares *s, Cycle budget,
                 Program *program) {
    const char *file = "the budget loop";
    char *start = arena_printf(r->arena, "CS2R.32 R%d, SR_CLOCKLO\nIADD3 R%d, R%d, 0x%x, RZ\n", s->deadline,
                               s->deadline, s->deadline, (unsigned)budget);
    if (!decode_append(r->arena, setup, program, r->error) || !role_append_text(r, file, start, program))
        return false;
    int first = program->code.count;
    if (!decode_append(r->arena, step, program, r->error) ||
        !role_append_text(r, file, loop_end(r->arena, s), program))
        return false;
    Instruction *branch = &program->code.items[program->code.count - 2];
    branch->operand[1].value = (uint64_t)first;
    branch->text = arena_printf(r->arena, "%.*s 0x%x", (int)(strrchr(branch->text, ' ') - branch->text),
                                branch->text, first * INSTRUCTION_BYTES);
    return true;
}

bool user_role_read(Reader *r, const IniSection *section, const Launch *launch, Role *role) {
    static const char *const KEYS[] = {"code", "setup", "args", "shared", "stack", NULL};
    const IniEntry *code;
    Source setup = {0}, step = {0};
    Spares spares;
    if (!ini_check_keys(section, KEYS, r->error) || !ini_require(section, "code", &code, r->error) ||
        !read_source(r, code, &step) || !read_source(r, ini_entry(section, "setup"), &setup) ||
        !read_arguments(r, ini_entry(section, "args"), &role->parameters) ||
        !read_integer(r, section, "shared", (Range){0, SHARED_LIMIT}, &role->shared_bytes) ||
        !read_integer(r, section, "stack", (Range){0, STACK_LIMIT}, &role->code.program.local_bytes) ||
        !find_spares(r, &setup, &step, code->origin, &spares))
        return false;
    role->code.progress_register = spares.steps;
    return wrap(r, &setup, &step, &spares, launch->budget, &role->code.program);
}
