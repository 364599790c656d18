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

// What kernels have printed: in a workload's run, or in a live device's latest launch.
const char *wsim_printed(const Wsim *sim);

// In place of wsim_load and wsim_run: a live device, which takes allocations and launches one after another.
// Caches and memory keep what each launch leaves. wsim_cycles and wsim_warp_instructions sum the launches so
// far.
WsimStatus wsim_device_open(Wsim *sim, const char *config);
WsimStatus wsim_device_allocate(Wsim *sim, uint64_t bytes, uint64_t *address);
WsimStatus wsim_device_free(Wsim *sim, uint64_t address);
// These two take no simulated time.
WsimStatus wsim_device_write(Wsim *sim, uint64_t address, size_t size, const void *bytes);
WsimStatus wsim_device_read(Wsim *sim, uint64_t address, size_t size, void *bytes);

typedef struct {
    const char *code, *function; // as a workload's keys of these names
    uint32_t grid[3], block[3];  // none is 0
    uint32_t shared_bytes;       // dynamic ones
    const void *parameters;      // a structure with a member for each
    size_t parameter_bytes;
    uint32_t cluster[3]; // in blocks; zeros for the kernel's own shape, or for none
} WsimLaunch;

// Returns when the kernel has ended. After WSIM_RUN_FAILED, as on a GPU, all later launches fail.
WsimStatus wsim_device_launch(Wsim *sim, const WsimLaunch *launch);

#ifdef __cplusplus
}
#endif

#endif
