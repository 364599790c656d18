// What NVIDIA's tools have made, kept from one run to the next: nvdisasm alone takes most of a second to
// start.
#ifndef DRIVER_CODE_CACHE_H
#define DRIVER_CODE_CACHE_H

#include "base/system/process.h"

// As process_run, for a tool that reads the file `input`, and prints its answer or else writes the file
// `product`. `folder` is the cache's, or NULL for none. A cache that cannot be written only saves no time.
bool run_cached(Arena *arena, const char *folder, const Process *tool, const char *input, const char *product,
                Origin origin, char **output, Error *error);

#endif
