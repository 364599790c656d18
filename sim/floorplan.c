// Which SMs share a GPC. TPCs are dealt in rounds to the GPCs that have room, and the lone ones come last. A
// larger chip repeats that.
#include "sim/launch.h"

typedef struct {
    int gpc;
    int lone; // its number among the lone TPCs, or NOT_STATED
} TpcPlace;

static TpcPlace place_of(const Config *config, int sm) {
    int tpc = sm / config->memory.crossbar.tpc_sms, gpcs = config->gpu.gpcs, lone = config->gpu.lone_tpcs,
        dealt = 0;
    if (gpcs != config->gpc_tpcs.count)
        return (TpcPlace){tpc % gpcs, NOT_STATED};
    EACH(tpcs, config->gpc_tpcs)
        dealt += *tpcs;
    int repeats = tpc / (dealt + lone);
    tpc %= dealt + lone;
    if (tpc >= dealt)
        return (TpcPlace){0, repeats * lone + tpc - dealt};
    for (int round = 0;; round++)
        for (int gpc = 0; gpc < gpcs; gpc++)
            if (round < config->gpc_tpcs.items[gpc] && !tpc--)
                return (TpcPlace){gpc, NOT_STATED};
}

int sm_gpc(const Config *config, int sm) {
    return place_of(config, sm).gpc;
}

int sm_cluster_group(const Config *config, int sm) {
    TpcPlace place = place_of(config, sm);
    return place.lone == NOT_STATED ? place.gpc : config->gpu.gpcs + place.lone;
}
