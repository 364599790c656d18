// A capture: launches that a program has made on a real GPU, with their code and the memory around them.
#ifndef FRONT_CAPTURE_CAPTURE_H
#define FRONT_CAPTURE_CAPTURE_H

#include "driver/live/driver.h"
#include "front/capture/format.h"
#include "front/result.h"

typedef struct {
    const char *name;
    uint64_t address;
} CapturedVariable;

typedef struct {
    const char *name;
    int number;
    LIST(CapturedVariable) variables; // of its module
} CapturedKernel;

// An allocation that a launch can reach.
typedef struct {
    GpuBytes stretch;
    const StoredPage *before, *after; // each of its pages; the same list if the launch has changed nothing
} CapturedAllocation;

// How a replayed launch's outputs compare with the GPU's, from best to worst. A skipped launch has had no
// need to be executed.
typedef enum {
    OUTPUTS_EXACT,
    OUTPUTS_CLOSE,
    OUTPUTS_DIFFERENT,
    OUTPUTS_ABSENT,
    OUTPUTS_SKIPPED,
    VERDICT_COUNT
} Verdict;
extern const char *const VERDICT_NAMES[VERDICT_COUNT];

typedef struct {
    int number;         // in the capture
    int64_t invocation; // its number among the program's launches of that name, from 1
    const CapturedKernel *kernel;
    const char *range; // the open NVTX ranges, or ""
    LaunchShape shape;
    int carve_out_percent;
    uint64_t stack_bytes;
    LIST(uint8_t) parameters;
    LIST(CapturedAllocation) memory;
    Origin origin;
} CapturedLaunch;

typedef struct {
    const CapturedLaunch *launch;
    Figures figures; // without a launch if it has not ended
    Verdict verdict;
} ReplayedLaunch;

typedef struct Capture {
    const char *folder, *gpu;
    const char *fingerprint; // of its index, and so of all its memory
    int architecture;
    LIST(CapturedKernel *) kernels;
    LIST(CapturedLaunch) launches;
    const uint8_t *pages; // that file, mapped
    uint64_t page_bytes;
    LIST(ReplayedLaunch) chosen;
    LIST(const ReplayedLaunch *) ended; // in step with the result's launches
    LIST(Arena) arenas;                 // of the drivers that have replayed it
} Capture;

// read.c
// Whether the path is a capture's folder, or its header.
bool is_capture(const char *path);
// The caller closes the capture, even after a failure.
bool capture_read(Arena *arena, const char *path, Capture *capture, TextList *warnings, Error *error);
void capture_close(Capture *capture);
// `bytes` has room for the page's `size`.
bool capture_unpack_page(const Capture *capture, StoredPage page, uint64_t size, uint8_t *bytes,
                         Error *error);

// load.c. Reads the capture as a workload, whose launches the overrides choose.
bool capture_load(Arena *arena, const char *path, const Ini *overrides, const Config *config,
                  Workload *workload, TextList *warnings, Error *error);

// code.c
// Writes the kernel's listing into the capture, with NVIDIA's tools.
bool capture_disassemble(const Capture *capture, const CapturedKernel *kernel, Error *error);
// Loads the kernel from its cubin and that listing. `arena` is the driver's.
bool capture_open_kernel(Arena *arena, const Capture *capture, const CapturedKernel *kernel, Context *context,
                         LoadedModule **module, Error *error);

// memory.c
// Addresses that the driver can have for itself, as none of the capture's shares their place in the store.
GpuBytes capture_free_addresses(const Capture *capture);

typedef LIST(Buffer) Buffers;

// Opens the launch's buffers in the store. `lent` is what the last call has opened there, and this one
// closes.
bool capture_lend(Arena *arena, const CapturedLaunch *launch, Store *store, Buffers *lent, Error *error);

// The allocations that a launch has left exactly as on the GPU.
typedef LIST(const CapturedAllocation *) IntactAllocations;

// Then makes them hold what they did at the launch's beginning. `intact` is of the last launch that has run,
// and is emptied.
bool capture_restore(const Capture *capture, const CapturedLaunch *launch, const Store *store,
                     IntactAllocations *intact, Error *error);

// How a launch's memory at its end compares with the GPU's.
typedef struct {
    Verdict verdict;
    uint64_t address; // of the worst difference
    IntactAllocations intact;
} OutputCheck;

// outputs.c
bool capture_check(Arena *arena, const Capture *capture, const CapturedLaunch *launch, const Store *store,
                   OutputCheck *check, Error *error);
// The same for any bytes that start at a multiple of their values' size. `*at` counts from there.
Verdict compare_outputs(const uint8_t *simulated, const uint8_t *measured, size_t size, size_t *at);

// replay.c. `result` has its config, workload, seed and observation.
bool capture_replay(Arena *arena, Result *result, Error *error);

#endif
