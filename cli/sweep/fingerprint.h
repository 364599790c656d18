// The sum by which a sweep knows a run that it has made.
#ifndef CLI_SWEEP_FINGERPRINT_H
#define CLI_SWEEP_FINGERPRINT_H

#include "base/system/fingerprint.h"
#include "front/result.h"

// Of all that decides a loaded simulation's result. `policy` is of a loaded policy's file, or "".
Fingerprint fingerprint_simulation(const Fingerprint *program, const Fingerprint *policy,
                                   const Result *loaded);

#endif
