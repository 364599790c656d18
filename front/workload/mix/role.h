// The roles of a mix: the built-in ones, and users' own steps.
#ifndef FRONT_WORKLOAD_MIX_ROLE_H
#define FRONT_WORKLOAD_MIX_ROLE_H

#include "base/text/nearest.h"
#include "front/workload/reader.h"

// A role's code, with what it needs of the launch.
typedef struct {
    Code code;
    Parameters parameters;
    int shared_bytes;
} Role;

// `launch` has the mix's shape and budget.

// builtin_role.c
bool is_builtin_role(const char *name);
void builtin_offer_roles(Nearest *nearest);
// `base` names the built-in role, and `section` holds its parameters.
bool builtin_role_read(Reader *r, const char *base, const IniSection *section, const Launch *launch,
                       Role *role);

// user_role.c
bool user_role_read(Reader *r, const IniSection *section, const Launch *launch, Role *role);

// mix.c
// Adds instructions that wsim itself supplies. Cuts up `text`.
bool role_append_text(Reader *r, const char *file, char *text, Program *program);

#endif
