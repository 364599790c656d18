#include "front/cuda/save.h"

#include "base/host/output.h"

#include <inttypes.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

enum { POINTER_BYTES = 8 };

typedef struct {
    Arena arena;
    const Snapshot *snapshot;
    const char *folder;
    LIST(const Allocation *) buffers; // that the parameters point into
    Error *error;
} Saver;

static const uint8_t *bytes_at(const Saver *s, uint64_t address) {
    return s->snapshot->memory + offset_of(address);
}

// A pointer may lie just past its array.
static const Allocation *pointee_of(const Saver *s, const uint8_t *bytes, uint64_t *address) {
    memcpy(address, bytes, sizeof *address);
    if (*address - LIVE_BASE >= BUFFER_SPACE)
        return NULL;
    const Allocation *allocation = memory_find(s->snapshot->context, *address);
    return allocation ? allocation : memory_find(s->snapshot->context, *address - 1);
}

static int buffer_number(Saver *s, const Allocation *allocation) {
    for (int i = 0; i < s->buffers.count; i++)
        if (s->buffers.items[i] == allocation)
            return i;
    *APPEND(&s->arena, s->buffers) = allocation;
    return s->buffers.count - 1;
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
        uint64_t value = 0;
        const Allocation *pointee = may_point ? pointee_of(s, bytes, &value) : NULL;
        fputs(at ? ", " : "", out);
        if (pointee) {
            fprintf(out, "buffer%d + %" PRIu64, buffer_number(s, pointee), value - pointee->address);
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

// A workload's buffers lie at other addresses, so a pointer in memory would lead nowhere.
static bool save_memory(Saver *s, const char *file, uint64_t address, uint64_t bytes, FILE *out) {
    uint64_t pointer;
    for (uint64_t at = 0; at + POINTER_BYTES <= bytes; at += POINTER_BYTES)
        if (pointee_of(s, bytes_at(s, address + at), &pointer))
            return BAD_INPUT(s->error, (Origin){s->folder, 0},
                             "the launch's memory holds pointers, which a workload cannot express");
    fprintf(out, "type = u8\ncount = %" PRIu64 "\nfill = file %s\n", bytes, file);
    return output_bytes(arena_printf(&s->arena, "%s/%s", s->folder, file), bytes_at(s, address), bytes,
                        s->error);
}

static bool save_all_memory(Saver *s, FILE *out) {
    for (int i = 0; i < s->buffers.count; i++) {
        const Allocation *buffer = s->buffers.items[i];
        fprintf(out, "\n[buffer buffer%d]\n", i);
        if (!save_memory(s, arena_printf(&s->arena, "buffer%d.bin", i), buffer->address, buffer->bytes, out))
            return false;
    }
    for (int i = 0; i < s->snapshot->variables.count; i++) {
        const SnapshotVariable *variable = &s->snapshot->variables.items[i];
        fprintf(out, "\n[symbol %s]\n", variable->name);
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
    if (snapshot->uses_textures)
        return BAD_INPUT(error, (Origin){folder, 0}, "a launch that uses textures cannot be saved");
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
