// The live device of wsim.h: one context of the driver, whose every call has ended when it returns.
#ifndef FRONT_LIVE_H
#define FRONT_LIVE_H

#include "front/result.h"

typedef struct LiveDevice LiveDevice;

// Each call keeps the totals of `result` up to date, and a false one has set `error`.
bool live_open(Arena *arena, Result *result, LiveDevice **live, Error *error);
// Harmless on NULL.
void live_close(LiveDevice *live);
bool live_allocate(LiveDevice *live, uint64_t bytes, uint64_t *address);
bool live_free(LiveDevice *live, uint64_t address);
// Where the host finds those bytes, or NULL unless one allocation holds them all.
uint8_t *live_bytes(LiveDevice *live, uint64_t address, size_t size);
bool live_launch(LiveDevice *live, const WsimLaunch *launch);

#endif
