// Choosing one of an input's functions, and what is known of it.
#include "base/text/mangled.h"
#include "base/text/nearest.h"
#include "isa/listing.h"

#include <string.h>

// Machine code runs on its own generation, from its own chip on. Of other code, wsim takes the newest that is
// older than the chip, or else the oldest.
int build_rank(int built_for, bool is_specific, int architecture) {
    enum { ARCHITECTURE_LIMIT = 1 << 10 };
    bool runs = is_specific ? built_for == architecture
                            : built_for <= architecture && built_for / 10 == architecture / 10;
    if (runs)
        return 2 * built_for + is_specific;
    return (built_for <= architecture ? built_for : -built_for) - ARCHITECTURE_LIMIT;
}

static int rank_of(const Function *function, int architecture) {
    return build_rank(function->program.architecture, function->program.is_specific, architecture);
}

bool name_answers(const char *own, const char *wanted) {
    return !wanted || strcmp(own, wanted) == 0 || mangled_answers_to(own, wanted);
}

// People cut listings down, and then a module may call none of its functions a kernel.
static bool is_callee(const Function *function) {
    if (function->is_entry || !function->module)
        return false;
    EACH(other, function->module->functions)
        if ((*other)->is_entry)
            return true;
    return function->module->cubin;
}

static bool has_same_text(const Function *a, const Function *b) {
    const Source *ours = &a->source, *theirs = &b->source;
    bool is_same = ours->statements.count && ours->statements.count == theirs->statements.count;
    for (int i = 0; is_same && i < ours->statements.count; i++)
        is_same = strcmp(ours->statements.items[i].text, theirs->statements.items[i].text) == 0;
    return is_same;
}

// Each object file that uses a template has a copy of it. Static functions are one only if nothing, not even
// a variable, could tell them apart.
static bool is_copy(Arena *arena, const Function *a, const Function *b) {
    bool is_template = strchr(mangled_readable(arena, a->program.name), '<');
    if (is_template && !a->is_static && a->module && a->module->cubin)
        return true;
    return has_same_text(a, b) && (is_template || !a->module || !a->module->symbols.count);
}

// A name that is there letter for letter leaves no doubt about others that it might stand for.
static Functions named_functions(Arena *arena, const Functions *functions, const Wanted *wanted) {
    Functions exact = {0}, others = {0};
    EACH(each, *functions) {
        const char *name = (*each)->program.name;
        bool answers = name_answers(name, wanted->name) || (!*name && functions->count == 1);
        if (!answers || (!wanted->takes_callees && is_callee(*each)))
            continue;
        Functions *list = wanted->name && strcmp(name, wanted->name) == 0 ? &exact : &others;
        *APPEND(arena, *list) = *each;
    }
    return exact.count ? exact : others;
}

Functions functions_answering(Arena *arena, const Functions *functions, const Wanted *wanted) {
    Functions named = named_functions(arena, functions, wanted), best = {0};
    EACH(each, named) {
        bool is_best = true;
        for (Function **rival = named.items; is_best && rival < named.items + named.count; rival++) {
            if (rival == each || strcmp((*rival)->program.name, (*each)->program.name) != 0)
                continue;
            int lead = rank_of(*each, wanted->architecture) - rank_of(*rival, wanted->architecture);
            is_best = lead > 0 || (lead == 0 && !(rival < each && is_copy(arena, *rival, *each)));
        }
        if (is_best)
            *APPEND(arena, best) = *each;
    }
    return best;
}

static void refuse_name(Arena *arena, const Functions *functions, const Wanted *wanted, Error *error) {
    Nearest nearest = {.word = wanted->name};
    EACH(function, *functions) {
        if (name_answers((*function)->program.name, wanted->name)) {
            error_set(error, STATUS_BAD_INPUT, wanted->named_at,
                      "'%s' is a __device__ function in %s, and only a __global__ one can be launched",
                      wanted->name, wanted->file);
            return;
        }
        nearest_offer(&nearest, mangled_readable(arena, (*function)->program.name));
    }
    nearest_report(&nearest, "function", wanted->named_at, error);
    error_append(error, " in %s; name it with 'function = ...'", wanted->file);
}

static void refuse_choice(Arena *arena, const Functions *found, const Wanted *wanted, Error *error) {
    const char *first = mangled_readable(arena, found->items[0]->program.name);
    EACH(function, *found) {
        const char *other = mangled_readable(arena, (*function)->program.name);
        if (!wanted->instance && strcmp(first, other) != 0) {
            error_set(error, STATUS_BAD_INPUT, wanted->named_at,
                      "'%s' fits both '%.1000s' and '%.1000s' in %s; name it with 'function = ...'",
                      wanted->name, first, other, wanted->file);
            return;
        }
    }
    error_set(error, STATUS_BAD_INPUT, wanted->named_at,
              "%s holds %d called '%.1000s'; choose with 'instance = N', from 1 to %d, in the order in which "
              "'wsim inspect' shows them",
              wanted->file, found->count, first, found->count);
}

bool function_choose(const Functions *functions, const Wanted *wanted, Function **function, Error *error) {
    Arena arena = {0};
    Functions found = functions_answering(&arena, functions, wanted);
    bool is_clear = wanted->instance ? wanted->instance <= found.count : found.count == 1;
    *function = is_clear && found.items ? found.items[MAX(wanted->instance, 1) - 1] : NULL;
    if (!found.items)
        refuse_name(&arena, functions, wanted, error);
    else if (!is_clear)
        refuse_choice(&arena, &found, wanted, error);
    arena_free(&arena);
    return *function;
}

void listing_finish(Arena *arena, Listing *listing) {
    EACH(function, listing->functions) {
        function->length = function->source.statements.count;
        if (!function->module)
            continue;
        function->is_entry = module_section(function->module, ".nv.constant0.", function->program.name);
        *APPEND(arena, function->module->functions) = function;
    }
}

Functions listing_functions(Arena *arena, const Listing *listing) {
    Functions functions = {0};
    EACH(function, listing->functions)
        if (function->length)
            *APPEND(arena, functions) = function;
    return functions;
}

Program function_program(const Function *function) {
    Program program = function->program;
    if (function->module)
        module_describe(function->module, &program);
    return program;
}
