// A config's keys, among them those of its policies, and the policies that it names.
#ifndef FRONT_CONFIG_POLICIES_H
#define FRONT_CONFIG_POLICIES_H

#include "base/text/ini.h"
#include "sim/config.h"

// With `name` NULL, any of the section. NULL if there is none.
Setting *find_setting(const Config *config, const char *section, const char *name);

// Makes the settings of all built-in keys, and chooses the warp policy. NULL names the default one.
bool gather_keys(Arena *arena, Config *config, const char *warp_policy, Error *error);

// Chooses the memory system's policies that the layer names. A shared object adds its keys, which the same
// layer may set. One that a file names is looked for beside that file.
bool choose_memory_policies(Arena *arena, Config *config, const Ini *layer, bool is_override, Error *error);

#endif
