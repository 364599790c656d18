// A progress signature: the steps and the role of every warp.
#ifndef VALIDATE_COMPARE_SIGNATURE_H
#define VALIDATE_COMPARE_SIGNATURE_H

#include "front/result.h"

#include <jansson.h>

typedef struct {
    int warps, block_warps;
    double *steps;
    int *role_of;   // for each warp, its place in `roles`
    TextList roles; // their names
} Signature;

// Whether a run of this workload leaves one: it is a mix, or it launches a probe, which takes each warp's
// role from the buffer 'roles' and leaves its steps in 'progress'.
bool has_signature(const Workload *workload);
Signature signature_of(Arena *arena, const Result *result);

// The mean over blocks of the values of warp `warp` of each.
double block_mean(const Signature *signature, const double *values, int warp);

// The list `key` of a record, which must have a number for each of the signature's warps.
bool signature_measured(Arena *arena, const Signature *signature, const json_t *record, const char *key,
                        Origin origin, double **values, Error *error);

#endif
