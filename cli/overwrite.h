// What a command's outputs may replace, beyond that none replaces an input of that command.
#ifndef CLI_OVERWRITE_H
#define CLI_OVERWRITE_H

#include "base/system/output.h"

// Refuses a file that is there and is, by its name, some other command's input: a workload, a config, code,
// a record or a trace.
bool check_not_source(const char *path, Error *error);
// For the output of one run: refuses those, and also the table and the finished runs of a sweep.
bool check_replaceable(const char *path, Error *error);

// In place of output_close, for a result. Another that it replaces is kept, as PATH.previous.
bool close_result(Output *output, Error *error);

bool files_differ(const char *one, const char *other);

#endif
