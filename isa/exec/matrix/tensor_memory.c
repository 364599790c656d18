// Allocating tensor memory, and moving data between it and registers or shared memory.
#include "isa/exec/matrix/tcgen05.h"

HANDLER(tensor_allocate) {
    uint32_t units = first_lane_value(x, 2);
    if (!units || units > TENSOR_COLUMNS / COLUMN_UNIT)
        return executor_fault(x, "it asks for %u times 32 columns of tensor memory, which has 512", units);
    begin_tensor_order(x, ORDER_ALLOCATE)->units = units;
    return EFFECT_TENSOR_ORDER;
}

// The source has a bit for each unit of columns that stays allocated.
HANDLER(tensor_free) {
    TensorMemory *memory = x->warp->tensor_memory;
    memory->usable &= first_lane_value(x, 1);
    memory->counted &= memory->usable;
    return EFFECT_NONE;
}

bool BUILT(check_columns)(Executor *x, const TensorMemory *memory, const char *what, int first, int count) {
    for (int unit = first / COLUMN_UNIT; unit <= (first + count - 1) / COLUMN_UNIT; unit++)
        if (unit >= TENSOR_COLUMNS / COLUMN_UNIT || !(memory->usable >> unit & 1)) {
            executor_fault(
                x, "%s lies in columns %d to %d of tensor memory, not all of which the block has allocated",
                what, first, first + count - 1);
            x->failure = FAILURE_ADDRESS;
            return false;
        }
    return true;
}

// Where a thread's register lies, counted from the address, in the shape that the mode names.
static TensorPlace place_in_shape(Mode shape, int thread, int word) {
    switch (shape) {
    case MODE_16DP64BIT: return (TensorPlace){thread / 4 + thread % 2 * 8, 2 * word + thread / 2 % 2};
    case MODE_16DP128BIT: return (TensorPlace){thread / 4 + word % 2 * 8, word / 2 * 4 + thread % 4};
    case MODE_16DP256BIT:
        return (TensorPlace){thread / 4 + word / 2 % 2 * 8, word / 4 * 8 + thread % 4 * 2 + word % 2};
    case MODE_16DP32BIT_T0_T15:
    case MODE_16DP32BIT_T16_T31: return (TensorPlace){thread % 16, word};
    default: return (TensorPlace){thread, word};
    }
}

// A warp reaches only its own quarter of the lanes, whichever its address names. Where halves are packed, a
// register goes with the low halves of two columns.
static Effect move_registers(Executor *x, bool loads) {
    int registers_at = loads ? 0 : 1, words = x->in->operand[registers_at].width;
    int spread = has(x, FLAG_PACK16BIT) || has(x, FLAG_EXPAND16BIT) ? 2 : 1;
    Mode shape = x->in->modifiers.mode;
    TensorMemory *memory = x->warp->tensor_memory;
    TensorPlace start = tensor_place(x, 1 - registers_at, 0);
    start.lane = (int)x->warp->place.first_thread % TENSOR_LANES + (shape == MODE_NONE ? 0 : start.lane & 16);
    int columns = (place_in_shape(shape, WARP_SIZE - 1, words - 1).column + 1) * spread;
    if (!BUILT(check_columns)(x, memory, "its data", start.column, columns))
        return EFFECT_FAULT;
    LaneMask all = x->lanes;
    x->lanes &= shape == MODE_16DP32BIT_T0_T15 ? 0xffff : shape == MODE_16DP32BIT_T16_T31 ? 0xffff0000 : all;
    for (int word = 0; x->lanes && word < words; word++) {
        Row values = loads ? (Row){0} : *raw_row(x, registers_at, word);
        EACH_BIT(thread, x->lanes) {
            TensorPlace place = place_in_shape(shape, thread, word);
            for (int half = 0; half < spread; half++) {
                uint32_t *cell =
                    &memory->cell[start.column + place.column * spread + half][start.lane + place.lane];
                uint32_t kept = spread == 1 ? UINT32_MAX : UINT16_MAX;
                if (loads)
                    values.u[thread] |= (*cell & kept) << 16 * half;
                else
                    *cell = values.u[thread] >> 16 * half & kept;
            }
        }
        if (loads)
            put_word(x, registers_at, word, &values);
    }
    x->lanes = all;
    return EFFECT_NONE;
}

HANDLER(ldtm) {
    return move_registers(x, true);
}

HANDLER(sttm) {
    return move_registers(x, false);
}

SharedTile BUILT(tensor_source)(Executor *x, int at, int side, int which) {
    TensorSide *own = &x->tensor_order.sides[side];
    uint64_t descriptor = descriptor_at(x, at);
    SharedTile tile =
        BUILT(shared_tile)(descriptor, own->shared, x->tensor_order.shared_bytes, &own->read[which]);
    if (descriptor >> 61 == 1) { // a swizzle that Hopper lacks
        tile.width = 128;
        tile.atom = 32;
    }
    return tile;
}

void BUILT(unpack_lines)(Row *fragment, int bits) {
    Row packed = *fragment;
    EACH_LANE(l) {
        uint32_t four = 0;
        memcpy(&four, (const uint8_t *)&packed.u[l / 4 * 4] + l % 4 * bits / 2,
               MIN((size_t)bits / 2, sizeof four));
        fragment->u[l] = 0;
        for (int i = 0; i < 4; i++)
            fragment->u[l] |= (four >> i * bits & (uint32_t)low_bits(bits)) << (8 * i + 6 - bits);
    }
}

// Of the source's stretches of 32 rows, the one that goes to a quarter of the lanes.
static int stretch_for(Mode shape, int quarter) {
    switch (shape) {
    case MODE_4X32DP128BIT: return 0;
    case MODE_2X64DP128BIT_LW02_LW13: return quarter % 2;
    case MODE_2X64DP128BIT_LW01_LW23: return quarter / 2;
    default: return quarter;
    }
}

static void copy_tile(Executor *x) {
    TensorOrder *order = &x->tensor_order;
    Mode shape = x->in->modifiers.mode;
    int steps = shape == MODE_S ? 2 : 1, first = tensor_place(x, 0, 0).column;
    int packed_bits = has(x, FLAG_U4X16P64) ? 4 : has(x, FLAG_U6X16P32) ? 6 : 0;
    order->passes = 4 * steps;
    order->bytes_read = (stretch_for(shape, 3) + 1) * WARP_SIZE * steps * FRAGMENT_LINE_BYTES;
    for (int side = 0; side < order->blocks; side++) {
        TensorMemory *memory = order->sides[side].memory;
        SharedTile tile = BUILT(tensor_source)(x, 1, side, 0);
        if (!BUILT(check_columns)(x, memory, "its target", first, 4 * steps))
            return;
        for (int lane = 0; lane < TENSOR_LANES; lane += 8)
            for (int step = 0; step < steps; step++) {
                Row fragment;
                int eighth = stretch_for(shape, lane / WARP_SIZE) * 4 + lane / 8 % 4;
                BUILT(shared_tile_read)(&tile, eighth, step, &fragment);
                if (packed_bits) {
                    BUILT(unpack_lines)(&fragment, packed_bits);
                }
                EACH_LANE(l)
                    memory->cell[first + 4 * step + l % 4][lane + l / 4] = fragment.u[l];
            }
    }
}

HANDLER(tensor_copy) {
    begin_tensor_order(x, ORDER_WORK)->work = copy_tile;
    return EFFECT_TENSOR_ORDER;
}

HANDLER(tensor_commit) {
    TensorOrder *order = begin_tensor_order(x, ORDER_COMMIT);
    order->barrier = first_lane_value(x, 0);
    order->ranks = has(x, FLAG_MULTICAST) ? first_lane_value(x, 2) & UINT16_MAX : 0;
    return has(x, FLAG_MULTICAST) && !order->ranks ? EFFECT_NONE : EFFECT_TENSOR_ORDER;
}

// The answer is always that there is none, which CUDA allows. It is 16 bytes of zeros.
HANDLER(ask_for_work) {
    TensorOrder *order = begin_tensor_order(x, ORDER_ASK_FOR_WORK);
    uint32_t answer = first_lane_value(x, 0) & WINDOW_OFFSET_MASK;
    order->cleared = (SharedSpan){answer, answer + 16};
    order->barrier = first_lane_value(x, 1);
    order->ranks = has(x, FLAG_BROADCAST) ? UINT32_MAX : 1U << x->warp->place.rank;
    return EFFECT_TENSOR_ORDER;
}

// Its size counts in 8 bytes.
HANDLER(clear_shared) {
    uint32_t start = first_lane_value(x, 0) & WINDOW_OFFSET_MASK;
    uint32_t bytes = MIN(first_lane_value(x, 2), WINDOW_OFFSET_MASK) * 8;
    begin_tensor_order(x, ORDER_CLEAR_SHARED)->cleared = (SharedSpan){start, start + bytes};
    return EFFECT_TENSOR_ORDER;
}
