#include "front/cuda/save.h"

#include "base/system/output.h"

#include <inttypes.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

enum { POINTER_BYTES = 8 };

typedef struct {
    const Allocation *allocation;
    const char *name;
} SavedBuffer;

typedef struct {
    Arena arena;
    const Snapshot *snapshot;
    const char *folder;
    LIST(SavedBuffer) buffers; // that the launch can reach
    LIST(const SnapshotVariable *) variables;
    Error *error;
} Saver;

static const uint8_t *bytes_at(const Saver *s, uint64_t address) {
    return s->snapshot->memory + offset_of(address);
}

static const SnapshotVariable *variable_at(const Saver *s, uint64_t address) {
    EACH(variable, s->snapshot->variables)
        if (address - variable->address < variable->bytes)
            return variable;
    return NULL;
}

static const SavedBuffer *buffer_of(Saver *s, const Allocation *allocation) {
    EACH(known, s->buffers)
        if (known->allocation == allocation)
            return known;
    const char *name = arena_printf(&s->arena, "buffer%d", s->buffers.count);
    SavedBuffer *added = APPEND(&s->arena, s->buffers);
    *added = (SavedBuffer){allocation, name};
    return added;
}

static void keep_variable(Saver *s, const SnapshotVariable *variable) {
    EACH(known, s->variables)
        if (*known == variable)
            return;
    *APPEND(&s->arena, s->variables) = variable;
}

// What a pointer leads into: a variable, or else a buffer. It has no start if there is neither.
typedef struct {
    const char *name;
    uint64_t start;
} Pointee;

// Notes that it is to be saved. A pointer may lie just past its array.
static Pointee follow(Saver *s, uint64_t pointer) {
    for (uint64_t at = pointer; pointer - LIVE_BASE < BUFFER_SPACE && at >= pointer - 1; at--) {
        const Allocation *allocation = memory_find(s->snapshot->context, at);
        const SnapshotVariable *variable = allocation && allocation->name ? variable_at(s, at) : NULL;
        if (variable) {
            keep_variable(s, variable);
            return (Pointee){variable->name, variable->address};
        }
        if (allocation)
            return (Pointee){buffer_of(s, allocation)->name, allocation->address};
    }
    return (Pointee){0};
}

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void follow_all(Saver *s, uint64_t address, uint64_t bytes) {
    for (uint64_t at = 0; at + POINTER_BYTES <= bytes; at += POINTER_BYTES)
        follow(s, word_at(bytes_at(s, address + at)));
}

// Each list may grow while the other is searched.
static void follow_pointers_in_memory(Saver *s) {
    for (int buffer = 0, variable = 0; buffer < s->buffers.count || variable < s->variables.count;)
        if (buffer < s->buffers.count) {
            const Allocation *next = s->buffers.items[buffer++].allocation;
            follow_all(s, next->address, next->bytes);
        } else {
            const SnapshotVariable *next = s->variables.items[variable++];
            follow_all(s, next->address, next->bytes);
        }
}

// A structure with the least alignment that leads from `end`, where the one before has ended, to its place.
static void print_parameter(Saver *s, Place place, int end, FILE *out) {
    int alignment = 1, step = (place.offset | place.size) % 4 ? 1 : 4;
    while (round_up(end, alignment) < place.offset)
        alignment *= 2;
    fprintf(out, "%d{", alignment);
    for (int at = 0; at < place.size; at += step) {
        const uint8_t *bytes = s->snapshot->parameters + place.offset + at;
        bool may_point = (place.offset | place.size | at) % POINTER_BYTES == 0;
        uint64_t value = may_point ? word_at(bytes) : 0;
        Pointee pointee = follow(s, value);
        fputs(at ? ", " : "", out);
        if (pointee.start) {
            fprintf(out, "%s + %" PRIu64, pointee.name, value - pointee.start);
            at += POINTER_BYTES - step;
        } else {
            value = 0;
            memcpy(&value, bytes, (size_t)step);
            fprintf(out, "u%d:%" PRIu64, 8 * step, value);
        }
    }
    fputc('}', out);
}

static void print_kernel(Saver *s, FILE *out) {
    const Launch *launch = s->snapshot->launch;
    fprintf(out, "[kernel launch]\ncode = code.bin\nfunction = %s\n", launch->name);
    fprintf(out, "grid = %u, %u, %u\n", launch->grid[0], launch->grid[1], launch->grid[2]);
    fprintf(out, "block = %u, %u, %u\n", launch->block[0], launch->block[1], launch->block[2]);
    if (launch->cluster[0])
        fprintf(out, "cluster = %u, %u, %u\n", launch->cluster[0], launch->cluster[1], launch->cluster[2]);
    fprintf(out, "shared = %d\n", launch->dynamic_shared);
    if (launch->has_carve_out)
        fprintf(out, "carve_out = %d\n", launch->carve_out);
    if (launch->local_bytes)
        fprintf(out, "stack = %d\n", launch->local_bytes);
    Place place;
    for (int i = 0, end = 0; (place = kernel_place(s->snapshot->kernel, i)).size; i++) {
        fputs(i ? ", " : "args = ", out);
        print_parameter(s, place, end, out);
        end = place.offset + place.size;
    }
    fputc('\n', out);
}

static void print_texture(Saver *s, int handle, const Texture *texture, FILE *out) {
    static const char KINDS[] = {[CHANNEL_UNSIGNED] = 'u', [CHANNEL_SIGNED] = 'i', [CHANNEL_FLOAT] = 'f'};
    // Of a variable, this is a copy. No launch may read as a texture what it writes itself.
    const Allocation *texels = memory_find(s->snapshot->context, texture->address);
    if (!texels)
        return;
    fprintf(out, "\n[texture texture%d]\nhandle = %d\n", handle, handle);
    fprintf(out, "buffer = %s\noffset = %" PRIu64 "\n", buffer_of(s, texels)->name,
            texture->address - texels->address);
    fprintf(out, "type = %c%d\nchannels = %d\n", KINDS[texture->channel_kind], 8 * texture->channel_bytes,
            texture->channels);
    fprintf(out, "size = %u, %u, %u\n", texture->size[0], texture->size[1], texture->size[2]);
    if (texture->pitch)
        fprintf(out, "pitch = %" PRIu64 "\n", texture->pitch);
    fprintf(out, "filter = %s\n", texture->filters ? "linear" : "point");
    for (int axis = 0; axis < 3; axis++)
        fprintf(out, "%s%s", axis ? ", " : "address = ", ADDRESS_MODE_NAMES[texture->address_modes[axis]]);
    for (int channel = 0; channel < 4; channel++)
        fprintf(out, "%su32:%u", channel ? ", " : "\nborder = ", texture->border[channel]);
    fprintf(out, "\nnormalized_coordinates = %s\nnormalized_values = %s\n",
            texture->has_normalised_coordinates ? "yes" : "no", texture->normalises_values ? "yes" : "no");
}

static void print_heap(const Heap *heap, FILE *out) {
    fputs(heap->blocks.count ? "heap = " : "heap = empty", out);
    EACH(block, heap->blocks)
        fprintf(out, "%s%" PRIu64 ":%" PRIu64, block == heap->blocks.items ? "" : ",\n    ", block->offset,
                block->bytes);
    fputc('\n', out);
}

static bool save_memory(Saver *s, const char *file, uint64_t address, uint64_t bytes, FILE *out) {
    fprintf(out, "type = u8\ncount = %" PRIu64 "\nfill = file %s\n", bytes, file);
    return output_bytes(arena_printf(&s->arena, "%s/%s", s->folder, file), bytes_at(s, address), bytes,
                        s->error);
}

static bool save_all_memory(Saver *s, FILE *out) {
    const Snapshot *snapshot = s->snapshot;
    for (int handle = 0; handle < snapshot->textures.count; handle++)
        if (snapshot->textures.items[handle].address)
            print_texture(s, handle, &snapshot->textures.items[handle], out);
    EACH(variable, snapshot->variables)
        if (!variable->is_compilers)
            keep_variable(s, variable);
    follow(s, snapshot->heap.address);
    follow_pointers_in_memory(s);
    EACH(saved, s->buffers) {
        const Allocation *buffer = saved->allocation;
        fprintf(out, "\n[buffer %s]\n", saved->name);
        if (!variable_at(s, buffer->address))
            fprintf(out, "was_at = 0x%" PRIx64 "\n", buffer->address);
        if (!save_memory(s, arena_printf(&s->arena, "%s.bin", saved->name), buffer->address, buffer->bytes,
                         out))
            return false;
        if (buffer->address == snapshot->heap.address)
            print_heap(&snapshot->heap, out);
    }
    for (int i = 0; i < s->variables.count; i++) {
        const SnapshotVariable *variable = s->variables.items[i];
        fprintf(out, "\n[symbol %s]\nwas_at = 0x%" PRIx64 "\n", variable->name, variable->address);
        if (!save_memory(s, arena_printf(&s->arena, "symbol%d.bin", i), variable->address, variable->bytes,
                         out))
            return false;
    }
    return true;
}

static bool save_code(Saver *s) {
    Output output = {0};
    FILE *code = fopen(s->snapshot->code_file, "rbe");
    if (!code)
        return CANNOT_WRITE(s->folder, s->error);
    bool is_saved = output_open(&output, arena_printf(&s->arena, "%s/code.bin", s->folder), s->error);
    for (ssize_t sent = 1; is_saved && sent;)
        is_saved = (sent = sendfile(fileno(output.stream), fileno(code), NULL, INT32_MAX)) >= 0 ||
                   CANNOT_WRITE(s->folder, s->error);
    fclose(code);
    is_saved = is_saved && output_close(&output, s->error);
    output_abandon(&output);
    return is_saved;
}

bool save_launch(const Snapshot *snapshot, const char *folder, Error *error) {
    if (mkdir(folder, ACCESSPERMS) != 0)
        return CANNOT_WRITE(folder, error);
    Saver s = {.snapshot = snapshot, .folder = folder, .error = error};
    Output workload = {0};
    bool is_saved = output_open(&workload, arena_printf(&s.arena, "%s/launch.wl", folder), error);
    if (is_saved)
        print_kernel(&s, workload.stream);
    is_saved =
        is_saved && save_all_memory(&s, workload.stream) && save_code(&s) && output_close(&workload, error);
    output_abandon(&workload);
    arena_free(&s.arena);
    return is_saved;
}
