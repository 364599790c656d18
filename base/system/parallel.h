// Independent jobs on a team of their own.
#ifndef BASE_SYSTEM_PARALLEL_H
#define BASE_SYSTEM_PARALLEL_H

typedef void ParallelJob(void *context, int index);

// Calls `job` once for each index below `count`, and returns when all have. With `threads` 0, it takes one
// for each processor, up to a number whose simulations fit an ordinary machine's memory.
void parallel_for(int count, int threads, ParallelJob *job, void *context);

// Those that this process may run on.
int processor_count(void);

#endif
