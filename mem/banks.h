// The banks of shared memory, which are those of L1's data too. Each gives one word a cycle, to as many lanes
// as want that word.
#ifndef MEM_BANKS_H
#define MEM_BANKS_H

#include "mem/values/transfer.h"

// A wavefront is one cycle of the banks.
typedef struct {
    int wavefronts;
    int conflicts; // how many of them an access without conflicts would not need
} BankCost;

// What lanes that want the same word do.
typedef enum {
    BANKS_TAKE_TURNS, // as in an atomic
    BANKS_SHARE,
    BANKS_PAIR, // they share it, and in a wide access twice as many lanes may then go together
} BankRule;

BankCost banks_cost(const Access *access, const Extent *extent, int banks, BankRule rule);

#endif
