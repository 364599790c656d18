// The block dispatcher of one context. It sends blocks in order, at a limited rate, to the SMs that the
// placement chooses. Of several streams' launches, only the first by priority and then by age sends any,
// until all its blocks are out.
#ifndef SIM_CHIP_DISPATCHER_H
#define SIM_CHIP_DISPATCHER_H

#include "mem/port.h"
#include "sim/job.h"
#include "sim/sm/message.h"

// The launch that a stream has in hand.
typedef struct {
    StreamJob *job; // NULL when the stream has ended
    bool is_open;   // its blocks may be sent
    PlacementView view;
    void *state; // the placement's
    int *room, *held;
    uint64_t ended;
    LIST(uint64_t) flushed; // to be sent again
} Grid;

// What a context's blocks take of one SM, whether they run or are saved.
typedef struct {
    int blocks, warps, registers, barriers, shared_bytes;
    uint64_t configured_for; // the number of a job, which may have ended; or NO_JOB
    int carve_out;           // of that job
} SmUse;

typedef struct {
    const Config *config;
    Arena *arena;
    int context, first_sm;
    LIST(Grid *) grids;
    SmUse *use;
    uint64_t running;          // blocks that are sent, and neither back nor saved
    bool is_winding_down;      // no further launch may begin
    Grid *sender;              // of the next block, or NULL
    int sms_with_room, chosen; // for that block
    Port port;
    Cycle last_change;
} Dispatcher;

void dispatcher_create(Dispatcher *dispatcher, Arena *arena, const Config *config, int context, int first_sm);
Grid *dispatcher_add_stream(Dispatcher *dispatcher);
// Lets the blocks of the grid's job go out.
void dispatcher_open(Dispatcher *dispatcher, Grid *grid, Cycle now);
void dispatcher_wind_down(Dispatcher *dispatcher, bool winds_down, Cycle now);
// Whether a launch has begun and not ended.
bool dispatcher_is_mid_launch(const Dispatcher *dispatcher);

// The cycle in which it can next send a block, or NEVER.
Cycle dispatcher_next(const Dispatcher *dispatcher);
SmCommand dispatcher_send(Dispatcher *dispatcher);
// Ends must come in order, and after the sends of earlier cycles. Returns whether the grid has ended.
bool dispatcher_take_end(Dispatcher *dispatcher, Grid *grid, const BlockEnd *end);

#endif
