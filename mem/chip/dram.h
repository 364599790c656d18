// DRAM channels, each with a data bus, banks with an open row, and refresh.
// The controller is taken to reorder well: a request that waits for its bank does not hold up the bus.
#ifndef MEM_CHIP_DRAM_H
#define MEM_CHIP_DRAM_H

#include "base/arena.h"
#include "base/system/cache.h"
#include "mem/line.h"
#include "mem/params.h"
#include "mem/port.h"
#include "mem/spread.h"

#include <gsl/gsl_rng.h>

typedef struct {
    uint32_t open_row; // plus one
    Cycle opened_at;
} DramBank;

typedef struct {
    _Alignas(CPU_LINE_BYTES) Port bus; // threads serve different channels
    Port activations;
    Cycle next_refresh;
    DramBank *banks;
    uint64_t sectors_read, sectors_written;
} DramChannel;

typedef struct {
    const MemoryParams *params;
    DramChannel *channels;
    Ticks read_sector, write_sector, request, activate;
    Divisor row_lines, partition_channels, banks;
    uint32_t salt;
    int channel_count;
} Dram;

// Sectors of one line, on their way to or from a channel.
typedef struct {
    uint32_t row; // in the channel
    uint16_t channel;
    uint8_t sectors; // how many
    bool is_write;
} DramAccess;

// The generator gives each channel's refresh its phase, and rows their banks.
void dram_create(Dram *dram, Arena *arena, const MemoryParams *params, gsl_rng *random);

// For sectors of the partition's line number `index`.
static inline DramAccess dram_locate(const Dram *dram, uint32_t partition, uint32_t index, unsigned sectors,
                                     bool is_write) {
    Division row = spread(divide(index, dram->row_lines).quotient, dram->partition_channels, ~dram->salt);
    return (DramAccess){row.quotient, (uint16_t)(partition * dram->partition_channels.value + row.remainder),
                        (uint8_t)count_sectors(sectors), is_write};
}

// Returns the cycles that the access takes beyond dram.latency. It changes only its channel.
Cycle dram_access(const Dram *dram, DramAccess access, Cycle now);

#endif
