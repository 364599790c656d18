// The program's allocations, and which of them a launch can reach.
#include "front/capture/injection/injection.h"

#include <inttypes.h>
#include <stdlib.h>

// A kernel that skips a border may be given a pointer to somewhat before its data.
enum { POINTER_SLACK = 1 << 20 };

typedef struct {
    GpuBytes stretch;
    bool is_mapping; // of virtual memory; an array may run on into the next
    bool is_reached;
    // Its pages as the index last gave them, at the launch's beginning, and now. NULL until it is reached.
    const KnownPage **told, **before, **now;
    void *backup;
} Tracked;

static struct {
    Arena arena;
    LIST(Tracked *) all; // by address
    LIST(Tracked *) reached;
} memory;

// The place of the first that ends beyond the address.
static int first_beyond(uint64_t address) {
    int low = 0, high = memory.all.count;
    while (low < high) {
        int middle = (low + high) / 2;
        GpuBytes stretch = memory.all.items[middle]->stretch;
        if (stretch.address + stretch.bytes > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool starts_by(int place, uint64_t address) {
    return place < memory.all.count && memory.all.items[place]->stretch.address <= address;
}

uint64_t memory_start_of(uint64_t address) {
    int place = starts_by(0, address) ? first_beyond(address) : memory.all.count;
    return starts_by(place, address) ? memory.all.items[place]->stretch.address : 0;
}

void memory_forget(GpuBytes freed) {
    int place = first_beyond(freed.address);
    while (starts_by(place, freed.address + MAX(freed.bytes, 1) - 1)) {
        Tracked **at = &memory.all.items[place];
        free((*at)->told);
        free(*at);
        memmove(at, at + 1, (size_t)(--memory.all.count - place) * sizeof(Tracked *));
    }
}

void memory_note(GpuBytes allocation, bool is_mapping) {
    if (!allocation.bytes)
        return;
    memory_forget(allocation);
    Tracked *tracked = resized(NULL, sizeof *tracked);
    *tracked = (Tracked){.stretch = allocation, .is_mapping = is_mapping};
    int place = first_beyond(allocation.address);
    for (Tracked **at = APPEND(&memory.arena, memory.all); at > memory.all.items + place; at--)
        *at = at[-1];
    memory.all.items[place] = tracked;
}

// It may have gone with its context, or be the host's alone.
static bool is_on_gpu(const Tracked *tracked) {
    CUdeviceptr address = 0;
    cuPointerGetAttribute(&address, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, tracked->stretch.address);
    return address == tracked->stretch.address;
}

static bool runs_on(int place) {
    const Tracked *own = memory.all.items[place];
    return own->is_mapping && starts_by(place + 1, own->stretch.address + own->stretch.bytes);
}

static void reach(int place) {
    for (bool goes_on = true; goes_on && !memory.all.items[place]->is_reached; goes_on = runs_on(place++)) {
        Tracked *tracked = memory.all.items[place];
        if (!is_on_gpu(tracked))
            return;
        tracked->is_reached = true;
        *APPEND(&memory.arena, memory.reached) = tracked;
    }
}

// One that leads into no allocation may be the end of one.
static void follow(uint64_t pointer, uint64_t slack) {
    int place = first_beyond(memory_start_of(pointer) ? pointer : pointer - 1);
    for (; starts_by(place, pointer + slack); place++)
        reach(place);
}

static bool take_pages(Tracked *tracked) {
    uint64_t count = pages_in(tracked->stretch);
    size_t size = count * sizeof(KnownPage *);
    if (!tracked->told) {
        tracked->told = memset(resized(NULL, 3 * size), 0, 3 * size);
        tracked->before = tracked->told + count;
        tracked->now = tracked->before + count;
    }
    if (!pages_update(tracked->stretch, tracked->now))
        return false;
    memcpy(tracked->before, tracked->now, size);
    for (uint64_t page = 0; page < count; page++)
        EACH(pointer, tracked->now[page]->pointers)
            follow(*pointer, 0);
    return true;
}

bool memory_take_before(const uint8_t *parameters, size_t size, const GpuBytes *variables, int count) {
    memory.reached.count = 0;
    EACH(tracked, memory.all)
        (*tracked)->is_reached = false;
    for (int i = 0; i < count; i++)
        follow(variables[i].address, variables[i].bytes - 1);
    for (size_t at = 0; at + sizeof(uint64_t) <= size; at += sizeof(uint32_t)) {
        uint64_t word;
        memcpy(&word, parameters + at, sizeof word);
        follow(word, POINTER_SLACK);
    }
    // The list grows meanwhile.
    for (int i = 0; i < memory.reached.count; i++)
        if (!take_pages(memory.reached.items[i]))
            return false;
    return true;
}

static json_t *changes(const KnownPage **from, const KnownPage **to, uint64_t count) {
    json_t *list = json_array();
    for (uint64_t page = 0; page < count; page++) {
        if (from[page] == to[page])
            continue;
        StoredPage stored = to[page]->stored;
        json_t *digest = json_sprintf("%016" PRIx64 "%016" PRIx64, stored.digest.high, stored.digest.low);
        json_array_append_new(list,
                              json_pack("[I, I, o]", (json_int_t)page, (json_int_t)stored.offset, digest));
    }
    return list;
}

// Most allocations stay as they were last listed, and then their address says all.
static json_t *entry_of(const Tracked *tracked, uint64_t count) {
    json_int_t address = (json_int_t)tracked->stretch.address;
    size_t size = count * sizeof(KnownPage *);
    if (memcmp(tracked->told, tracked->before, size) == 0 && memcmp(tracked->told, tracked->now, size) == 0)
        return json_integer(address);
    return json_pack("{s:I, s:I, s:o, s:o}", "address", address, "bytes", (json_int_t)tracked->stretch.bytes,
                     "changed", changes(tracked->told, tracked->before, count), "written",
                     changes(tracked->before, tracked->now, count));
}

json_t *memory_take_after(void) {
    EACH(tracked, memory.reached)
        if (!pages_update((*tracked)->stretch, (*tracked)->now))
            return NULL;
    json_t *list = json_array();
    EACH(each, memory.reached) {
        Tracked *tracked = *each;
        uint64_t count = pages_in(tracked->stretch);
        json_array_append_new(list, entry_of(tracked, count));
        memcpy(tracked->told, tracked->now, count * sizeof(KnownPage *));
    }
    return list;
}

static void drop_backups(void) {
    EACH(tracked, memory.all) {
        free((*tracked)->backup);
        (*tracked)->backup = NULL;
    }
}

bool memory_back_up(void) {
    EACH(each, memory.all) {
        Tracked *tracked = *each;
        if (!is_on_gpu(tracked))
            continue;
        tracked->backup = malloc(tracked->stretch.bytes);
        if (!tracked->backup ||
            !CUDA(cuMemcpyDtoH(tracked->backup, tracked->stretch.address, tracked->stretch.bytes))) {
            drop_backups();
            return capture_stop(
                "a graph needs a copy of the GPU's memory, and the host has no room for that");
        }
    }
    return true;
}

void memory_restore(void) {
    EACH(tracked, memory.all)
        if ((*tracked)->backup)
            CUDA(cuMemcpyHtoD((*tracked)->stretch.address, (*tracked)->backup, (*tracked)->stretch.bytes));
    CUDA(cuCtxSynchronize());
    drop_backups();
}
