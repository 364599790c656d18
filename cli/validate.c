// wsim validate: the simulator against records from real GPUs.
#include "cli/dossier.h"
#include "front/config/config.h"
#include "validate/compare/group.h"

typedef struct {
    Dossier dossier;
    const char *workload, *bounds;
    bool with_details;
    Groups groups;
} Validation;

static int take_option(void *own, int option) {
    Validation *v = own;
    switch (option) {
    case 'm': return name_once(&v->workload, "--mix");
    case 'b': return name_once(&v->bounds, "--bounds");
    case 'd': v->with_details = true; return GO_ON;
    default: return dossier_take_option(&v->dossier, option);
    }
}

static bool find_groups(Validation *v, Command *command) {
    Arena *arena = &command->arena;
    if (!command->operands.count)
        *APPEND(arena, command->operands) = shipped_folder(arena, "validate");
    EACH(path, command->operands)
        if (!groups_add(arena, &v->groups, shipped_path(arena, "validate", *path), v->workload,
                        &command->error))
            return false;
    EACH(group, v->groups)
        if (!group_read_bounds(arena, group, v->bounds, &command->error))
            return false;
    return true;
}

static void validate_group(Validation *v, Group *group) {
    Dossier *d = &v->dossier;
    group_run(group, &d->command->setup, d->command->threads);
    EACH(c, group->cases) {
        dossier_warn(d, &c->warnings);
        if (c->failed)
            print_error(&c->error);
    }
    if (d->prints_report) {
        fputs(group == v->groups.items ? "" : "\n", stdout);
        group_print(group, v->with_details || (v->groups.count == 1 && group->cases.count == 1), stdout);
        fflush(stdout);
    }
    json_array_append_new(d->items, group_json(group));
    d->status = MAX(d->status, (int)group_status(group));
    if (!d->skips_plots)
        dossier_note_drawing(d, group_draw(group, &d->gallery, &d->command->error));
    EACH(c, group->cases)
        case_free(c);
}

int command_validate(Command *command) {
    static const struct option OPTIONS[] = {{"mix", required_argument, NULL, 'm'},
                                            {"bounds", required_argument, NULL, 'b'},
                                            {"details", no_argument, NULL, 'd'},
                                            DOSSIER_OPTIONS,
                                            SIMULATION_OPTIONS,
                                            {0}};
    Validation v = {0};
    int status = read_options(command, OPTIONS, take_option, &v);
    if (status != GO_ON)
        return status;
    Config config;
    if (!setup_check(&command->arena, &command->setup, &config, &command->error) ||
        !find_groups(&v, command) || !dossier_open(&v.dossier, command))
        return print_error(&command->error);
    EACH(group, v.groups)
        validate_group(&v, group);
    return dossier_close(&v.dossier, "groups");
}
