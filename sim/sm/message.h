// What passes between an SM and the dispatcher.
#ifndef SIM_SM_MESSAGE_H
#define SIM_SM_MESSAGE_H

#include "sim/launch.h"

typedef enum {
    COMMAND_START,   // a block
    COMMAND_STOP,    // the blocks, as far as the preemption mechanism says
    COMMAND_RESUME,  // the context's saved blocks
    COMMAND_RELEASE, // a launch's blocks, whose prerequisite has ended
} SmCommandKind;

typedef struct {
    Cycle cycle;
    SmCommandKind kind;
    int sm, context;
    const Launch *launch; // of a start
    uint64_t number;      // of the block
    uint64_t cluster;
    uint32_t rank;
    uint16_t cluster_sms[CLUSTER_LIMIT];
    bool is_early;   // the launch before it has not ended
    bool configures; // the SM is empty, and first sets its caches up
    int carve_out;   // for that
} SmCommand;

// A block has left its SM.
typedef struct {
    Stamp stamp;
    int sm;
    BlockFate fate;
    const Launch *launch;
    uint64_t number;
    BlockWork work;     // only from an SM that has a watch
    bool has_released;  // the launch that depends on this one, before it left
    bool only_releases; // it does that now, and stays
} BlockEnd;

#endif
