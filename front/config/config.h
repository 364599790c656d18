// Reading a config.
#ifndef FRONT_CONFIG_CONFIG_H
#define FRONT_CONFIG_CONFIG_H

#include "base/text/ini.h"
#include "base/text/nearest.h"
#include "sim/config.h"

// A name that is not in the current folder is looked for among the files that ship with wsim, unless it
// starts with '/' or '.': in `folder` unless that is NULL, and then as a path such as
// validate/kernels/nbody.wl. Returns `name` if there is no other.
const char *shipped_path(Arena *arena, const char *folder, const char *name);
// Returns `folder` if the program has lost its files.
const char *shipped_folder(Arena *arena, const char *folder);

// `overrides` is a list of one-entry sections, as ini_parse_override makes them. Each reader takes its own.
bool is_workload_section(const char *kind);
// Offers every kind of a workload's sections.
void workload_offer_sections(Nearest *nearest);

// With `path` NULL, the built-in H100.
bool config_read(Arena *arena, const char *path, const char *policy, const Ini *overrides, Config *config,
                 Error *error);

// clocks.c
// Makes gpu.clock the reference, and converts the keys to it, but for those that `is_kept` marks.
bool config_move_reference(Config *config, const bool *is_kept, Origin origin, Error *error);
// Converts the fields that the engine reads to the present clocks. The settings keep the values as written.
bool config_apply_clocks(Arena *arena, Config *config, Error *error);

// The last step of reading a config.
bool config_check(const Config *config, Error *error);

#endif
