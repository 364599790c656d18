// A launch whose branches and addresses depend on no data does the same work whenever it has the same
// parameters. That holds for other pointers too, as long as those steer nothing and lie alike in their lines.
#include "sim/code/steering.h"
#include "sim/sample/parts.h"

#include <stdlib.h>

// For one kernel. The second is in whole trails.
enum { PRECEDENT_LIMIT = 128, TRAIL_LIMIT = 8 };
// A kernel's first doubted repeats are all checked, and then ever fewer.
enum { FIRST_CHECKS = 2, CHECK_GROWTH = 4 };

static const ConstantBank *bank_of(const Launch *launch) {
    return launch_banks(launch, launch->code_of_warp[0]);
}

// It does only where a repeat need not run for its values either.
static bool doubt_pays(const Sampler *sampler) {
    return sampler->gpu->setup.hooks.bring_memory;
}

static bool are_alike_pointers(const Store *store, const uint32_t *old, const uint8_t *new) {
    uint64_t before, now;
    memcpy(&before, old, sizeof before);
    memcpy(&now, new, sizeof now);
    return store_buffer_at(store, now) && before % LINE_BYTES == now % LINE_BYTES;
}

// One that marks an array's end is only compared, and its distance from the start sets the work.
static bool is_followed(const Precedent *precedent, int word) {
    uint64_t address;
    memcpy(&address, &precedent->words[word], sizeof address);
    EACH(pointer, precedent->pointers)
        if (pointer->address == address && pointer->share > 0)
            return true;
    return false;
}

typedef enum { LIKENESS_NONE, LIKENESS_DOUBTED, LIKENESS_SURE } Likeness;

static Likeness likeness_to(const Sampler *sampler, const Precedent *precedent) {
    const Launch *launch = sampler->job->launch;
    const ConstantBank *bank = bank_of(launch);
    if (!have_one_block(launch, &precedent->launch) ||
        memcmp(launch->grid, precedent->launch.grid, sizeof launch->grid) != 0 ||
        bank->size / 4 != (uint32_t)precedent->word_count)
        return LIKENESS_NONE;
    Likeness likeness = precedent->is_lenient ? LIKENESS_DOUBTED : LIKENESS_SURE;
    for (int word = 0; word < precedent->word_count; word++) {
        if (precedent->roles[word] == WORD_IDLE ||
            memcmp(&precedent->words[word], bank->bytes + 4 * word, 4) == 0)
            continue;
        int pair = word & ~1;
        if (!precedent->is_pointer[pair / 2] ||
            !are_alike_pointers(sampler->gpu->store, &precedent->words[pair], bank->bytes + 4 * pair))
            return LIKENESS_NONE;
        if (precedent->roles[word] != WORD_STEERS || precedent->is_lenient)
            continue;
        // A pointer that steers is mostly tested for null or for its alignment, which checks can bear out.
        if (!doubt_pays(sampler) || !is_followed(precedent, pair))
            return LIKENESS_NONE;
        likeness = LIKENESS_DOUBTED;
    }
    return likeness;
}

const Precedent *precedent_find(Sampler *sampler, History *history, Pointers *pointers, bool *is_doubted) {
    const Launch *launch = sampler->job->launch;
    Likeness likeness = LIKENESS_NONE;
    int place = 0;
    while (place < history->precedents.count &&
           !(likeness = likeness_to(sampler, history->precedents.items[place])))
        place++;
    if (!likeness)
        return NULL;
    *is_doubted = likeness == LIKENESS_DOUBTED;
    MOVE_TO_FRONT(history->precedents, place);
    const Precedent *precedent = history->precedents.items[0];
    *pointers = (Pointers){0};
    EACH(before, precedent->pointers) {
        Pointer *pointer = APPEND(&sampler->scratch, *pointers);
        *pointer = *before;
        if (precedent->roles[before->offset / 4] != WORD_IDLE)
            memcpy(&pointer->address, bank_of(launch)->bytes + before->offset, sizeof pointer->address);
    }
    return precedent;
}

void precedent_destroy(Precedent *precedent) {
    trail_free(&precedent->trail);
    arena_free(&precedent->arena);
    free(precedent);
}

static void forget_oldest(History *history, size_t room) {
    int kept = 0;
    for (size_t touches = 0; kept < MIN(history->precedents.count, PRECEDENT_LIMIT) && touches <= room;
         kept++)
        touches += history->precedents.items[kept]->trail.capacity;
    while (history->precedents.count > kept)
        precedent_destroy(history->precedents.items[--history->precedents.count]);
}

bool doubted_repeat_needs_check(History *history) {
    history->doubted_repeats++;
    return history->checks < FIRST_CHECKS || history->doubted_repeats >= CHECK_GROWTH * history->checked_at;
}

void precedent_check(History *history, const Precedent *precedent, const Work *work) {
    history->checks++;
    history->checked_at = history->doubted_repeats;
    if (is_same_work(&precedent->work, work))
        return;
    history->follows_data = true;
    while (history->precedents.count)
        precedent_destroy(history->precedents.items[--history->precedents.count]);
}

static bool have_one_path(const Work *a, const Work *b) {
    for (const Tally *x = a->tallies, *y = b->tallies; x < a->tallies + a->count; x++, y++)
        if (!tally_executed(x) != !tally_executed(y) || !tally_guarded_lanes(x) != !tally_guarded_lanes(y))
            return false;
    return true;
}

// The search is slow, and depends only on which instructions have run.
static bool find_roles(const Sampler *sampler, const History *history, Precedent *precedent,
                       const Work *work) {
    EACH(other, history->precedents)
        if ((*other)->word_count == precedent->word_count && have_one_path(&(*other)->work, work)) {
            memcpy(precedent->roles, (*other)->roles, (size_t)precedent->word_count);
            precedent->is_lenient = (*other)->is_lenient;
            return true;
        }
    const Code *code = sampler->job->launch->code_of_warp[0];
    if (code_is_oblivious(code, work->tallies, false, precedent->roles, precedent->word_count))
        return true;
    precedent->is_lenient = true;
    return doubt_pays(sampler) &&
           code_is_oblivious(code, work->tallies, true, precedent->roles, precedent->word_count);
}

void precedent_add(Sampler *sampler, History *history, const Work *work, const Pointers *pointers,
                   Trail *trail) {
    const Launch *launch = sampler->job->launch;
    const ConstantBank *bank = bank_of(launch);
    Precedent *precedent = resized(NULL, sizeof *precedent);
    *precedent = (Precedent){.launch = *launch, .word_count = (int)bank->size / 4};
    Arena *arena = &precedent->arena;
    precedent->roles = NEW(arena, uint8_t, precedent->word_count);
    if (!find_roles(sampler, history, precedent, work)) {
        history->follows_data = true;
        precedent_destroy(precedent);
        return;
    }
    precedent->words =
        memcpy(NEW(arena, uint32_t, precedent->word_count), bank->bytes, 4 * (size_t)precedent->word_count);
    precedent->is_pointer = NEW(arena, bool, precedent->word_count / 2 + 1);
    for (int pair = 0; pair + 1 < precedent->word_count; pair += 2)
        precedent->is_pointer[pair / 2] = store_buffer_at(
            sampler->gpu->store, (uint64_t)precedent->words[pair + 1] << 32 | precedent->words[pair]);
    EACH(pointer, *pointers)
        *APPEND(arena, precedent->pointers) = *pointer;
    precedent->work = work_copy(arena, work);
    precedent->work.precedent = ++sampler->precedents_ever;
    precedent->trail = *trail;
    *trail = (Trail){.limit = trail->limit};
    *APPEND(sampler->arena, history->precedents) = precedent;
    MOVE_TO_FRONT(history->precedents, history->precedents.count - 1);
    forget_oldest(history, TRAIL_LIMIT * trail->limit);
}
