// libwsim: the simulator without its command line. It has no global state and prints nothing, so a program
// may hold several simulations, and run them on different threads.
#ifndef WSIM_H
#define WSIM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WSIM_VERSION "0.1.0"

typedef struct Wsim Wsim;

// The values are the program's exit statuses. After any but WSIM_OK, wsim_error says why.
typedef enum { WSIM_OK, WSIM_RUN_FAILED, WSIM_BAD_INPUT } WsimStatus;

Wsim *wsim_create(void);
void wsim_destroy(Wsim *sim);

// These come before wsim_load. A setting is SECTION.KEY=VALUE, of the config or of the workload.
WsimStatus wsim_set(Wsim *sim, const char *setting);
// A built-in policy's name, or the path of a shared object, which wsim_load then loads for good.
void wsim_set_policy(Wsim *sim, const char *name);
void wsim_set_seed(Wsim *sim, uint64_t seed);
// How many threads wsim_run may use; 1 by default. It changes no result.
void wsim_set_threads(Wsim *sim, int threads);

// With `config` NULL, the built-in H100. A simulation is loaded once and run once.
WsimStatus wsim_load(Wsim *sim, const char *config, const char *workload);
// In place of wsim_load: Accel-Sim's kernelslist.g, or one of its traces. `code` has the kernels' code, in
// any form that a workload may name; with NULL, the control codes are inferred.
WsimStatus wsim_load_trace(Wsim *sim, const char *config, const char *list, const char *code);
WsimStatus wsim_run(Wsim *sim);
// Makes wsim_run end soon with WSIM_RUN_FAILED, and leave the figures so far. Another thread or a signal
// handler may call it.
void wsim_interrupt(Wsim *sim);

const char *wsim_error(const Wsim *sim);
// NULL past the last.
const char *wsim_warning(const Wsim *sim, int index);

// These come after wsim_run.
int64_t wsim_cycles(const Wsim *sim);
uint64_t wsim_warp_instructions(const Wsim *sim);
// The steps of a mix's warps, block by block. `*count` is 0 for kernels.
const uint32_t *wsim_progress(const Wsim *sim, size_t *count);

// These come after wsim_load, and give a buffer's present contents.
WsimStatus wsim_buffer_size(Wsim *sim, const char *name, uint64_t *bytes);
WsimStatus wsim_buffer_read(Wsim *sim, const char *name, uint64_t offset, size_t size, void *bytes);

#ifdef __cplusplus
}
#endif

#endif
