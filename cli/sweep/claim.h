// Whose a file is. For each that a sweep writes, it leaves a claim in its ledger's folder, named after the
// file's checksum. The claim holds what the CSV does not tell: the settings that all runs shared.
#ifndef CLI_SWEEP_CLAIM_H
#define CLI_SWEEP_CLAIM_H

#include "cli/sweep/sweep.h"

// Whether writing to `path` would lose nothing: a file there is empty, or is just as a sweep wrote it. Of a
// table, this sweep must also make every finished run again.
bool claim_check(const Sweep *sweep, const char *path, bool is_table, Error *error);
// Notes that a file with these contents is the sweep's own.
bool claim_make(const Sweep *sweep, const void *bytes, size_t size, Error *error);

// Between these two, no other sweep with this ledger checks or writes a file.
int claims_lock(const Sweep *sweep);
void claims_unlock(int lock);

#endif
