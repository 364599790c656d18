// Block-placement policies. The dispatcher sends blocks in order and at its own rate; a placement only says
// to which SM the next one goes. A new one is one file here and one row in placements.def.
#ifndef SCHED_BLOCK_PLACEMENT_H
#define SCHED_BLOCK_PLACEMENT_H

#include "base/bits.h"
#include "base/keys.h"

#include <stdbool.h>

enum { NO_SM = -1 };

// The chip during one launch.
typedef struct {
    int sms, capacity; // an empty SM has room for `capacity` blocks
    const int *room;   // for more blocks, in each SM
    const int *held;   // the launch's own blocks there; other launches may take room too
    uint64_t sent, blocks;
    int last; // the SM of the latest block; at first, the one before the launch's starting point
    // The chip's own order of visits. It names every SM, and some more than once.
    const int *order;
    int order_length;
    const int *precedence; // of each SM, from 0, where only some are to get one more block
} PlacementView;

// The warp instructions that an SM's blocks have issued when one of them ends, that one included.
typedef struct {
    uint64_t total, most;
} BlockWork;

typedef struct {
    const char *name;
    size_t state_size, state_size_per_sm; // together, the bytes that it has; zero when a launch begins

    // Returns an SM with room, or NO_SM to wait until a block ends; so not that while the chip is
    // empty. It is asked again after every end, and only while blocks are left and some SM has room.
    int (*choose)(const PlacementView *view, const void *state);
    // Both are optional, and see the view after the change.
    void (*sent)(const PlacementView *view, void *state);
    void (*ended)(const PlacementView *view, int sm, BlockWork work, void *state);
} BlockPolicy;

typedef struct {
    struct {
        int policy; // its place in PLACEMENTS
        const char *tpc_order;
    } placement;
} PlacementParams;

#define PLACEMENT(name) extern const BlockPolicy PLACEMENT_##name;
#include "sched/block/placements.def"
#undef PLACEMENT

// Ends in NULL.
extern const BlockPolicy *const PLACEMENTS[];
extern const Key PLACEMENT_KEYS[];

static inline int sm_after(const PlacementView *view, int sm) {
    return sm + 1 == view->sms ? 0 : sm + 1;
}

// The first SM after the last one that has room for so many blocks, or NO_SM.
static inline int next_with_room(const PlacementView *view, int blocks) {
    for (int sm = view->last + 1; sm < view->sms; sm++)
        if (view->room[sm] >= blocks)
            return sm;
    for (int sm = 0; sm <= view->last; sm++)
        if (view->room[sm] >= blocks)
            return sm;
    return NO_SM;
}

// The blocks of such a grid may wait for one another, so none may be held back.
static inline bool grid_fits_at_once(const PlacementView *view) {
    return view->blocks <= (uint64_t)view->sms * (uint64_t)view->capacity;
}

#endif
