// Stores on their way from L1 to the crossbar, through the write buffer.
#include "sim/sm/sm.h"

static inline void send(Sm *sm, const LineWrite *write, Cycle now) {
    Request *request = request_send_write(sm, write->line, write->bytes, now);
    request->pc = write->pc;
    request->priority = write->priority;
}

static inline void send_place(Sm *sm, int place, Cycle now) {
    send(sm, write_buffer_take(&sm->lsu.buffer, place), now);
}

static inline bool shares_a_word(const LineWrite *earlier, const LineWrite *write) {
    return touched_words(write->bytes) & ~whole_words(write->bytes) & touched_words(earlier->bytes);
}

// Every second store that adds bytes to a word in the buffer is tried again. In an unbroken stream of stores,
// it then comes too late for the earlier write. Returns whether that is still there.
APART static bool add_to_word(Sm *sm, int place, Cycle now) {
    WriteBuffer *buffer = &sm->lsu.buffer;
    if (now - buffer->busy_since >= sm->config->memory.l1.merge_burst) {
        sm->lsu.store_is_replayed = true;
        send_place(sm, place, now);
        return false;
    }
    buffer->writes[place].was_replayed = !buffer->writes[place].was_replayed;
    sm->lsu.store_is_replayed |= buffer->writes[place].was_replayed;
    return true;
}

// A whole line has nothing to wait for.
void writes_add(Sm *sm, const LineWrite *write, Cycle now) {
    WriteBuffer *buffer = &sm->lsu.buffer;
    int place = write_buffer_find(buffer, write->line);
    if (place >= 0 && shares_a_word(&buffer->writes[place], write) && !add_to_word(sm, place, now))
        place = -1;
    if (place >= 0) {
        bytes_add(&buffer->writes[place].bytes, write->bytes);
        if (whole_sectors(buffer->writes[place].bytes) == ALL_SECTORS)
            send_place(sm, place, now);
    } else if (whole_sectors(write->bytes) == ALL_SECTORS || !sm->config->memory.l1.merge_time) {
        send(sm, write, now);
    } else {
        if (buffer->keys[buffer->next])
            send_place(sm, (int)buffer->next, now);
        write_buffer_add(buffer, sm->config->memory.l1.merged_lines, write);
    }
}

static void expect_drain(Sm *sm) {
    Lsu *lsu = &sm->lsu;
    lsu->drains_at = lsu->buffer.used ? MAX(lsu->buffer.drain_at, port_free_cycle(&lsu->to_crossbar)) : NEVER;
    sm->next_command_at = MIN(sm->next_command_at, lsu->drains_at);
}

void writes_end_store(Sm *sm, Cycle now) {
    WriteBuffer *buffer = &sm->lsu.buffer;
    const MemoryParams *params = &sm->config->memory;
    if (now > buffer->stored_at + params->l1.merge_time)
        buffer->busy_since = now;
    buffer->stored_at = now;
    // While L2 takes no more writes, the stores that are held up have longer to join.
    buffer->drain_at = now + (sm->lsu.write_room > 0 ? params->l1.merge_time : params->l1.stalled_merge_time);
    expect_drain(sm);
}

APART void writes_drain(Sm *sm, Cycle now) {
    for (expect_drain(sm); sm->lsu.drains_at <= now; expect_drain(sm))
        send_place(sm, write_buffer_oldest(&sm->lsu.buffer), sm->lsu.drains_at);
    mio_note_room(sm);
}

unsigned writes_flush_line(Sm *sm, Line line, Cycle now) {
    int place = write_buffer_find(&sm->lsu.buffer, line);
    if (place < 0)
        return 0;
    unsigned sectors = touched_sectors(sm->lsu.buffer.writes[place].bytes);
    send_place(sm, place, now);
    return sectors;
}

void writes_flush(Sm *sm, Cycle now) {
    while (sm->lsu.buffer.used)
        send_place(sm, write_buffer_oldest(&sm->lsu.buffer), now);
}
