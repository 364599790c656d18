// The barrier of a cluster. A block tells all blocks when its last warp has arrived, and each counts for
// itself.
#include "sim/sm/sm.h"

// The same for all pairs of a cluster, so that no block hears of the next round before it has seen this one
// end.
static Cycle barrier_latency(const Sm *sm, int blocks) {
    const Config *config = sm->config;
    return config->cluster.barrier_latency +
           (blocks > config->memory.crossbar.tpc_sms ? config->cluster.wide_barrier : 0);
}

static void tell_all(Sm *sm, const Warp *warp, PacketKind kind, Cycle now) {
    int blocks = launch_cluster_blocks(warp->block->launch);
    for (int rank = 0; rank < blocks; rank++)
        packet_post(sm, packet_create(sm, warp, kind, rank, 0), now + barrier_latency(sm, blocks));
}

static void tell_if_all_arrived(Sm *sm, const Warp *warp, Cycle now) {
    Block *block = warp->block;
    if (!block->running || block->running & ~block->cluster.arrived_warps)
        return;
    block->cluster.arrived_warps = 0;
    tell_all(sm, warp, PACKET_BLOCK_ARRIVAL, now);
}

void cluster_arrive(Sm *sm, Warp *warp, Cycle now) {
    warp->block->cluster.arrived_warps |= warp_bit(warp);
    tell_if_all_arrived(sm, warp, now);
}

void cluster_wait(Warp *warp) {
    ClusterPlace *cluster = &warp->block->cluster;
    if (warp->async.cluster_arrivals <= cluster->rounds)
        return;
    cluster->waiting |= warp_bit(warp);
    warp_detain(warp, STALL_BARRIER);
}

void cluster_note_exit(Sm *sm, const Warp *warp, Cycle now) {
    if (warp->block->running)
        tell_if_all_arrived(sm, warp, now);
    else if (launch_cluster_blocks(warp->block->launch) > 1)
        tell_all(sm, warp, PACKET_BLOCK_EXIT, now);
}

void cluster_take_news(Sm *sm, Block *block, const Packet *packet, Cycle now) {
    ClusterPlace *cluster = &block->cluster;
    *(packet->kind == PACKET_BLOCK_EXIT ? &cluster->exited_blocks : &cluster->arrived_blocks) |=
        1U << packet->rank;
    if (!cluster->arrived_blocks ||
        count_bits(cluster->arrived_blocks | cluster->exited_blocks) < launch_cluster_blocks(block->launch))
        return;
    cluster->arrived_blocks = 0;
    cluster->rounds++;
    EACH_BIT(index, cluster->waiting)
        warp_release(sm, &sm->warps[index], now);
    cluster->waiting = 0;
}
