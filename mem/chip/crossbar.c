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
                   .tlb_miss = ticks_of(params->tlb.miss_interval),
                   .tlb_lines = divisor_of(params->tlb.reach / LINE_BYTES),
                   .sm_read_sector = ticks_of(SECTOR_BYTES / params->crossbar.sm_read_bandwidth),
                   .gpc_read_sector = ticks_of(SECTOR_BYTES / params->crossbar.gpc_read_bandwidth),
                   .gpc_joined_sector = ticks_of(SECTOR_BYTES / params->crossbar.gpc_joined_bandwidth),
                   .gpc_write_sector = ticks_of(SECTOR_BYTES / params->crossbar.gpc_write_bandwidth)};
    for (int gpc = 0; gpc < gpcs; gpc++) {
        int members = 0;
        for (int sm = 0; sm < sms; sm++)
            members += sm_gpcs[sm] == gpc;
        crossbar->gpcs[gpc].far_sector =
            ticks_of(SECTOR_BYTES * sms / (params->l2.far_bandwidth * MAX(members, 1)));
        crossbar->gpcs[gpc].distances = NEW(arena, int, params->l2.slices);
        for (int slice = 0; slice < params->l2.slices; slice++)
            crossbar->gpcs[gpc].distances[slice] = distance(params, gpc, slice);
    }
    l2_create(&crossbar->l2, arena, params, random);
}

// Returns the wait. A shared reply must still be handed round within the GPC.
static inline Cycle pass_ports(const Crossbar *crossbar, CrossbarSm *sm, CrossbarGpc *gpc,
                               const Transaction *transaction) {
    const Request *request = transaction->request;
    Cycle now = request->stamp.cycle;
    if (request->kind != REQUEST_READ)
        return port_wait(&gpc->from_gpc, now, request_flits(request) * crossbar->gpc_write_sector);
    int sectors = count_sectors(request->sectors);
    Ticks sector = transaction->has_joined ? crossbar->gpc_joined_sector : crossbar->gpc_read_sector;
    Cycle wait = port_wait(&gpc->to_gpc, now, sectors * sector);
    wait_for(&wait, port_wait(&sm->to_sm, now, sectors * crossbar->sm_read_sector));
    return wait;
}

// Returns the wait at the link between the partitions. A miss joins that queue when it is sent, as it does
// all others, though its data is yet to come. So a busy link ends its work later than it seems to, and with
// it the last writes. But writes get half of the link at least, or a burst of misses would stop the LSU.
static inline Cycle pass_link(const Crossbar *crossbar, CrossbarSm *sm, CrossbarGpc *gpc,
                              const Transaction *transaction) {
    const MemoryParams *params = crossbar->params;
    Cycle now = transaction->request->stamp.cycle;
    Ticks duration = transaction->far_bytes * gpc->far_sector / SECTOR_BYTES;
    int delay = transaction->waiter == NO_WAITER ? 0 : params->crossbar.latency + transaction->latency;
    Cycle true_wait = port_wait(&gpc->far_in_fact, now + delay, duration);
    Cycle wait = port_wait(&gpc->far, now, duration);
    if (!request_is_posted(transaction->request))
        return wait;
    sm->writes_done = MAX(sm->writes_done, now + true_wait);
    Cycle own_wait = port_wait(&gpc->far_writes, now, 2 * duration);
    return MIN(wait, own_wait);
}

Cycle crossbar_reply(const Crossbar *crossbar, const Transaction *transaction) {
    const MemoryParams *params = crossbar->params;
    const Request *request = transaction->request;
    CrossbarSm *sm = &crossbar->sms[request->sm];
    CrossbarGpc *gpc = &crossbar->gpcs[crossbar->sm_gpcs[request->sm]];
    Cycle now = request->stamp.cycle, wait = lag_shorten(&crossbar->l2.lag, now, transaction->wait);
    wait_for(&wait, pass_ports(crossbar, sm, gpc, transaction));
    if (transaction->far_bytes)
        wait_for(&wait, pass_link(crossbar, sm, gpc, transaction));
    int trip = params->crossbar.latency +
               (count_sectors(request->sectors) - 1) * params->crossbar.sector_latency +
               gpc->distances[transaction->home];
    if (!tlb_look_up(&sm->tlb, params->tlb.entries, divide(request->line, crossbar->tlb_lines).quotient)) {
        wait_for(&wait, port_wait(&gpc->tlb, now, crossbar->tlb_miss));
        trip += params->tlb.miss_latency;
    }
    Cycle arrival = now + wait + trip;
    if (request_is_posted(request))
        sm->writes_done = MAX(sm->writes_done, now + wait);
    else
        arrival += lag_shorten(&crossbar->l2.lag, now, transaction->latency);
    if (transaction->waiter == NO_WAITER)
        return arrival;
    DramWaiter *waiter = group_waiter(&crossbar->l2.slice_groups[transaction->group], transaction->waiter);
    waiter->arrival = arrival;
    waiter->trip = trip;
    return NEVER;
}

Cycle crossbar_reply_late(const Crossbar *crossbar, const DramWaiter *waiter, Cycle answered_at) {
    CrossbarSm *sm = &crossbar->sms[waiter->sm];
    if (waiter->is_posted)
        sm->writes_done = MAX(sm->writes_done, answered_at);
    return MAX(waiter->arrival, answered_at + waiter->trip);
}
