// What one SM has done to global memory since the last commit.
//
// Between commits the store does not change. An SM reads it through its own journal, and so sees its own
// stores at once. At each multiple of l2.visibility_period all journals are applied in (cycle, SM) order.
// Atomics and coherent loads are performed only then; their trip to L2 takes longer, so no warp waits for it.
#ifndef MEM_VALUES_JOURNAL_H
#define MEM_VALUES_JOURNAL_H

#include "mem/coalescer.h"
#include "mem/values/store.h"

enum { JOURNAL_FILTER_WORDS = 64 };

// An access that waits for the commit.
typedef struct {
    Access access;
    Extent extent;
    void *owner; // who takes the answer
} Deferred;

typedef struct {
    Stamp stamp;
    Line line;
    int deferred; // its place in the journal's list, or -1 for a store to `line`
    struct Journal *journal;
    uint32_t written[4]; // for each byte of a word, a bit for each word
    uint8_t bytes[LINE_BYTES];
} JournalEntry;

// All zero, with an arena, is an empty journal.
typedef struct Journal {
    Arena *arena;
    LIST(JournalEntry) entries;
    LIST(Line) lines; // of the entries again, for a quick search
    LIST(Deferred) deferred;
    // Hashes of the lines stored to, and of those with atomics: most loads need look no further.
    uint64_t stored[JOURNAL_FILTER_WORDS], updated[JOURNAL_FILTER_WORDS];
} Journal;

// Performs a global access whose addresses are valid, and gives its lines. False when the access is
// deferred, so that it has no answer yet; a deferred load is made coherent.
bool journal_perform(Journal *journal, Store *store, Access *access, const Extent *extent, Cycle now,
                     void *owner, LineSet *lines);

// These two are for bytes in a row, whose addresses are valid.
void journal_read(const Journal *journal, Store *store, uint64_t address, uint32_t size, uint8_t *bytes);
void journal_write(Journal *journal, uint64_t address, uint32_t size, const uint8_t *bytes, Cycle now);

// Applies one entry to the store. Returns its access, now answered, if it was a deferred one.
const Deferred *journal_commit(const JournalEntry *entry, Store *store);
void journal_clear(Journal *journal);

#endif
