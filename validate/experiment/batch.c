#include "validate/experiment/batch.h"

#include "base/system/parallel.h"

#include <pthread.h>

typedef struct {
    const Batch *batch;
    bool (*job)(void *context, int index);
    void *context;
    pthread_mutex_t lock;
    int count, ended, first_failure;
} Work;

static void tell(const Work *work) {
    if (work->batch->progress)
        work->batch->progress(work->batch->context, work->ended, work->count);
}

static void run_job(void *context, int index) {
    Work *work = context;
    pthread_mutex_lock(&work->lock);
    bool is_wanted = index < work->first_failure;
    pthread_mutex_unlock(&work->lock);
    if (!is_wanted)
        return;
    bool done = work->job(work->context, index);
    pthread_mutex_lock(&work->lock);
    if (!done && index < work->first_failure)
        work->first_failure = index;
    work->ended++;
    tell(work);
    pthread_mutex_unlock(&work->lock);
}

void batch_run(const Batch *batch, int count, bool (*job)(void *context, int index), void *context) {
    Work work = {batch, job, context, PTHREAD_MUTEX_INITIALIZER, .count = count, .first_failure = count};
    tell(&work);
    parallel_for(count, batch->threads, run_job, &work);
}
