// Telling launches apart by what they do, and estimating one from the timed ones of its kind.
#include "sim/sample/parts.h"

#include <math.h>
#include <stdlib.h>

enum {
    KIND_LIMIT = 64,  // of a kernel
    FEW = 4,          // by which two counts may differ whatever their size
    MINOR_PARTS = 20, // of a launch's instructions; a count below one such part is minor
};

// Of their data, by which the shares that two launches find in L2 may differ.
#define COLDNESS_TOLERANCE 0.15

Work work_copy(Arena *arena, const Work *work) {
    Work copy = *work;
    copy.tallies = memcpy(NEW(arena, Tally, work->count), work->tallies, (size_t)work->count * sizeof(Tally));
    return copy;
}

bool have_one_block(const Launch *a, const Launch *b) {
    return memcmp(a->block, b->block, sizeof a->block) == 0 &&
           memcmp(a->cluster, b->cluster, sizeof a->cluster) == 0 && a->shared_bytes == b->shared_bytes &&
           a->occupancy.carve_out == b->occupancy.carve_out && a->descriptor == b->descriptor;
}

// As a share of the larger count, or of `least` if that is more.
static double apart(uint64_t a, uint64_t b, uint64_t least) {
    uint64_t difference = MAX(a, b) - MIN(a, b);
    return difference <= FEW ? 0 : (double)(difference - FEW) / (double)MAX(MAX(a, b), least);
}

// A few warps with much to do may set a launch's time, which the longest warp shows. An instruction's count
// matters only as far as it comes near `least`.
static double distance(const Work *a, const Work *b, uint64_t least, double limit) {
    double most = fmax(fmax(apart(a->longest_warp, b->longest_warp, 0), apart(a->touches, b->touches, 0)),
                       apart(a->instructions, b->instructions, 0));
    for (const Tally *x = a->tallies, *y = b->tallies; x < a->tallies + a->count && most <= limit; x++, y++)
        if (tally_executed(x) || tally_executed(y))
            most = fmax(fmax(most, apart(tally_executed(x), tally_executed(y), least)),
                        apart(tally_executed(x) + x->sectors + x->bank_conflicts,
                              tally_executed(y) + y->sectors + y->bank_conflicts, least));
    return most;
}

static bool has_memo(const Kind *kind, const Work *work) {
    return work->precedent && kind->memo.precedent == work->precedent;
}

static double distance_from_kind(const Kind *kind, const Work *work, double limit) {
    if (has_memo(kind, work))
        return kind->memo.distance;
    return distance(&kind->work, work, work->instructions / MINOR_PARTS, limit);
}

bool is_same_work(const Work *a, const Work *b) {
    return distance(a, b, 0, LEAST_BOUND) <= LEAST_BOUND;
}

// One more block than the SMs take evenly may cost as much as many.
static bool have_one_shape(const Config *config, const Launch *a, const Launch *b) {
    int64_t first = divide_up((int64_t)launch_blocks(a), config->gpu.sms),
            second = divide_up((int64_t)launch_blocks(b), config->gpu.sms);
    return have_one_block(a, b) && (double)llabs(first - second) <= config->timing.tolerance * (double)first;
}

Kind *kind_find(const Sampler *sampler, History *history, const Work *work, double coldness) {
    double least = sampler->config->timing.tolerance;
    int nearest = -1;
    for (int place = 0; place < history->kinds.count && (nearest < 0 || least > 0); place++) {
        const Kind *kind = history->kinds.items[place];
        if (!have_one_shape(sampler->config, &kind->launch, sampler->job->launch) ||
            fabs(kind->coldness - coldness) > COLDNESS_TOLERANCE)
            continue;
        double own = distance_from_kind(kind, work, least);
        if (own < least || (own == least && nearest < 0)) {
            least = own;
            nearest = place;
        }
    }
    if (nearest < 0)
        return NULL;
    MOVE_TO_FRONT(history->kinds, nearest);
    return history->kinds.items[0];
}

void kind_destroy(Kind *kind) {
    arena_free(&kind->arena);
    free(kind);
}

Kind *kind_create(Sampler *sampler, History *history, double coldness) {
    if (history->kinds.count == KIND_LIMIT)
        kind_destroy(history->kinds.items[--history->kinds.count]);
    Kind *kind = *APPEND(sampler->arena, history->kinds) = resized(NULL, sizeof *kind);
    *kind = (Kind){.launch = *sampler->job->launch, .coldness = coldness};
    MOVE_TO_FRONT(history->kinds, history->kinds.count - 1);
    return kind;
}

// The first sample may have met an empty TLB, so it counts only while there is no other.
static int counted_samples(const Kind *kind, uint64_t least) {
    return (int)MIN(MAX(kind->samples - 1, least), KEPT_SAMPLES);
}

static double pace_before(const Kind *kind, int age) {
    return kind->paces[(kind->samples - 1 - (uint64_t)age) % KEPT_SAMPLES];
}

static double mean_pace(const Kind *kind) {
    int count = counted_samples(kind, 1);
    double sum = 0;
    for (int age = 0; age < count; age++)
        sum += pace_before(kind, age);
    return sum / count;
}

// From the slowest sample to the fastest, as a share of their time.
static double sample_spread(const Kind *kind) {
    double least = INFINITY, most = 0;
    for (int age = 0; age < counted_samples(kind, 2); age++) {
        least = fmin(least, pace_before(kind, age));
        most = fmax(most, pace_before(kind, age));
    }
    return (most - least) * (double)kind->work.instructions / (double)kind->sample.time;
}

// Samples grow rarer as the launches go on, and the sooner the better they agree.
bool kind_needs_sample(const Kind *kind) {
    if (kind->samples < FIRST_SAMPLES)
        return true;
    double own = sample_spread(kind), growth = own <= 0.02 ? 64 : own <= 0.05 ? 8 : own <= 0.15 ? 1.5 : 1;
    return (double)(kind->launches + 1) >= growth * (double)kind->sampled_at;
}

static Cycle overhead_of(const Sampler *sampler, const Outcome *outcome) {
    return MIN(sampler->config->launch.overhead, outcome->time);
}

void kind_add_sample(const Sampler *sampler, Kind *kind, const Work *work, const Outcome *outcome) {
    arena_free(&kind->arena);
    kind->work = work_copy(&kind->arena, work);
    kind->memo = (Memo){.outcome = outcome_create(&kind->arena, sampler->config, sampler->job->launch)};
    kind->sample = outcome_create(&kind->arena, sampler->config, sampler->job->launch);
    outcome_add(&kind->sample, outcome, WHOLE_OUTCOME);
    kind->sample.estimate = outcome->estimate;
    kind->paces[kind->samples++ % KEPT_SAMPLES] =
        (double)(outcome->time - overhead_of(sampler, outcome)) / (double)work->instructions;
    kind->sampled_at = ++kind->launches;
    kind->pointer_hash = sampler->pointer_hash;
}

static void make_memo(const Sampler *sampler, Kind *kind, const Work *work) {
    const Outcome *sample = &kind->sample;
    Outcome *outcome = &kind->memo.outcome;
    outcome_clear(outcome);
    double time = (double)overhead_of(sampler, sample) + mean_pace(kind) * (double)work->instructions;
    outcome_add(
        outcome, sample,
        (Scale){time / (double)sample->time, (double)work->instructions / (double)kind->work.instructions});
    correct_counts(outcome, sample, kind->work.tallies, work->tallies);
    kind->memo.distance = distance_from_kind(kind, work, 1);
    kind->memo.precedent = work->precedent;
}

void kind_estimate(const Sampler *sampler, Kind *kind, const Work *work, Outcome *outcome) {
    if (!has_memo(kind, work))
        make_memo(sampler, kind, work);
    *outcome = kind->memo.outcome;
    // Two samples say little of how far a third may lie from them.
    double doubt =
        LEAST_BOUND + sample_spread(kind) * (1 + 2.0 / (double)kind->samples) + kind->memo.distance;
    // A short launch waits for a few lines. With other pointers, those may lie in another partition.
    const MemoryParams *memory = &sampler->config->memory;
    bool has_moved = kind->pointer_hash != sampler->pointer_hash;
    double luck = has_moved && memory->l2.partitions > 1 ? 2 * memory->l2.far_latency : 0;
    outcome->estimate =
        (Estimate){BASIS_LAUNCHES, .bound = (Cycle)ceil(fmax(doubt * (double)outcome->time, luck)) +
                                            kind->sample.estimate.bound};
    kind->launches++;
}
