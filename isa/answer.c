// Putting what an access has read into the registers of the warp that made it.
#include "isa/executor.h"

static void write_lanes(Row *restrict row, const Row *restrict values, LaneMask lanes) {
    if (lanes == ALL_LANES)
        row_copy(row, values);
    else
        row_copy_lanes(row, values, lanes);
}

// A row of 16 bytes may begin with 16 numbers of four or six bits, each of which then gets a byte.
static uint32_t row_element(const Instruction *in, const Access *access, int row, int column) {
    int bits = has_flag(in, FLAG_U4X16P64TO8)   ? 4
               : has_flag(in, FLAG_U6X16P32TO8) ? 6
                                                : 8,
        at = column * bits;
    uint64_t words = access->data[at / 32].u[row] | (uint64_t)access->data[MIN(at / 32 + 1, 3)].u[row] << 32;
    return (uint32_t)(words >> at % 32 & low_bits(bits));
}

// A matrix of 16 by 16 bytes is transposed, and takes two registers.
static void take_byte_matrices(Row *rows, int count, const Instruction *in, const Access *access) {
    bool is_transposed = in->modifiers.mode == MODE_MT1616;
    for (int word = 0; word < count; word++)
        EACH_LANE(l) {
            rows[word].u[l] = 0;
            for (int byte = 0; byte < 4; byte++) {
                int line = 8 * word + l / 4, place = l % 4 * 4 + byte;
                uint32_t element = is_transposed ? row_element(in, access, line / 16 * 16 + place, line % 16)
                                                 : row_element(in, access, line, place);
                rows[word].u[l] |= element << 8 * byte;
            }
        }
}

// Four lanes get each row of 16-bit elements, which lane `first` and those after it have read.
static void spread_rows(const Row *restrict words, int first, Row *restrict matrix) {
    for (int row = 0; row < 8; row++)
        for (int word = 0; word < 4; word++)
            matrix->u[4 * row + word] = words[word].u[first + row];
}

// Or each column. A word has two columns.
static void spread_columns(const Row *restrict words, int first, Row *restrict matrix) {
    for (int word = 0; word < 4; word++)
        for (int pair = 0; pair < 4; pair++) {
            uint32_t upper = words[word].u[first + 2 * pair], lower = words[word].u[first + 2 * pair + 1];
            matrix->u[8 * word + pair] = (upper & 0xffff) | lower << 16;
            matrix->u[8 * word + 4 + pair] = upper >> 16 | (lower & 0xffff0000);
        }
}

// Eight lanes have read a matrix's rows, and it is spread over all.
static void take_matrices(Row *rows, int count, const Instruction *in, const Access *access) {
    if (in->modifiers.flags || in->modifiers.mode == MODE_MT1616) {
        take_byte_matrices(rows, count, in, access);
        return;
    }
    for (int matrix = 0; matrix < count; matrix++)
        (in->modifiers.mode == MODE_MT88 ? spread_columns : spread_rows)(access->data, 8 * matrix,
                                                                         &rows[matrix]);
}

// A compare-and-store tells only whether it stored. Its handler has cleared the register or predicate.
static void take_success(WarpState *warp, const Instruction *in, const Access *access) {
    const Operand *predicate = &in->operand[0], *destination = &in->operand[1];
    EACH_BIT(lane, access->lanes) {
        uint32_t has_stored = 1;
        for (int word = 0; 4 * word < access->size; word++)
            has_stored &= access->data[word].u[lane] == access->compare[word].u[lane];
        if (destination->kind == OPERAND_REGISTER)
            warp->r[destination->index].u[lane] = has_stored;
        else if (predicate->index < PT)
            warp->p[predicate->index] |= has_stored << lane;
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

// The first operand takes the upper half.
static void take_sector(WarpState *warp, const Instruction *in, const Access *access) {
    for (int word = 0; word < 8; word++) {
        const Operand *half = &in->operand[word < 4];
        if (half->kind == OPERAND_REGISTER)
            write_lanes(&warp->r[half->index + word % 4], &access->data[word], access->lanes);
    }
}

APART static void take_any(WarpState *warp, const Instruction *in, const Access *access) {
    const Operand *destination = in->operand + (in->operand[0].kind == OPERAND_PREDICATE);
    Mode mode = in->modifiers.mode;
    if (mode == MODE_PHASECHK)
        take_phase(warp, in->operand[0].index, access);
    if (mode == MODE_CAST) {
        take_success(warp, in, access);
        return;
    }
    if (access->size == ACCESS_BYTES_LIMIT) {
        take_sector(warp, in, access);
        return;
    }
    if (destination->kind != OPERAND_REGISTER)
        return;
    Row *rows = &warp->r[destination->index];
    if (access->matrix_rows)
        take_matrices(rows, destination->width, in, access);
    else if (has_flag(in, FLAG_TMASK))
        take_arrivals(rows, access);
    else
        take_words(rows, destination->width, in->modifiers.int_type[0], access);
}

// Most are whole rows of plain words.
void executor_take_answer(WarpState *warp, const Instruction *in, const Access *access) {
    if (in->operand[0].kind != OPERAND_REGISTER || access->lanes != ALL_LANES || access->size < 4 ||
        access->size == ACCESS_BYTES_LIMIT || access->matrix_rows || in->modifiers.mode == MODE_CAST ||
        in->timing == CLASS_MBARRIER) {
        take_any(warp, in, access);
        return;
    }
    Row *rows = &warp->r[in->operand[0].index];
    for (int word = 0, count = in->operand[0].width; word < count; word++)
        row_copy(&rows[word], &access->data[word]);
}
