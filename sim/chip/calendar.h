// Puts one window's messages in order of their cycles. Those of one cycle keep the order in which they came.
#ifndef SIM_CHIP_CALENDAR_H
#define SIM_CHIP_CALENDAR_H

#include "mem/line.h"
#include "mem/params.h"

// All zero is empty.
typedef struct {
    uint64_t filled[WINDOW_LIMIT / 64], filled_words;
    struct {
        Stamp *first, *last;
    } cycles[WINDOW_LIMIT];
} Calendar;

// The stamp's cycle lies less than WINDOW_LIMIT after `start`.
static inline void calendar_add(Calendar *calendar, Cycle start, Stamp *stamp) {
    unsigned cycle = (unsigned)(stamp->cycle - start);
    uint64_t bit = (uint64_t)1 << cycle % 64;
    *(calendar->filled[cycle / 64] & bit ? &calendar->cycles[cycle].last->next
                                         : &calendar->cycles[cycle].first) = stamp;
    calendar->cycles[cycle].last = stamp;
    calendar->filled[cycle / 64] |= bit;
    calendar->filled_words |= (uint64_t)1 << cycle / 64;
}

// Empties the calendar into one list.
static inline Stamp *calendar_take(Calendar *calendar) {
    Stamp *first, **end = &first;
    EACH_BIT(word, calendar->filled_words) {
        EACH_BIT(bit, calendar->filled[word]) {
            *end = calendar->cycles[64 * word + bit].first;
            end = &calendar->cycles[64 * word + bit].last->next;
        }
        calendar->filled[word] = 0;
    }
    calendar->filled_words = 0;
    *end = NULL;
    return first;
}

#endif
