#include "driver/code/input.h"

#include "base/system/input.h"
#include "base/system/output.h"
#include "base/system/process.h"
#include "base/text/mangled.h"
#include "base/text/nearest.h"
#include "isa/module/cubin.h"

#include <string.h>
#include <unistd.h>

static CodeBuild *add_only_build(CodeInput *input) {
    CodeBuild *build = APPEND(input->arena, input->builds);
    *build = (CodeBuild){.is_unpacked = true};
    return build;
}

static bool open_listing(CodeInput *input) {
    Listing listing;
    if (!listing_read(input->arena, input->file.path, input->file.named_at, &listing, input->error))
        return false;
    add_only_build(input)->functions = listing_functions(input->arena, &listing);
    return true;
}

// The tools name what they make after their input, so that gets a plain name in the scratch folder.
static bool open_binary(CodeInput *input, CodeFormat format) {
    Arena *arena = input->arena;
    const char *whole,
        *path = arena_printf(arena, "%s/code%s", input->scratch, format == FILE_CONTAINER ? "" : ".cubin");
    if (code_file_is_source(input->file.path)) {
        if (!code_file_compile(arena, &input->file, path, input->error))
            return false;
    } else if (!code_file_whole_path(arena, &input->file, &whole, input->error)) {
        return false;
    } else if (symlink(whole, path) != 0) {
        return CANNOT_WRITE(path, input->error);
    }
    return format == FILE_CONTAINER
               ? builds_list(input)
               : build_add_cubins(input, add_only_build(input), &(TextList){&path, 1, 1});
}

bool code_input_open(Arena *arena, const CodeFile *file, bool links, CodeInput *input, Error *error) {
    *input = (CodeInput){.arena = arena, .file = *file, .links = links, .error = error};
    input_note(file->path);
    CodeFormat format = code_file_is_source(file->path) ? FILE_CUBIN : code_format(file->path);
    if (format == FILE_TEXT)
        return open_listing(input);
    return scratch_create(arena, file->named_at, &input->scratch, error) && open_binary(input, format);
}

void code_input_close(CodeInput *input) {
    if (input->scratch)
        scratch_remove(input->scratch);
    input->scratch = NULL;
}

static Wanted wanted_of(const CodeInput *input, const char *name, Origin named_at) {
    return (Wanted){.name = name,
                    .architecture = input->file.architecture,
                    .file = input->file.path,
                    .named_at = named_at};
}

// No build has the name. PTX has not been assembled for that, so its kernels are known only by name.
static bool refuse_name(const CodeInput *input, const Wanted *wanted) {
    Functions all = {0};
    EACH(build, input->builds) {
        EACH(function, build->functions)
            *APPEND(input->arena, all) = *function;
        EACH(ptx, build->ptx)
            EACH(name, ptx->kernels) {
                Function *function = *APPEND(input->arena, all) = NEW(input->arena, Function, 1);
                function->program.name = *name;
            }
    }
    if (!all.count)
        return BAD_INPUT(
            input->error, input->file.named_at,
            "'%s' holds no kernel; it needs a __global__ function, with any template instantiated",
            input->file.path);
    if (!wanted->takes_callees)
        return function_choose(&all, wanted, &(Function *){NULL}, input->error);
    Nearest nearest = {.word = wanted->name};
    EACH(function, all)
        nearest_offer(&nearest, mangled_readable(input->arena, (*function)->program.name));
    return UNKNOWN_NAME(&nearest, "function", wanted->named_at, input->error);
}

// The best build that has the name, or NULL.
static bool find_build(CodeInput *input, const Wanted *wanted, CodeBuild **found) {
    *found = NULL;
    EACH(build, input->builds) {
        if (!build_unpack(input, build, wanted->name))
            return false;
        if (functions_answering(input->arena, &build->functions, wanted).count) {
            *found = build;
            break;
        }
    }
    return true;
}

bool code_input_module(CodeInput *input, Module **module) {
    CodeBuild *build = input->builds.items;
    *module = NULL;
    if (!input->builds.count)
        return true;
    if (!build_unpack(input, build, NULL))
        return false;
    Module *best = build->modules.count ? build->modules.items[0] : NULL;
    const Program *any = best && best->functions.count ? &best->functions.items[0]->program : NULL;
    if (!best || (any && build_rank(any->architecture, any->is_specific, input->file.architecture) < 0))
        return true;
    *module = best;
    return cubin_read(input->arena, best, input->error);
}

bool code_input_holds(CodeInput *input, const char *name, bool *holds) {
    Wanted wanted = wanted_of(input, name, input->file.named_at);
    CodeBuild *build;
    bool done = find_build(input, &wanted, &build);
    *holds = build;
    return done;
}

bool code_input_find(CodeInput *input, const char *name, int instance, Origin named_at, Function **kernel) {
    Wanted wanted = wanted_of(input, name, named_at);
    wanted.instance = instance;
    CodeBuild *build;
    if (!find_build(input, &wanted, &build))
        return false;
    if (!build)
        refuse_name(input, &wanted);
    return build && function_choose(&build->functions, &wanted, kernel, input->error) &&
           (!(*kernel)->module || cubin_read(input->arena, (*kernel)->module, input->error));
}

static bool has_name(const Functions *functions, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (strcmp(functions->items[i]->program.name, name) == 0)
            return true;
    return false;
}

// A module's functions stand together.
static bool disassemble_all(CodeInput *input, const Functions *functions) {
    for (int first = 0, end = 0; first < functions->count; first = end) {
        while (end < functions->count && functions->items[end]->module == functions->items[first]->module)
            end++;
        if (!code_input_disassemble(input, &(Functions){functions->items + first, end - first, end - first}))
            return false;
    }
    return true;
}

// PTX is assembled only for a kernel that no better build has.
static bool unpack_new(CodeInput *input, CodeBuild *build, const char *name, const Functions *known) {
    if (!build_unpack(input, build, name ? name : ""))
        return false;
    EACH(ptx, build->ptx)
        EACH(kernel, ptx->kernels)
            if (!name && !has_name(known, known->count, *kernel) && !build_unpack(input, build, *kernel))
                return false;
    return true;
}

bool code_input_list(CodeInput *input, const char *name, Functions *functions) {
    Wanted wanted = wanted_of(input, name, input->file.named_at);
    wanted.takes_callees = true;
    *functions = (Functions){0};
    for (int i = 0; i < input->builds.count && !(name && functions->count); i++) {
        CodeBuild *build = &input->builds.items[i];
        if (!unpack_new(input, build, name, functions))
            return false;
        Functions found = functions_answering(input->arena, &build->functions, &wanted);
        int earlier = functions->count;
        EACH(function, found)
            if (!has_name(functions, earlier, (*function)->program.name))
                *APPEND(input->arena, *functions) = *function;
    }
    return functions->count ? disassemble_all(input, functions) : refuse_name(input, &wanted);
}
