#include "mem/chip/crossbar.h"

int crossbar_read_share(const MemoryParams *params, int sms, int gpcs, int sm) {
    int tpc_sms = params->crossbar.tpc_sms, cpcs = gpcs * params->crossbar.cpcs, members = 0;
    for (int other = 0; other < sms; other++)
        members += other / tpc_sms % cpcs == sm / tpc_sms % cpcs;
    return MAX(params->crossbar.cpc_reads / MAX(members, 1), 1);
}

// A partition's slices lie at evenly spread distances, in another order for each GPC.
static int distance(const MemoryParams *params, int gpc, int slice) {
    int slices = params->l2.slices / params->l2.partitions, place = slice / params->l2.partitions;
    return params->crossbar.latency_spread * ((place + gpc * slices / 4) % slices) / slices;
}

void crossbar_create(Crossbar *crossbar, Arena *arena, const MemoryParams *params, int sms, int gpcs,
                     const uint8_t *sm_gpcs, gsl_rng *random) {
    *crossbar =
        (Crossbar){.params = params,
                   .sms = NEW(arena, CrossbarSm, sms),
                   .gpcs = NEW(arena, CrossbarGpc, gpcs),
                   .sm_gpcs = sm_gpcs,
                   .sm_partitions = NEW(arena, uint8_t, sms),
                   .sm_read_sector = ticks_of(SECTOR_BYTES / params->crossbar.sm_read_bandwidth),
                   .gpc_read_sector = ticks_of(SECTOR_BYTES / params->crossbar.gpc_read_bandwidth),
                   .gpc_joined_sector = ticks_of(SECTOR_BYTES / params->crossbar.gpc_joined_bandwidth),
                   .gpc_write_sector = ticks_of(SECTOR_BYTES / params->crossbar.gpc_write_bandwidth)};
    for (int sm = 0; sm < sms; sm++)
        crossbar->sm_partitions[sm] = (uint8_t)(sm_gpcs[sm] % params->l2.partitions);
    for (int gpc = 0; gpc < gpcs; gpc++) {
        crossbar->gpcs[gpc].waiting = NEW(arena, WaitingRead, COALESCER_ENTRIES);
        crossbar->gpcs[gpc].distances = NEW(arena, int, params->l2.slices);
        for (int slice = 0; slice < params->l2.slices; slice++)
            crossbar->gpcs[gpc].distances[slice] = distance(params, gpc, slice);
    }
    l2_create(&crossbar->l2, arena, params, random);
}

// A shared reply must still be handed round within the GPC.
APART static void share_gpc_port(const Crossbar *crossbar, CrossbarGpc *gpc, const Request *request,
                                 Cycle *wait) {
    Cycle now = request->stamp.cycle;
    WaitingRead *read = coalescer_entry(gpc->waiting, request);
    bool joins = coalescer_join(read, crossbar->params, request, now, wait);
    Ticks sector = joins ? crossbar->gpc_joined_sector : crossbar->gpc_read_sector;
    wait_for(wait, port_wait(&gpc->to_gpc, now, count_sectors(request->sectors) * sector));
    if (!joins)
        coalescer_note(read, request, now, *wait);
}

Cycle crossbar_reply(const Crossbar *crossbar, const Transaction *transaction) {
    const MemoryParams *params = crossbar->params;
    const Request *request = transaction->request;
    CrossbarSm *sm = &crossbar->sms[request->sm];
    CrossbarGpc *gpc = &crossbar->gpcs[crossbar->sm_gpcs[request->sm]];
    Cycle now = request->stamp.cycle;
    if (request->kind == REQUEST_FLUSH)
        return MAX(now + params->crossbar.latency, sm->writes_done);

    int sectors = count_sectors(request->sectors);
    Cycle wait = lag_shorten(&crossbar->l2.lag, now, transaction->wait);
    bool writes = request_writes(request);
    if (writes) {
        wait_for(&wait, port_wait(&gpc->from_gpc, now, sectors * crossbar->gpc_write_sector));
    } else {
        if (request->may_join)
            share_gpc_port(crossbar, gpc, request, &wait);
        else
            wait_for(&wait, port_wait(&gpc->to_gpc, now, sectors * crossbar->gpc_read_sector));
        wait_for(&wait, port_wait(&sm->to_sm, now, sectors * crossbar->sm_read_sector));
    }
    Cycle arrival = now + params->crossbar.latency + (sectors - 1) * params->crossbar.sector_latency +
                    gpc->distances[transaction->home] +
                    lag_shorten(&crossbar->l2.lag, now, transaction->latency) + wait;
    if (writes)
        sm->writes_done = MAX(sm->writes_done, arrival);
    return arrival;
}

Cycle crossbar_serve(const Crossbar *crossbar, const Request *request) {
    Transaction transaction;
    crossbar_route(crossbar, request, &transaction);
    l2_look_up(&crossbar->l2, &transaction, NULL);
    l2_await_data(&crossbar->l2, &transaction);
    return crossbar_reply(crossbar, &transaction);
}
