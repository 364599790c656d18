// Loads leave L1 in the order in which they came. So one that waits for L2 keeps its place in a queue, and
// so do all that come after it, hits too.
#ifndef SIM_SM_LSU_LOAD_QUEUE_H
#define SIM_SM_LSU_LOAD_QUEUE_H

#include "base/bits.h"
#include "mem/params.h"

// Longer than the queue, so that its two ends never share a word.
enum { LOAD_QUEUE_RING = 2 * LOAD_QUEUE_LIMIT };

typedef struct {
    uint32_t first, end, capacity;         // places are numbered on and on
    uint64_t awaits[LOAD_QUEUE_RING / 64]; // in a ring, a bit for each load that waits
} LoadQueue;

static inline bool load_queue_is_full(const LoadQueue *queue) {
    return queue->end - queue->first >= queue->capacity;
}

static inline uint64_t *load_queue_word(LoadQueue *queue, uint32_t place) {
    return &queue->awaits[place % LOAD_QUEUE_RING / 64];
}

// Returns the load's place. A hit passes through an empty queue.
static inline uint32_t load_queue_add(LoadQueue *queue, bool awaits) {
    uint32_t place = queue->end;
    if (awaits)
        *load_queue_word(queue, place) |= (uint64_t)1 << place % 64;
    if (awaits || queue->first != place)
        queue->end++;
    return place;
}

static inline void load_queue_answer(LoadQueue *queue, uint32_t place) {
    *load_queue_word(queue, place) &= ~((uint64_t)1 << place % 64);
    while (queue->first != queue->end) {
        uint64_t later = *load_queue_word(queue, queue->first) >> queue->first % 64;
        uint32_t answered = later ? (uint32_t)lowest_bit(later) : 64 - queue->first % 64;
        queue->first += MIN(answered, queue->end - queue->first);
        if (later)
            return;
    }
}

#endif
