// Nsight Compute lowers a GPU's clocks by default, so a profile is simulated at the clocks that it reports.
#ifndef VALIDATE_COMPARE_CLOCKS_H
#define VALIDATE_COMPARE_CLOCKS_H

#include "front/setup.h"
#include "validate/compare/profile.h"

// As setup_run. `launches` are the profile's. A clock that --set gives stays, and `notes` get the others.
bool run_at_profiles_clocks(Arena *arena, const Setup *setup, const char *workload, const json_t *launches,
                            Wsim **sim, TextList *notes, Error *error);

#endif
