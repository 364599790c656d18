// Putting what an access has read into the registers of the warp that made it.
#include "isa/executor.h"

static void write_lanes(Row *restrict row, const Row *restrict values, LaneMask lanes) {
    if (lanes == ALL_LANES)
        row_copy(row, values);
    else
        row_copy_lanes(row, values, lanes);
}

// Eight lanes have read a matrix's rows, and it is spread over all.
static void take_matrices(Row *rows, int count, bool transposed, const Access *access) {
    for (int matrix = 0; matrix < count; matrix++) {
        Row spread;
        EACH_LANE(l)
            spread.u[l] = access->data[l % 4].u[8 * matrix + l / 4];
        if (transposed)
            transpose_halves(&spread, &rows[matrix]);
        else
            rows[matrix] = spread;
    }
}

// A compare-and-store tells only whether it stored. Its handler has cleared the registers.
static void take_success(Row *row, const Access *access) {
    EACH_BIT(lane, access->lanes) {
        row->u[lane] = 1;
        for (int word = 0; 4 * word < access->size; word++)
            row->u[lane] &= access->data[word].u[lane] == access->compare[word].u[lane];
    }
}

// A phase is over when the barrier's top bit is no longer the one that the warp has.
static void take_phase(WarpState *warp, int predicate, const Access *access) {
    LaneMask over = 0;
    EACH_BIT(lane, access->lanes)
        over |= (access->data[1].u[lane] ^ access->compare[0].u[lane]) >> 31 << lane;
    if (predicate < PT)
        warp->p[predicate] = (warp->p[predicate] & ~access->lanes) | over;
}

// Each lane gets the mask of those that have come to its barrier, and the high word that the first has found.
static void take_arrivals(Row *rows, const Access *access) {
    EACH_BIT(lane, access->lanes) {
        LaneMask alike = 0;
        EACH_BIT(other, access->lanes)
            alike |= (LaneMask)(access->address[other] == access->address[lane]) << other;
        rows[0].u[lane] = alike;
        rows[1].u[lane] = access->data[1].u[lowest_bit(alike)];
    }
}

static void take_words(Row *rows, int count, DataType type, const Access *access) {
    for (int word = 0; word < count; word++)
        write_lanes(&rows[word], &access->data[word], access->lanes);
    if (access->size < 4 && type_kind(type) == KIND_SIGNED) {
        int spare_bits = 32 - 8 * access->size;
        EACH_BIT(lane, access->lanes)
            rows->i[lane] = (int32_t)(rows->u[lane] << spare_bits) >> spare_bits;
    }
}

APART static void take_any(WarpState *warp, const Instruction *in, const Access *access) {
    const Operand *destination = in->operand + (in->operand[0].kind == OPERAND_PREDICATE);
    Mode mode = in->modifiers.mode;
    if (mode == MODE_PHASECHK)
        take_phase(warp, in->operand[0].index, access);
    if (destination->kind != OPERAND_REGISTER)
        return;
    Row *rows = &warp->r[destination->index];
    if (access->matrix_rows)
        take_matrices(rows, destination->width, mode == MODE_MT88, access);
    else if (mode == MODE_CAST)
        take_success(rows, access);
    else if (has_flag(in, FLAG_TMASK))
        take_arrivals(rows, access);
    else
        take_words(rows, destination->width, in->modifiers.int_type[0], access);
}

// Most are whole rows of plain words.
void executor_take_answer(WarpState *warp, const Instruction *in, const Access *access) {
    if (in->operand[0].kind != OPERAND_REGISTER || access->lanes != ALL_LANES || access->size < 4 ||
        access->matrix_rows || in->modifiers.mode == MODE_CAST || in->timing == CLASS_MBARRIER) {
        take_any(warp, in, access);
        return;
    }
    Row *rows = &warp->r[in->operand[0].index];
    for (int word = 0, count = in->operand[0].width; word < count; word++)
        row_copy(&rows[word], &access->data[word]);
}
