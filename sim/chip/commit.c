// Committing the SMs' journals in (cycle, SM) order. Stores to different lines commute, so a team divides
// them by page. A deferred access may touch any lines, and a period that has one is committed by one thread.
#include "sim/chip/gpu.h"

static void apply_in_order(const Gpu *gpu, Calendar *calendar) {
    for (Stamp *stamp = calendar_take(calendar); stamp; stamp = stamp->next) {
        const Deferred *deferred = journal_commit((const JournalEntry *)stamp, gpu->store);
        if (deferred && deferred->owner)
            executor_take_answer(&((Warp *)deferred->owner)->state, deferred->access.instruction,
                                 &deferred->access);
    }
}

static void add_entry(const Gpu *gpu, Calendar *calendar, JournalEntry *entry) {
    cpu_prefetch_for_write(gpu->store->bytes + (uint64_t)entry->line * LINE_BYTES);
    calendar_add(calendar, gpu->commit_at - gpu->config->memory.l2.visibility_period, &entry->stamp);
}

static int shard_of(Line line, int shards) {
    uint32_t hash = line / (FILL_PAGE_BYTES / LINE_BYTES) * 0x9E3779B1;
    return (int)((uint64_t)hash * (uint32_t)shards >> 32);
}

static void commit_shard(void *context, int index, int member) {
    const Gpu *gpu = context;
    const Exchange *x = &gpu->exchange;
    EACH(journal, x->journals)
        for (int i = 0; i < (*journal)->lines.count; i++)
            if (shard_of((*journal)->lines.items[i], x->shard_count) == index)
                add_entry(gpu, &x->sorters[member].calendar, &(*journal)->entries.items[i]);
    apply_in_order(gpu, &x->sorters[member].calendar);
}

static void clear_journal(void *context, int index, int member) {
    (void)member;
    journal_clear(((Exchange *)context)->journals.items[index]);
}

void exchange_commit(Gpu *gpu) {
    Exchange *x = &gpu->exchange;
    int entries = 0, deferred = 0;
    x->journals.count = 0;
    EACH(sm, gpu->woken) {
        Journal *journal = &(*sm)->journal;
        if (journal->entries.count)
            *APPEND(gpu->arena, x->journals) = journal;
        entries += journal->entries.count;
        deferred += journal->deferred.count;
    }
    if (is_worth_sharing(gpu, entries) && !deferred) {
        team_run(gpu->team, x->shard_count, commit_shard, gpu);
        team_run(gpu->team, x->journals.count, clear_journal, x);
        return;
    }
    EACH(journal, x->journals)
        EACH(entry, (*journal)->entries)
            add_entry(gpu, &x->sorters->calendar, entry);
    apply_in_order(gpu, &x->sorters->calendar);
    EACH(journal, x->journals)
        journal_clear(*journal);
}
