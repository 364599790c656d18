#include "sched/block/placement.h"

const BlockPolicy *const PLACEMENTS[] = {
#define PLACEMENT(name) &PLACEMENT_##name,
#include "sched/block/placements.def"
#undef PLACEMENT
    NULL,
};

static const char *const NAMES[] = {
#define PLACEMENT(name) #name,
#include "sched/block/placements.def"
    NULL,
};

const Key PLACEMENT_KEYS[] = {
    CHOICE_KEY(PlacementParams, placement, policy, NAMES, "how a block's SM is chosen"),
    TEXT_KEY(PlacementParams, placement, tpc_order, "in which h100 visits TPCs; those not named come last",
             .need = NEEDS_TPC_ORDER),
    {0},
};
