// L1's write buffer. Stores that follow one another closely gather there, line by line, so that one request
// carries them all.
#ifndef MEM_WRITE_BUFFER_H
#define MEM_WRITE_BUFFER_H

#include "mem/line.h"
#include "mem/match.h"
#include "mem/params.h"

typedef struct {
    ByteMask bytes;
    Line line;
    uint16_t pc;
    uint8_t priority;  // Priority, in L2
    bool was_replayed; // the latest store that has joined it
} LineWrite;

typedef struct {
    uint32_t used;  // a bit for each place
    unsigned next;  // the places are taken in a ring, so the first used one from here on is the oldest
    Cycle drain_at; // from then on, lines leave as fast as the crossbar takes them
    Cycle busy_since, stored_at;       // the first store after a pause, and the latest
    uint32_t keys[WRITE_BUFFER_LIMIT]; // each a line plus one, or 0
    LineWrite *writes;                 // for each place
} WriteBuffer;

// These two return a place. Of the first, -1 says that the line is not there.

static inline int write_buffer_find(const WriteBuffer *buffer, Line line) {
    uint64_t places = buffer->used ? match_all_words(buffer->keys, WRITE_BUFFER_LIMIT, line + 1) : 0;
    return places ? lowest_bit(places) : -1;
}

static inline int write_buffer_oldest(const WriteBuffer *buffer) {
    uint32_t later = buffer->used & ~(uint32_t)low_bits((int)buffer->next);
    return lowest_bit(later ? later : buffer->used);
}

static inline const LineWrite *write_buffer_take(WriteBuffer *buffer, int place) {
    buffer->used &= ~(1U << place);
    buffer->keys[place] = 0;
    return &buffer->writes[place];
}

// The next place must be free. The buffer has `capacity` places.
static inline void write_buffer_add(WriteBuffer *buffer, int capacity, const LineWrite *write) {
    buffer->used |= 1U << buffer->next;
    buffer->keys[buffer->next] = write->line + 1;
    buffer->writes[buffer->next] = *write;
    buffer->next = buffer->next + 1 == (unsigned)capacity ? 0 : buffer->next + 1;
}

#endif
