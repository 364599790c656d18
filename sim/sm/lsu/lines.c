// What a global instruction does to each of its lines in L1, and the requests that follow.
#include "sim/sm/sm.h"

static inline L1Place allocate(Sm *sm, const LsuEntry *entry, uint32_t set, Line line, Cycle now) {
    L1Place place = l1_allocate(&sm->lsu.l1, set, line);
    if (sm->watch && !place.line->valid && !place.line->filling)
        watch_empty_line(sm, entry, line, l1_place_number(&sm->lsu.l1, place), now);
    return place;
}

// Each of these three returns the sectors that hit.
static inline unsigned read_line(Sm *sm, const LsuEntry *entry, uint32_t set, Line line, unsigned sectors,
                                 int load, Cycle now) {
    L1Place place = allocate(sm, entry, set, line, now);
    unsigned hits = sectors & (place.line->valid | place.line->filling);
    int awaited = NO_ITEM;
    EACH_BIT(sector, sectors & place.line->filling)
        if (l1_ticket(place, sector) != awaited)
            load_await(sm, load, awaited = l1_ticket(place, sector));
    if (hits != sectors) {
        int ticket = (int)request_send(sm, REQUEST_READ, line, sectors & ~hits, false, now)->ticket;
        sm->lsu.tickets.items[ticket].set = (uint16_t)set;
        sm->lsu.tickets.items[ticket].way = (int8_t)place.way;
        load_await(sm, load, ticket);
        l1_expect(place, sectors & ~hits, ticket);
    }
    return hits;
}

// Lanes that share a word are taken to write different bytes of it.
static inline bool writes_partly(const LsuEntry *entry, const LineUse *use) {
    return MIN(count_bits(use->words) * 4, use->lanes * entry->size) <
           count_sectors(use->sectors) * SECTOR_BYTES;
}

// L1 writes through. It keeps what is written, so that a spill can be read back without a trip to L2.
static inline unsigned write_line(Sm *sm, const LsuEntry *entry, uint32_t set, Line line, const LineUse *use,
                                  Cycle now) {
    L1Place place = allocate(sm, entry, set, line, now);
    L1Line *held = place.line;
    Cycle *written_at = &sm->lsu.l1.written_at[l1_place_number(&sm->lsu.l1, place)];
    unsigned sectors = use->sectors, hits = sectors & held->valid;
    held->valid |= sectors & ~held->filling & ALL_SECTORS;
    bool is_partial = writes_partly(entry, use);
    // A partial write lingers, and takes later ones to its sectors along.
    if (is_partial && !(sectors & ~held->written) && now - *written_at < sm->config->memory.l1.merge_time)
        return hits;
    held->written = is_partial ? sectors & ALL_SECTORS : 0;
    if (is_partial)
        *written_at = now;
    request_send(sm, REQUEST_WRITE, line, sectors, is_partial, now);
    return hits;
}

// For atomics, loads that leave nothing in L1, and everything when that is off.
static unsigned pass_line(Sm *sm, const LsuEntry *entry, uint32_t set, Line line, const LineUse *use,
                          int load, Cycle now) {
    if (entry->kind == LSU_STORE) {
        request_send(sm, REQUEST_WRITE, line, use->sectors, writes_partly(entry, use), now);
        return 0;
    }
    bool updates = entry->kind == LSU_ATOMIC || entry->kind == LSU_REDUCE;
    Request *request =
        request_send(sm, updates ? REQUEST_ATOMIC : REQUEST_READ, line, use->sectors, false, now);
    if (updates) {
        request->repeats = (uint8_t)MIN(entry->repeats, use->lanes);
        request->is_float = entry->op->is_float;
        L1Line *held = l1_find(&sm->lsu.l1, set, line).line;
        if (held)
            held->valid &= ~use->sectors & ALL_SECTORS;
    }
    if (load != NO_ITEM)
        load_await(sm, load, (int)request->ticket);
    return 0;
}

static inline void visit(Sm *sm, const LsuEntry *entry, LsuKind kind, int planes, int load, Cycle now) {
    const LineUse *uses = entry->lines.use;
    int count = entry->lines.count, hits = 0;
    for (int i = 0; i < count; i++)
        for (int plane = 0; plane < planes; plane++) {
            Line line = uses[i].line + (Line)plane;
            uint32_t set = plane ? l1_set_of(&sm->lsu.l1, line) : uses[i].set;
            hits +=
                count_sectors(kind == LSU_LOAD ? read_line(sm, entry, set, line, uses[i].sectors, load, now)
                              : kind == LSU_STORE ? write_line(sm, entry, set, line, &uses[i], now)
                                                  : pass_line(sm, entry, set, line, &uses[i], load, now));
        }
    sm->counters[COUNT_L1_SECTORS] += (uint64_t)(entry->lines.sectors * planes);
    sm->counters[COUNT_L1_SECTOR_HITS] += (uint64_t)hits;
}

// Plain loads and stores get loops of their own.
WHOLE APART void lines_visit(Sm *sm, const LsuEntry *entry, int load, Cycle now) {
    if (sm->lsu.l1.is_off)
        visit(sm, entry, LSU_LOAD_UNCACHED, entry->planes, load, now);
    else if (entry->planes == 1 && entry->kind == LSU_LOAD)
        visit(sm, entry, LSU_LOAD, 1, load, now);
    else if (entry->planes == 1 && entry->kind == LSU_STORE)
        visit(sm, entry, LSU_STORE, 1, load, now);
    else
        visit(sm, entry, entry->kind, entry->planes, load, now);
}
