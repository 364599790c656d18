#include "front/trace/spool.h"

#include "base/system/process.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// A step is a word with its instruction above these bits, and then what they announce.
enum { HAS_MASK = 1, HAS_STRIDE = 2, HAS_LIST = 4, FLAG_BITS = 3 };
enum {
    STEP_LIMIT = 2 * sizeof(uint32_t) + WARP_SIZE * sizeof(uint64_t),
    CHUNK_HEADING = 2 * sizeof(uint64_t)
};

typedef struct {
    uint64_t steps, first_chunk;
} Head;

// The file's pages that were used last. A short warp's stream would otherwise cost four system calls.
enum { PAGE_BYTES = 8192, PAGE_COUNT = 128 };

typedef struct SpoolPage {
    uint64_t end; // of its place in the file; 0 while it is unused
    bool is_changed;
    uint8_t bytes[PAGE_BYTES];
} SpoolPage;

static bool refuse(const char *verb, Error *error) {
    return BAD_INPUT(error, (Origin){"wsim", 0}, "cannot %s a temporary file: %s; TMPDIR names its folder",
                     verb, strerror(errno));
}

bool spool_open(Spool *spool, Error *error) {
    Arena arena = {0};
    const char *folder;
    *spool = (Spool){0};
    spool->pages = NEW(&spool->arena, SpoolPage, PAGE_COUNT);
    if (scratch_create(&arena, (Origin){"wsim", 0}, &folder, error)) {
        spool->file = fopen(arena_printf(&arena, "%s/streams", folder), "w+b");
        if (!spool->file)
            (void)refuse("make", error);
        scratch_remove(folder);
    }
    arena_free(&arena);
    return spool->file;
}

void spool_close(Spool *spool) {
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
    arena_free(&spool->arena);
}

uint64_t spool_add_table(Spool *spool, uint64_t warps) {
    spool->size += warps * sizeof(Head);
    return spool->size - warps * sizeof(Head);
}

static bool turn_to(Spool *spool, SpoolPage *page, uint64_t start, Error *error) {
    int file = fileno(spool->file);
    errno = ENOSPC; // the cause of a short write, which sets none
    if (page->is_changed &&
        pwrite(file, page->bytes, PAGE_BYTES, (off_t)(page->end - PAGE_BYTES)) != PAGE_BYTES)
        return refuse("write", error);
    page->is_changed = false;
    page->end = start + PAGE_BYTES;
    return pread(file, page->bytes, PAGE_BYTES, (off_t)start) >= 0 || refuse("read", error);
}

typedef enum { GET, PUT } Way;

static bool move(Spool *spool, Way way, uint64_t place, void *bytes, size_t size, Error *error) {
    for (uint8_t *at = bytes; size;) {
        size_t within = place % PAGE_BYTES, part = MIN(size, PAGE_BYTES - within);
        SpoolPage *page = &spool->pages[place / PAGE_BYTES % PAGE_COUNT];
        if (page->end != place - within + PAGE_BYTES && !turn_to(spool, page, place - within, error))
            return false;
        memcpy(way == PUT ? page->bytes + within : at, way == PUT ? at : page->bytes + within, part);
        page->is_changed |= way == PUT;
        place += part;
        at += part;
        size -= part;
    }
    return true;
}

void spool_begin_writing(SpoolCursor *cursor, uint64_t table, uint64_t warp) {
    cursor->head = table + warp * sizeof(Head);
    cursor->first_chunk = cursor->last_chunk = cursor->steps = cursor->chunk.next = cursor->chunk.size = 0;
}

// A chunk begins with the place of the next.
static bool flush(Spool *spool, SpoolCursor *cursor, Error *error) {
    uint64_t place = spool->size, earlier = cursor->last_chunk, size = CHUNK_HEADING + cursor->chunk.size;
    bool written = move(spool, PUT, place, &cursor->chunk, size, error) &&
                   (!earlier || move(spool, PUT, earlier, &place, sizeof place, error));
    spool->size += size;
    cursor->first_chunk = earlier ? cursor->first_chunk : place;
    cursor->last_chunk = place;
    cursor->chunk.size = 0;
    return written;
}

static void put(SpoolCursor *cursor, const void *bytes, size_t size) {
    memcpy(cursor->chunk.bytes + cursor->chunk.size, bytes, size);
    cursor->chunk.size += size;
}

bool spool_write(Spool *spool, SpoolCursor *cursor, const TraceStep *step, Error *error) {
    if (cursor->chunk.size + STEP_LIMIT > CHUNK_BYTES && !flush(spool, cursor, error))
        return false;
    int32_t stride = 0;
    uint32_t word = step->at << FLAG_BITS | (step->lanes == ALL_LANES ? 0 : HAS_MASK);
    if (step->has_addresses)
        word |= trace_stride(step, &stride) ? HAS_STRIDE : HAS_LIST;
    put(cursor, &word, sizeof word);
    if (word & HAS_MASK)
        put(cursor, &step->lanes, sizeof step->lanes);
    if (word & HAS_STRIDE) {
        put(cursor, &step->address[lowest_bit(step->lanes)], sizeof(uint64_t));
        put(cursor, &stride, sizeof stride);
    }
    EACH_BIT(lane, word & HAS_LIST ? step->lanes : 0)
        put(cursor, &step->address[lane], sizeof(uint64_t));
    cursor->steps++;
    return true;
}

bool spool_end_writing(Spool *spool, SpoolCursor *cursor, Error *error) {
    return flush(spool, cursor, error) &&
           move(spool, PUT, cursor->head, &(Head){cursor->steps, cursor->first_chunk}, sizeof(Head), error);
}

bool spool_begin_reading(Spool *spool, SpoolCursor *cursor, uint64_t table, uint64_t warp, Error *error) {
    Head head = {0};
    bool read = move(spool, GET, table + warp * sizeof head, &head, sizeof head, error);
    cursor->steps = head.steps;
    cursor->chunk.next = head.first_chunk;
    cursor->chunk.size = cursor->taken = 0;
    return read;
}

static void take(SpoolCursor *cursor, void *bytes, uint32_t size) {
    memcpy(bytes, cursor->chunk.bytes + cursor->taken, size);
    cursor->taken += size;
}

bool spool_read(Spool *spool, SpoolCursor *cursor, TraceStep *step, Error *error) {
    if (cursor->taken == cursor->chunk.size) {
        uint64_t place = cursor->chunk.next;
        cursor->taken = 0;
        if (!move(spool, GET, place, &cursor->chunk, CHUNK_HEADING, error) ||
            !move(spool, GET, place + CHUNK_HEADING, cursor->chunk.bytes, cursor->chunk.size, error))
            return false;
    }
    uint32_t word;
    take(cursor, &word, sizeof word);
    step->at = word >> FLAG_BITS;
    step->lanes = ALL_LANES;
    step->has_addresses = word & (HAS_STRIDE | HAS_LIST);
    if (word & HAS_MASK)
        take(cursor, &step->lanes, sizeof step->lanes);
    if (word & HAS_STRIDE) {
        uint64_t address;
        int32_t stride;
        take(cursor, &address, sizeof address);
        take(cursor, &stride, sizeof stride);
        for (int lane = lowest_bit(step->lanes); lane < WARP_SIZE;
             lane++, address += (uint64_t)(int64_t)stride)
            step->address[lane] = address;
    }
    EACH_BIT(lane, word & HAS_LIST ? step->lanes : 0)
        take(cursor, &step->address[lane], sizeof(uint64_t));
    cursor->steps--;
    return true;
}
