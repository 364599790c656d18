#include "base/system/parallel.h"

#include "base/bits.h"
#include "base/system/team.h"

#include <sched.h>
#include <stdatomic.h>

enum { DEFAULT_THREAD_LIMIT = 8 };

typedef struct {
    atomic_int next;
    int count;
    ParallelJob *job;
    void *context;
} Queue;

// Jobs differ much in length and are begun in order, so each member takes the next when it is free.
static void work(void *shared, int task, int member) {
    (void)task;
    (void)member;
    Queue *queue = shared;
    for (int index; (index = queue->next++) < queue->count;)
        queue->job(queue->context, index);
}

int processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(int count, int threads, ParallelJob *job, void *context) {
    Queue queue = {.count = count, .job = job, .context = context};
    Arena arena = {0};
    int size = MIN(threads ? threads : MIN(processor_count(), DEFAULT_THREAD_LIMIT), count);
    Team *team = team_create(&arena, MAX(size, 1));
    team_run(team, size, work, &queue);
    team_destroy(team);
    arena_free(&arena);
}
