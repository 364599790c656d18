// What the files of the sampler share.
#ifndef SIM_SAMPLE_PARTS_H
#define SIM_SAMPLE_PARTS_H

#include "mem/values/undo.h"
#include "sim/sample/sampler.h"

// No estimate claims to be closer than this. Runs of one launch differ by as much.
#define LEAST_BOUND 0.01

enum { FIRST_SAMPLES = 2, KEPT_SAMPLES = 6, POINTER_PLACES = 4096 };

// What an untimed run has found that a launch does.
typedef struct {
    Tally *tallies; // for each instruction
    int count;
    uint64_t instructions, longest_warp, touches;
    uint64_t precedent; // the number of the one that has it, from 1; else 0
} Work;

// What a kind has worked out for a precedent's work, which is likely to come again.
typedef struct {
    uint64_t precedent; // 0 while there is none
    double distance;
    Outcome outcome;
} Memo;

// Launches that are alike.
typedef struct {
    Arena arena;
    Launch launch;   // the first; only its shape is looked at
    double coldness; // the share of its data that L2 is not likely to hold
    Work work;       // of the latest sample
    Outcome sample;
    Memo memo;                  // since that
    uint64_t pointer_hash;      // of the pages that its pointers lead to
    double paces[KEPT_SAMPLES]; // of the latest samples, in a ring: their time for each instruction
    uint64_t samples, launches, sampled_at;
} Kind;

// A parameter that points into a buffer.
typedef struct {
    uint64_t address;
    uint32_t offset; // in constant bank 0
    double share;    // of the launch's touches, that lie between it and the next
} Pointer;

typedef LIST(Pointer) Pointers; // by their places in the store

// A launch whose work depends on no data, and which others may therefore repeat without being looked at.
typedef struct {
    Arena arena;
    Launch launch;
    uint32_t *words;  // of constant bank 0
    uint8_t *roles;   // WordRole
    bool *is_pointer; // for each pair of words
    int word_count;
    bool is_lenient; // its work does depend on data, but is not likely to
    Pointers pointers;
    Work work;
    Trail trail;
} Precedent;

// What the sampler knows of a kernel. Its lists have the latest used first.
typedef struct {
    const Tally *totals;    // which all copies of its code share
    bool has_been_launched; // before the launch in hand
    LIST(Kind *) kinds;
    LIST(Precedent *) precedents;
    bool follows_data; // some launch was not oblivious, so no further one is looked at for that
    uint64_t doubted_repeats, checks, checked_at; // the last counts in the first
    bool makes_calls;                             // of the driver, which cannot be taken back
} History;

typedef struct {
    uint64_t address, used_at; // the second, on the count of DRAM's bytes
} PointerUse;

typedef struct {
    const Precedent *precedent;
    Pointers pointers;
    uint64_t fetched_bytes; // from DRAM, by its estimate
} SkippedLaunch;

// The launches since the last one that has run.
typedef struct {
    Arena arena;
    LIST(SkippedLaunch) launches;
} Backlog;

struct Sampler {
    Arena *arena;
    Device *device;
    Gpu *gpu;
    const Config *config;
    LIST(History *) histories;
    Undo undo; // without copies until the first trial
    Backlog backlog;
    uint64_t precedents_ever, dram_bytes;
    PointerUse uses[POINTER_PLACES];
    // Of the launch in hand.
    const StreamJob *job;
    uint64_t pointer_hash;
    Arena scratch;
    bool has_memory;
    Error *error;
};

// run.c. These take the blocks of the launch in hand from `first` on, and add to the outcome.
// With `blocks` 0, all of them. The survey may be NULL.
bool run_untimed(Sampler *sampler, uint64_t first, uint64_t blocks, Survey *survey, Tally *tallies);
// Begins a timed run. The job must stay where it is until that has ended.
bool begin_timed(Sampler *sampler, StreamJob *part, uint64_t first, Outcome *outcome);
// Runs it on to a cycle, or with NEVER to its end.
bool go_on_timed(Sampler *sampler, Cycle until, Outcome *outcome);
bool run_timed(Sampler *sampler, Outcome *outcome);
// Counts what the timed outcome, once scaled, has for `before` as if it had been `now`.
void correct_counts(Outcome *outcome, const Outcome *timed, const Tally *before, const Tally *now);

// stretches.c. Times a large grid only until it is steady, and any other in full.
bool run_in_stretches(Sampler *sampler, Outcome *outcome);

// kinds.c
bool have_one_block(const Launch *a, const Launch *b);
// The nearest that is alike, or NULL.
Kind *kind_find(const Sampler *sampler, History *history, const Work *work, double coldness);
Kind *kind_create(Sampler *sampler, History *history, double coldness);
bool kind_needs_sample(const Kind *kind);
void kind_add_sample(const Sampler *sampler, Kind *kind, const Work *work, const Outcome *outcome);
// The outcome's lists are then the kind's, and last until it is next used.
void kind_estimate(const Sampler *sampler, Kind *kind, const Work *work, Outcome *outcome);
void kind_destroy(Kind *kind);
bool is_same_work(const Work *a, const Work *b);
Work work_copy(Arena *arena, const Work *work);

// pointers.c
Pointers pointers_of(Arena *arena, const Store *store, const Launch *launch);
void pointers_weigh(Pointers *pointers, const Trail *trail);
double pointers_coldness(const Sampler *sampler, const Pointers *pointers);
// Of the pages that they lead to, each of which lies in one partition of L2.
uint64_t pointers_hash(const Sampler *sampler, const Pointers *pointers);
// The launch in hand has used them, and moved so many bytes of DRAM.
void pointers_note_use(Sampler *sampler, const Pointers *pointers, uint64_t dram_bytes);
// Adds the touches of a trail, each moved as far as its pointer has.
void trail_add_moved(Trail *sum, const Trail *trail, const Pointers *from, const Pointers *to);

// backlog.c
void backlog_add(Sampler *sampler, const Precedent *precedent, const Pointers *pointers,
                 const Outcome *outcome);
// Adds its touches to those that L2 has yet to see. This comes before any launch runs.
void backlog_settle(Sampler *sampler);
void backlog_clear(Backlog *backlog);

// precedents.c
// The one that the launch in hand repeats, or NULL. It then gives that one's pointers as they are now,
// and tells whether the work is only likely to be the same.
const Precedent *precedent_find(Sampler *sampler, History *history, Pointers *pointers, bool *is_doubted);
// If the launch in hand is oblivious. It then takes the trail, and leaves it empty.
void precedent_add(Sampler *sampler, History *history, const Work *work, const Pointers *pointers,
                   Trail *trail);
// Whether the launch in hand must still show in a trial that it does its precedent's work.
bool doubted_repeat_needs_check(History *history);
// If it has done other work, the kernel loses its precedents, and gets no more.
void precedent_check(History *history, const Precedent *precedent, const Work *work);
void precedent_destroy(Precedent *precedent);

// Moves an item of a list of pointers to its front.
#define MOVE_TO_FRONT(list, place)                                                 \
    do {                                                                           \
        void *moved = (list).items[place];                                         \
        memmove((list).items + 1, (list).items, (size_t)(place) * sizeof(void *)); \
        (list).items[0] = moved;                                                   \
    } while (0)

#endif
