// What a kernel leaves for the driver: its calls of printf, malloc and their kin, and its stray accesses.
#ifndef SIM_CALL_H
#define SIM_CALL_H

#include "isa/external.h"
#include "mem/values/store.h"
#include "sim/code/code.h"

// A warp waits for a fixed time, within which its call is served: at a commit, in order of cycle and SM.
typedef struct {
    Stamp stamp;
    ExternalCall function;
    int stream; // of its launch
    LaneMask lanes;
    WarpState *registers; // arguments from R4 on, and the result in R4 and R5
    struct Warp *warp;
    const Op *op;
    Store *store;
} Call;

// Reads what a lane's generic address points at. False if any of the bytes is not there.
bool call_read(const Call *call, int lane, uint64_t address, size_t size, void *bytes);

typedef struct {
    // Returns NULL, or why the kernel must stop.
    const char *(*serve)(void *context, const Call *call);
    void *context;
} CallServer;

// An access that a GPU is likely to let pass: one beside its allocation, in memory that is mapped all the
// same, or a read of a tile before the wait for it.
typedef struct {
    Cycle cycle;
    const Code *code;
    const Instruction *in;
    uint64_t address;
    int size;
    bool writes;
    const Instruction *copy; // that writes the tile, or NULL
    const Code *copy_code;
} Stray;

#endif
