// Programmatic dependent launch, as the front end sees it. A job opens once every block of its prerequisite
// has released it or ended. Its own blocks then learn when all that the prerequisite wrote is visible.
#include "sim/chip/runlist.h"

static bool has_released(const Runlist *runlist, const StreamJob *job) {
    const Grid *grid = runlist->streams.items[job->launch->sharing.stream].grid;
    return grid->is_open && grid->released == grid->view.blocks;
}

static void release(Runlist *runlist, Grid *grid, Cycle now) {
    grid->is_early = false;
    for (int sm = 0; sm < grid->view.sms; sm++)
        if (grid->held[sm])
            *APPEND(runlist->arena, runlist->outbox) =
                (SmCommand){.cycle = now + runlist->config->launch.block_latency,
                            .kind = COMMAND_RELEASE,
                            .sm = sm,
                            .context = grid->job->launch->sharing.context,
                            .launch = grid->job->launch};
}

void dependent_advance(Runlist *runlist, Grid *grid, Cycle now) {
    const StreamJob *job = grid->job;
    if (grid->is_open) {
        release(runlist, grid, now);
    } else if (!job->prerequisite || has_released(runlist, job->prerequisite)) {
        grid->is_early = job->prerequisite;
        dispatcher_open(&runlist->contexts.items[job->launch->sharing.context], grid, now);
    }
}

void dependents_take_end(Runlist *runlist, Grid *grid, const BlockEnd *end) {
    const Config *config = runlist->config;
    bool has_ended = !grid->is_open;
    grid->released += end->only_releases || (end->fate == FATE_FINISH && !end->has_released);
    if (grid->released < grid->view.blocks)
        return;
    Cycle now = end->stamp.cycle;
    Cycle visible_at = round_up(now + 1, config->memory.l2.visibility_period) - config->launch.block_latency;
    EACH(stream, runlist->streams) {
        StreamJob *job = stream->grid->job;
        if (!job || job->prerequisite != grid->job || (stream->grid->is_open && !has_ended))
            continue;
        stream->due = MAX(stream->due == NEVER ? now : stream->due, has_ended ? visible_at : now);
        runlist->next_due = MIN(runlist->next_due, stream->due);
        job->prerequisite = has_ended ? NULL : job->prerequisite;
    }
}
