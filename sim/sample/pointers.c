// A launch's pointers tell where its data lies, and so whether L2 is likely to hold that.
#include "sim/sample/parts.h"

#include <math.h>
#include <stdlib.h>

enum { TOUCHES_AT_ONCE = 512 };

static int by_place(const void *a, const void *b) {
    const Pointer *first = a, *second = b;
    uint64_t x = offset_of(first->address), y = offset_of(second->address);
    return x != y ? (x > y) - (x < y) : (first->offset > second->offset) - (first->offset < second->offset);
}

Pointers pointers_of(Arena *arena, const Store *store, const Launch *launch) {
    const ConstantBank *bank = launch_banks(launch, launch->code_of_warp[0]);
    Pointers pointers = {0};
    for (uint32_t offset = (uint32_t)round_up(bank->doubted_bytes, 8); offset + 8 <= bank->size;
         offset += 8) {
        uint64_t address;
        memcpy(&address, bank->bytes + offset, sizeof address);
        if (store_buffer_at(store, address))
            *APPEND(arena, pointers) = (Pointer){address, offset, 0};
    }
    if (pointers.count)
        qsort(pointers.items, (size_t)pointers.count, sizeof(Pointer), by_place);
    return pointers;
}

// The last pointer at or below the line, or else the first. Touches come in runs, so it starts from the last
// answer.
static int pointer_of(const Pointers *pointers, Line line, int place) {
    while (place + 1 < pointers->count && line_of(pointers->items[place + 1].address) <= line)
        place++;
    while (place && line_of(pointers->items[place].address) > line)
        place--;
    return place;
}

void pointers_weigh(Pointers *pointers, const Trail *trail) {
    uint64_t count = MIN(trail->count, trail->limit);
    int place = 0;
    for (uint64_t at = 0; pointers->count && at < count; at++) {
        place = pointer_of(pointers, trail->touches[at].line, place);
        pointers->items[place].share++;
    }
    EACH(pointer, *pointers)
        pointer->share /= (double)MAX(count, 1);
}

static size_t place_of(uint64_t address) {
    return splitmix64(address) % POINTER_PLACES;
}

// What has come from DRAM since its last use has pushed as much out of L2.
double pointers_coldness(const Sampler *sampler, const Pointers *pointers) {
    double coldness = 0;
    EACH(pointer, *pointers) {
        const PointerUse *use = &sampler->uses[place_of(pointer->address)];
        double pushed =
            (double)(sampler->dram_bytes - use->used_at) / MAX(sampler->config->memory.l2.size, 1);
        coldness += pointer->share * (use->address == pointer->address ? fmin(pushed, 1) : 1);
    }
    return coldness;
}

uint64_t pointers_hash(const Sampler *sampler, const Pointers *pointers) {
    uint64_t hash = 0;
    EACH(pointer, *pointers)
        hash += splitmix64(pointer->address / (uint64_t)sampler->config->memory.l2.partition_interleave);
    return hash;
}

void pointers_note_use(Sampler *sampler, const Pointers *pointers, uint64_t dram_bytes) {
    EACH(pointer, *pointers)
        sampler->uses[place_of(pointer->address)] = (PointerUse){pointer->address, sampler->dram_bytes};
    sampler->dram_bytes += dram_bytes;
}

void trail_add_moved(Trail *sum, const Trail *trail, const Pointers *from, const Pointers *to) {
    bool has_moved = false;
    for (int place = 0; place < from->count; place++)
        has_moved |= from->items[place].address != to->items[place].address;
    Touch moved[TOUCHES_AT_ONCE];
    int place = 0;
    for (uint64_t number = trail_first(trail), count; number < trail->count; number += count) {
        const Touch *touches = &trail->touches[number % trail->limit];
        count = MIN(MIN(trail->count - number, trail->limit - number % trail->limit), TOUCHES_AT_ONCE);
        for (uint64_t i = 0; has_moved && i < count; i++) {
            place = pointer_of(from, touches[i].line, place);
            moved[i] = touches[i];
            moved[i].line += line_of(to->items[place].address) - line_of(from->items[place].address);
        }
        trail_add(sum, has_moved ? moved : touches, count);
    }
}
