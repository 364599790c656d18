// The crossbar, L2 and DRAM together. Every bandwidth is ample until a test narrows one.
#ifndef TESTS_MEM_CHIP_H
#define TESTS_MEM_CHIP_H

#include "mem/chip/crossbar.h"
#include "tests/mem/accesses.h"

enum { HIT = 100, FAR = 200, DRAM = 400, LATER = 10000, SMS = 4, GPCS = 2, AMPLE = 1 << 24 };

extern MemoryParams params;
extern Crossbar crossbar;

// Each slice has one set of four ways, and one channel that serves in order.
void describe(int slices, int partitions);
void build(unsigned long seed);
// Builds two partitions, and gives the SM that is in line 0's. The other partition's is `1 - near`.
int build_partitions(void);

// Returns its ticket. Unless the request says otherwise, a write or an atomic brings all its sectors.
int send_request(Request request);
int send_read(Cycle now, Line line);
// When the reply comes, if no more requests are sent.
Cycle arrival_of(int ticket);

// These return the cycles until the reply.
Cycle ask(RequestKind kind, Cycle now, int sm, Line line, unsigned sectors);
Cycle read_line(Cycle now, int sm, Line line);

#endif
