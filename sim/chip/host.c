#include "sim/chip/host.h"

Cycle host_prefetch(Host *host, const Launch *launch, Cycle now) {
    Cycle done = now;
    EACH(index, launch->prefetches) {
        const Buffer *buffer = &host->store->buffers.items[*index];
        Cycle arrival = uvm_prefetch(host->uvm, buffer->address, buffer->bytes, now);
        done = MAX(done, arrival);
    }
    return done;
}

HostFigures host_figures(const Host *host, Cycle elapsed) {
    HostFigures figures = {.elapsed = elapsed};
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const LinkWay *way = &host->link.ways[direction];
        figures.bytes[direction] = way->bytes;
        figures.link_use[direction] = (double)way->bytes * way->cycles_per_byte / (double)elapsed;
    }
    if (host->uvm) {
        figures.paging = host->uvm->counts;
        figures.driver_cycles = host->uvm->waited;
        figures.history = host->uvm->history;
    }
    return figures;
}
