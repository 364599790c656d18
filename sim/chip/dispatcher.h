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
    bool is_early;  // they cannot yet see all that its prerequisite writes
    Cycle opened_at;
    PlacementView view;
    void *state; // the placement's
    int *room, *held;
    uint64_t ended, released; // blocks; the second have let a dependent launch begin, or have ended
    int last_group;           // that got a cluster
    LIST(uint64_t) flushed;   // to be sent again
} Grid;

// What a context's blocks take of one SM, whether they run or are saved.
typedef struct {
    int blocks, warps, registers, barriers, shared_bytes;
    uint64_t configured_for; // the number of a job, which may have ended; or NO_JOB
    int carve_out;           // of that job
} SmUse;

// The SMs of each group within which a cluster must lie.
typedef LIST(IntegerList) ClusterGroups;
typedef LIST(SmCommand) SmCommands;

typedef struct {
    const Config *config;
    ClusterGroups groups;
    Arena *arena;
    int context, first_sm;
    LIST(Grid *) grids;
    SmUse *use;
    uint64_t running;          // blocks that are sent, and neither back nor saved
    bool is_winding_down;      // no further launch may begin
    Grid *sender;              // of the next block, or NULL
    int sms_with_room, chosen; // for that block
    int chosen_group;
    uint16_t chosen_sms[CLUSTER_LIMIT]; // for its cluster, by rank
    uint64_t clusters_sent;
    Port port;
    Cycle last_change;
} Dispatcher;

void dispatcher_create(Dispatcher *dispatcher, Arena *arena, const Config *config, ClusterGroups groups,
                       int context, int first_sm);
Grid *dispatcher_add_stream(Dispatcher *dispatcher);
// Lets the blocks of the grid's job go out.
void dispatcher_open(Dispatcher *dispatcher, Grid *grid, Cycle now);
void dispatcher_wind_down(Dispatcher *dispatcher, bool winds_down, Cycle now);
// Whether a launch has begun and not ended.
bool dispatcher_is_mid_launch(const Dispatcher *dispatcher);

// The cycle in which it can next send a block, or NEVER.
Cycle dispatcher_next(const Dispatcher *dispatcher);
// Sends all the blocks of its cluster at once.
void dispatcher_send(Dispatcher *dispatcher, SmCommands *outbox);
// Ends must come in order, and after the sends of earlier cycles. Returns whether the grid has ended.
bool dispatcher_take_end(Dispatcher *dispatcher, Grid *grid, const BlockEnd *end);

// cluster.c
ClusterGroups cluster_groups(Arena *arena, const Config *config);
// Sets the chosen group and SMs. False if no group has room.
bool cluster_choose(Dispatcher *dispatcher, const Grid *grid);
// The number in the grid of a cluster's block.
uint64_t cluster_block(const Launch *launch, uint64_t cluster, uint32_t rank);

#endif
