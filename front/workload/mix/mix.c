// A [mix] section: one launch, each of whose warps runs a role.
#include "base/text/nearest.h"
#include "driver/strays.h"
#include "front/workload/mix/role.h"

#include <string.h>

enum { MIX_BLOCK_LIMIT = 1 << 16, BUDGET_LIMIT = 1000000000 };

typedef LIST(Role *) Roles;

bool role_append_text(Reader *r, const char *file, char *text, Program *program) {
    Listing listing;
    return listing_parse(r->arena, file, text, &listing, r->error) &&
           decode_append(r->arena, &listing.functions.items[0].source, program, r->error);
}

// NAME, or NAME * COUNT.
static bool read_warps(Reader *r, const IniEntry *entry, TextList *names) {
    TextList items = text_split(r->arena, entry->value, ",");
    EACH(item, items) {
        const char *times = strchr(*item, '*');
        const char *name =
            text_trim(arena_copy(r->arena, *item, times ? (size_t)(times - *item) : strlen(*item)));
        int64_t count = 1;
        if (!*name)
            return BAD_INPUT(r->error, entry->origin,
                             "a role's name is missing; write NAME, or NAME * COUNT");
        if (times && !read_wide(r, times + 1, entry, (Range){0, INT32_MAX}, &count))
            return false;
        if (names->count + count > BLOCK_WARP_LIMIT)
            return BAD_INPUT(r->error, entry->origin,
                             "a block holds at most %d warps; raise 'blocks' for more", BLOCK_WARP_LIMIT);
        while (count--)
            *APPEND(r->arena, *names) = name;
    }
    return names->count || BAD_INPUT(r->error, entry->origin, "a mix needs at least one warp");
}

static bool is_role(const IniSection *section) {
    return strcmp(section->kind, "role") == 0;
}

static bool refuse_role(Reader *r, const char *name, Origin origin, bool users_too) {
    Nearest nearest = {.word = name};
    builtin_offer_roles(&nearest);
    EACH(section, r->ini)
        if (users_too && is_role(section))
            nearest_offer(&nearest, section->name);
    return UNKNOWN_NAME(&nearest, users_too ? "role" : "built-in role", origin, r->error);
}

static bool read_role_code(Reader *r, const IniSection *section, const Launch *launch, Role *role) {
    const IniEntry *base = ini_entry(section, "base");
    if (ini_entry(section, "code") || ini_entry(section, "setup"))
        return user_role_read(r, section, launch, role);
    if (base && !is_builtin_role(base->value))
        return refuse_role(r, base->value, base->origin, false);
    if (base || is_builtin_role(section->name))
        return builtin_role_read(r, base ? base->value : section->name, section, launch, role);
    refuse_role(r, section->name, section->origin, false);
    error_append(r->error, "; a role of your own needs 'code = FILE', or 'base = ROLE'");
    return false;
}

static bool read_role(Reader *r, const IniSection *section, const Launch *launch, Roles *roles) {
    Role *role = *APPEND(r->arena, *roles) = NEW(r->arena, Role, 1);
    role->code.program = unstated_program(section->name);
    if (!read_role_code(r, section, launch, role))
        return false;
    code_prepare(r->arena, &role->code, r->config);
    warn_of_hazards(&r->loader, &role->code, !ini_entry(section, "code"));
    code_find_unneeded(r->arena, &role->code);
    return true;
}

static Role *find_role(const Roles *roles, const char *name) {
    EACH(role, *roles)
        if (strcasecmp((*role)->code.program.name, name) == 0)
            return *role;
    return NULL;
}

// Every [role] is read, used or not, so that a mistake in one does not wait for the day it is used.
static bool read_roles(Reader *r, const IniEntry *warps, const TextList *names, const Launch *launch,
                       Roles *roles) {
    EACH(section, r->ini) {
        if (is_role(section) && find_role(roles, section->name))
            return BAD_INPUT(r->error, section->origin,
                             "another role's name differs from this only in its letters' case");
        if (is_role(section) && !read_role(r, section, launch, roles))
            return false;
    }
    EACH(name, *names) {
        if (find_role(roles, *name))
            continue;
        Nearest own_spelling = {.word = *name};
        builtin_offer_roles(&own_spelling);
        if (!is_builtin_role(*name))
            return refuse_role(r, *name, warps->origin, true);
        if (!read_role(r, &(IniSection){.kind = "role", .name = own_spelling.best, .origin = warps->origin},
                       launch, roles))
            return false;
    }
    return true;
}

// When the warps are set on the command line, the file's other roles are simply out of use.
static void mark_idle_roles(Reader *r, const IniEntry *warps, const TextList *names) {
    EACH(section, r->ini) {
        bool is_used = !is_role(section);
        EACH(name, *names)
            is_used |= strcasecmp(*name, section->name) == 0;
        EACH(entry, section->entries)
            if (!is_used && (warps->origin.line || !entry->origin.line))
                entry->why_idle = "no warp of the mix has this role";
    }
}

// The block gets what its most demanding role needs; all its warps share one shared memory.
static bool place_roles(Reader *r, const TextList *names, const Roles *roles, Launch *launch) {
    Roles used = {0};
    int shared = 0;
    for (int warp = 0; warp < names->count; warp++) {
        Role *role = find_role(roles, names->items[warp]);
        if (!find_role(&used, names->items[warp]))
            *APPEND(r->arena, used) = role;
        launch->code_of_warp[warp] = &role->code;
        launch->registers = MAX(launch->registers, registers_needed(&role->code.program));
        launch->local_bytes = MAX(launch->local_bytes, stack_needed(&role->code));
        launch->barriers = MAX(launch->barriers, barriers_needed(&role->code.program));
        shared = MAX(shared, role->shared_bytes);
    }
    launch->dynamic_shared = shared;
    launch->shared_told = launch->shared_window = launch->shared_bytes =
        r->config->sm.shared_reserved + shared;
    if (!launch_fit(launch, r->config, r->error))
        return false;
    EACH(role, used) {
        *APPEND(r->arena, launch->codes) = &(*role)->code;
        if (!fill_launch_bank(&r->loader, r->arena, &(*role)->code, launch, (*role)->parameters.bytes,
                              (*role)->parameters.size, (*role)->code.banks))
            return false;
    }
    return true;
}

bool read_mix(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {"cycles", "blocks", "warps", "warmup", NULL};
    Launch launch = {.name = "mix", .origin = section->origin, .repeat = 1};
    const IniEntry *warps;
    int cycles = 400000, blocks = 1;
    TextList names = {0};
    if (!ini_check_keys(section, KEYS, r->error) ||
        !read_integer(r, section, "cycles", (Range){1, BUDGET_LIMIT}, &cycles) ||
        !read_integer(r, section, "blocks", (Range){1, MIX_BLOCK_LIMIT}, &blocks) ||
        !read_integer(r, section, "warmup", (Range){0, LAUNCH_LIMIT}, &launch.warmup) ||
        !ini_require(section, "warps", &warps, r->error) || !read_warps(r, warps, &names))
        return false;
    launch.budget = cycles;
    memcpy(launch.grid, (uint32_t[]){(uint32_t)blocks, 1, 1}, sizeof launch.grid);
    memcpy(launch.block, (uint32_t[]){(uint32_t)names.count * WARP_SIZE, 1, 1}, sizeof launch.block);

    Roles roles = {0};
    if (!read_roles(r, warps, &names, &launch, &roles))
        return false;
    mark_idle_roles(r, warps, &names);
    return place_roles(r, &names, &roles, &launch) && add_launch(r, &launch);
}
