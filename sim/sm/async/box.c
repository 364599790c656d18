#include "sim/sm/async/box.h"

#include <string.h>

enum { CHUNK_BYTES = 16, PATTERN_ROW_BYTES = 128 };

void box_of_line(Arena *arena, const Bulk *bulk, Box *box) {
    box->shared = (SharedBox){bulk->shared & WINDOW_OFFSET_MASK, 1, bulk->bytes, bulk->bytes, CHUNK_BYTES};
    box->runs.count = 0;
    *APPEND(arena, box->runs) = (Run){bulk->global, 0, bulk->bytes};
}

// A walk over a box, row by row. Along each axis it goes by steps, and from past `last` back to `first`.
typedef struct {
    const TensorMap *map;
    int axes;
    int64_t at[AXIS_LIMIT], first[AXIS_LIMIT], last[AXIS_LIMIT];
    int64_t shift[AXIS_LIMIT]; // from there to what is moved
    int64_t rows;
} Walk;

static int64_t step_of(const TensorMap *map, int axis) {
    return (int64_t)(map->steps >> MAP_STEP_BITS * axis & low_bits(MAP_STEP_BITS)) + 1;
}

static uint64_t stride_of(const TensorMap *map, int axis) {
    uint64_t high = map->high_strides >> 4 * (axis - 1) & 15;
    return (high << 32 | map->strides[axis - 1]) * MAP_STRIDE_UNIT;
}

// In an interleaved tensor, the first axis counts packs of channels.
static int64_t element_bytes(const TensorMap *map) {
    return map->interleave ? 8 << map->interleave : map_type_bytes(map->type);
}

// Of an interleaved tensor, a box has only one place along the last axis but one, which counts the packs.
static void plan_tile(Walk *w) {
    for (int axis = 1; axis < w->axes; axis++) {
        int more = w->map->interleave && axis == w->axes - 2 ? 0 : w->map->box[axis - 1];
        w->first[axis] = w->at[axis];
        w->last[axis] = w->at[axis] + more;
        w->rows *= more / step_of(w->map, axis) + 1;
    }
}

// The walk is that of a filter's corner over pictures, and the offsets pick one of the filter's taps.
static void plan_im2col(Walk *w, uint32_t offsets) {
    int bits = im2col_field_bits(w->axes), spare = 32 - bits;
    for (int axis = 1; axis < w->axes - 1; axis++) {
        int at = (axis - 1) * bits;
        w->first[axis] = (int32_t)((uint32_t)w->map->corners[0] >> at << spare) >> spare;
        w->last[axis] =
            (int64_t)w->map->sizes[axis] + ((int32_t)((uint32_t)w->map->corners[1] >> at << spare) >> spare);
        w->shift[axis] = (int64_t)(offsets >> at & low_bits(bits));
    }
    w->last[w->axes - 1] = INT64_MAX;
    w->rows = (int64_t)w->map->pixels + 1;
}

static void advance(Walk *w) {
    for (int axis = 1; axis < w->axes; axis++) {
        w->at[axis] += step_of(w->map, axis);
        if (w->at[axis] <= w->last[axis])
            return;
        w->at[axis] = w->first[axis];
    }
}

// False if the row lies outside the tensor.
static bool find_row(const Walk *w, uint64_t *address) {
    *address = w->map->address;
    for (int axis = 1; axis < w->axes; axis++) {
        uint64_t at = (uint64_t)(w->at[axis] + w->shift[axis]);
        if (at > w->map->sizes[axis])
            return false;
        *address += at * stride_of(w->map, axis);
    }
    return true;
}

// A store writes whole chunks, even past the end of a row.
static void add_runs(Arena *arena, Walk *w, bool writes, Box *box) {
    int64_t bytes = element_bytes(w->map), left = w->at[0];
    int64_t from = MAX(left, 0), to = MIN(left + w->map->box_width, (int64_t)w->map->sizes[0]) + 1;
    to = writes ? round_up(to * bytes, CHUNK_BYTES) / bytes : to;
    uint64_t address;
    box->runs.count = 0;
    for (uint32_t row = 0; from < to && row < box->shared.rows; row++, advance(w))
        if (find_row(w, &address))
            *APPEND(arena, box->runs) = (Run){address + (uint64_t)(from * bytes),
                                              row * box->shared.row_bytes + (uint32_t)((from - left) * bytes),
                                              (uint32_t)((to - from) * bytes)};
}

const char *box_of_tensor(Arena *arena, const Bulk *bulk, const TensorMap *map, uint32_t most_bytes,
                          Box *box) {
    if (map->last_axis + 1 != bulk->axes)
        return "has another number of axes";
    if (map->is_im2col != bulk->is_im2col || (map->is_im2col && bulk->axes < 3))
        return bulk->is_im2col ? "is not one for im2col" : "is one for im2col";
    if (map->type >= MAP_TYPE_COUNT || map->interleave > 2)
        return "has an unknown type or interleave";
    Walk w = {map, bulk->axes, .rows = 1};
    for (int axis = 0; axis < w.axes; axis++)
        w.at[axis] = bulk->at[axis];
    if (map->is_im2col)
        plan_im2col(&w, bulk->im2col_offsets);
    else
        plan_tile(&w);
    int64_t row_bytes = (map->box_width + 1) * element_bytes(map),
            swizzle_bytes = map_swizzle_bytes(map->swizzle);
    int64_t pitch = round_up(row_bytes, swizzle_bytes);
    if (row_bytes % CHUNK_BYTES)
        return "has a box whose rows are no multiple of 16 bytes";
    if (w.rows * pitch > most_bytes)
        return "has a box that is larger than shared memory";
    box->shared = (SharedBox){bulk->shared & WINDOW_OFFSET_MASK, (uint32_t)w.rows, (uint32_t)row_bytes,
                              (uint32_t)pitch, (uint32_t)swizzle_bytes};
    add_runs(arena, &w, bulk->kind == BULK_STORE, box);
    return NULL;
}

static uint32_t chunk_address(const SharedBox *box, uint32_t row, uint32_t at) {
    uint32_t plain = box->start + row * box->pitch + at;
    return plain ^ (plain / PATTERN_ROW_BYTES * CHUNK_BYTES & (box->swizzle_bytes - 1));
}

void box_read(const SharedBox *box, const uint8_t *shared, uint8_t *rows) {
    for (uint32_t row = 0; row < box->rows; row++)
        for (uint32_t at = 0; at < box->row_bytes; at += CHUNK_BYTES)
            rows = mempcpy(rows, shared + chunk_address(box, row, at), CHUNK_BYTES);
}

void box_write(const SharedBox *box, const uint8_t *rows, uint8_t *shared) {
    for (uint32_t row = 0; row < box->rows; row++)
        for (uint32_t at = 0; at < box->row_bytes; at += CHUNK_BYTES, rows += CHUNK_BYTES)
            memcpy(shared + chunk_address(box, row, at), rows, CHUNK_BYTES);
}
