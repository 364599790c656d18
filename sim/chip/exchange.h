// What happens between windows: the SMs' requests are served, and their journals committed. When there is
// enough of that work the team shares it, with the same result.
#ifndef SIM_CHIP_EXCHANGE_H
#define SIM_CHIP_EXCHANGE_H

#include "base/system/cache.h"
#include "mem/chip/l2.h"
#include "mem/values/journal.h"
#include "sim/chip/calendar.h"

typedef struct Gpu Gpu;
typedef struct Sm Sm;

// One of a transaction's accesses to DRAM.
typedef struct {
    Stamp stamp;
    Cycle sent_at; // on L2's clock
    DramAccess access;
    Cycle *wait; // in the transaction
    Cycle waited;
} Transfer;

typedef LIST(Transfer) TransferList;
typedef LIST(Transaction *) TransactionList;

// What a member of the team sorts with.
typedef struct {
    _Alignas(CPU_LINE_BYTES) Arena arena;
    LIST(int) picked; // transactions, by number
    TransactionList in_order;
    int starts[WINDOW_LIMIT + 1];
    Calendar calendar;
} Sorter;

// A share of L2's groups, of DRAM's channels and of the lines to commit.
typedef struct {
    _Alignas(CPU_LINE_BYTES) Arena arena;
    TransactionList transactions; // of its groups, in order
    TransferList *transfers;      // of those transactions, for each shard's channels
    LIST(Transfer *) in_order;    // of its own channels
} Shard;

// An SM with requests in the window.
typedef struct {
    Sm *sm;
    int gpc, first_transaction, count;
} Sender;

typedef struct {
    int shard_count;
    Shard *shards;
    uint8_t *group_shards, *channel_shards;
    Sorter *sorters; // for each member of the team
    LIST(Sender) senders;
    LIST(Transaction) transactions; // SM by SM
    // Beside them, so that a thread can pick and sort its own without touching any.
    uint8_t *transaction_shards;
    uint16_t *transaction_cycles; // cycles from the window's start
    int window;                   // its length
    LIST(Journal *) journals;     // that are not empty
} Exchange;

void exchange_create(Gpu *gpu);
void exchange_destroy(Gpu *gpu);

// Gives each request that was sent before `end` the cycle of its reply.
void exchange_serve(Gpu *gpu, Cycle end);

// commit.c. Makes the SMs' stores visible to one another, and answers the accesses that waited for that.
void exchange_commit(Gpu *gpu);

#endif
