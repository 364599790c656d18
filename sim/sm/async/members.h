// What the asynchronous units keep for each warp and block.
#ifndef SIM_SM_ASYNC_MEMBERS_H
#define SIM_SM_ASYNC_MEMBERS_H

#include "sim/launch.h"

// A bit for each warp of an SM: slot_stride to a sub-core.
typedef uint64_t WarpMask;

enum { GROUP_HISTORY = 16, BLOCK_WARPGROUP_LIMIT = BLOCK_WARP_LIMIT / WARPGROUP_WARPS };

// A try to wait at an mbarrier.
typedef struct {
    const Op *op; // NULL for none
    LaneMask lanes;
    uint32_t barrier;
    bool phase; // that has yet to end
    Cycle since, until;
    bool is_dozing; // at a NANOSLEEP after the try
} Sleep;

typedef struct {
    Sleep sleep, last_try;         // the second has no op if its lanes named several mbarriers
    const Op *waker;               // that ended its last sleep
    struct Packet *later_arrivals; // at mbarriers, behind its loads
    uint64_t products, groups;     // WGMMAs that it has issued, and their groups that it has closed
    uint64_t awaited_group;
    uint64_t cluster_arrivals;
    int registers; // of a thread
} AsyncWarp;

typedef struct {
    WarpMask arrived, waiting; // at WARPGROUP.ARRIVE, and for a group
    uint64_t products, groups_ended;
    Cycle ended_at[GROUP_HISTORY];
    LIST(Wgmma) partial; // that only some of its warps have issued; a new block keeps the room
} Warpgroup;

// A block that is launched without a cluster is in one of its own.
typedef struct {
    uint64_t number; // that no other cluster of its context has
    uint32_t rank;
    uint16_t sms[CLUSTER_LIMIT]; // by rank
    // Its barrier.
    WarpMask arrived_warps, waiting;
    uint32_t arrived_blocks, exited_blocks;
    uint64_t rounds;
} ClusterPlace;

#endif
