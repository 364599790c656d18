// The host beside the chip: its link, and the driver that pages managed memory.
#ifndef SIM_CHIP_HOST_H
#define SIM_CHIP_HOST_H

#include "sim/figures.h"

typedef struct {
    const Store *store;
    HostLink link;
    Uvm *uvm; // NULL without managed memory
} Host;

// The cycles so far in which a fault was waiting for the driver.
static inline Cycle host_waited(const Host *host) {
    return host->uvm ? host->uvm->waited : 0;
}

// Of the buffers that the launch names. Returns when all have arrived.
Cycle host_prefetch(Host *host, const Launch *launch, Cycle now);
HostFigures host_figures(const Host *host, Cycle elapsed);

#endif
