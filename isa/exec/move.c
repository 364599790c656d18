// Moves, selections, and reads of special registers and constants.
#include "isa/exec/lanes.h"

HANDLER(mov) {
    const Row *a = int_row(x, 1);
    Row d;
    EACH_LANE(l)
        d.u[l] = a->u[l];
    return put_row(x, 0, &d);
}

// The predicate tells each lane whether its value is not the one that was taken.
HANDLER(r2ur) {
    const Row *a = int_row(x, 2);
    uint32_t taken = a->u[lowest_bit(x->lanes)];
    Row differs;
    EACH_LANE(l)
        differs.i[l] = -(a->u[l] != taken);
    put_predicate(x, 0, row_signs(&differs) | (x->in->modifiers.mode == MODE_OR ? predicate(x, 0) : 0));
    return put_same(x, 1, taken);
}

// The predicates that the mask names replace their bits in one byte of a source.
HANDLER(p2r) {
    const LaneMask *p = &x->warp->p[x->in->operand[1].index];
    uint32_t mask = first_lane_value(x, 3);
    int shift = x->in->modifiers.mode == MODE_NONE ? 0 : 8 * (x->in->modifiers.mode - MODE_B0);
    Row d = *raw_row(x, 2, 0);
    EACH_BIT(bit, mask & low_bits(PT))
        EACH_LANE(l)
            d.u[l] ^= (d.u[l] ^ lane_select(p[bit], l)) & 1U << (bit + shift);
    return put_row(x, 0, &d);
}

HANDLER(r2p) {
    int first = x->in->operand[0].index, shift = part_shift(x, 1);
    const Row *a = raw_row(x, 1, 0);
    LaneMask written = first == UP0 ? ALL_LANES : x->lanes;
    uint32_t mask = x->in->operand[2].kind == OPERAND_ABSENT ? ~0U : first_lane_value(x, 2);
    EACH_BIT(bit, mask & low_bits(PT)) {
        Row top;
        EACH_LANE(l)
            top.u[l] = a->u[l] << (31 - bit - shift);
        LaneMask *p = &x->warp->p[first + bit];
        *p ^= (*p ^ row_signs(&top)) & written;
    }
    return EFFECT_NONE;
}

INLINE Effect put_selected(Executor *x, const Row *a, const Row *b) {
    LaneMask takes_a = predicate(x, 3);
    Row d;
    EACH_LANE(l)
        d.u[l] = b->u[l] ^ ((a->u[l] ^ b->u[l]) & lane_select(takes_a, l));
    return put_row(x, 0, &d);
}

HANDLER(sel) {
    return put_selected(x, int_row(x, 1), int_row(x, 2));
}

HANDLER(fsel) {
    return put_selected(x, float_row(x, 1), float_row(x, 2));
}

static void thread_index(const WarpPlace *place, int axis, Row *d) {
    uint32_t below = axis == 0 ? 1 : place->block_size[0] * (axis == 1 ? 1 : place->block_size[1]);
    uint32_t size = place->block_size[axis];
    if (!(below & (below - 1)) && !(size & (size - 1))) {
        EACH_LANE(l)
            d->u[l] = (place->first_thread + (uint32_t)l) >> lowest_bit(below) & (size - 1);
        return;
    }
    uint32_t within = place->first_thread % below, index = place->first_thread / below % size;
    EACH_LANE(l) {
        d->u[l] = index;
        if (++within == below) {
            within = 0;
            index = index + 1 == size ? 0 : index + 1;
        }
    }
}

static uint32_t lane_value(SpecialRegister name, int lane) {
    uint32_t own = 1U << lane, lower = own - 1;
    switch (name) {
    case SR_EQMASK: return own;
    case SR_LTMASK: return lower;
    case SR_LEMASK: return lower | own;
    case SR_GTMASK: return ~(lower | own);
    case SR_GEMASK: return ~lower;
    default: return (uint32_t)lane;
    }
}

static uint64_t warp_value(const Executor *x, SpecialRegister name) {
    const WarpPlace *place = &x->warp->place;
    switch (name) {
    case SR_CTAID_X:
    case SR_CTAID_Y:
    case SR_CTAID_Z: return place->block[name - SR_CTAID_X];
    case SR_CGA_CTAID: return place->rank;
    case SR_VIRTID: return place->slot << 8;
    case SR_VIRTCFG: return place->sm_slots << 8;
    case SR_SMEMSZ: return (uint32_t)place->shared_bytes;
    case SR_VIRTUAL_SMID: return place->sm;
    case SR_SWINHI: return SHARED_WINDOW;
    case SR_CLOCKLO: return (uint64_t)x->clock;
    case SR_CLOCKHI: return (uint64_t)x->clock >> 32;
    case SR_GLOBALTIMERLO: return (uint64_t)((double)x->clock * x->ns_per_cycle);
    case SR_GLOBALTIMERHI: return warp_value(x, SR_GLOBALTIMERLO) >> 32;
    default: return 0;
    }
}

HANDLER(s2r) {
    SpecialRegister name = x->in->operand[1].index;
    uint64_t value = warp_value(x, name);
    Row d;
    if (name == SR_SMEMSZ && x->warp->place.shared_bytes == NOT_STATED)
        return executor_fault(
            x, "the listing does not give the static shared memory; add 'static_shared = BYTES'");
    if (name >= SR_TID_X && name <= SR_TID_Z)
        thread_index(&x->warp->place, (int)(name - SR_TID_X), &d);
    else if (name >= SR_LANEID && name <= SR_GEMASK)
        EACH_LANE(l)
            d.u[l] = lane_value(name, l);
    else
        EACH_LANE(l)
            d.u[l] = (uint32_t)value;
    put_word(x, 0, 0, &d);
    if (x->in->operand[0].width == 2) {
        EACH_LANE(l)
            d.u[l] = (uint32_t)(value >> 32);
        put_word(x, 0, 1, &d);
    }
    return EFFECT_NONE;
}

void BUILT(read_constant)(Executor *x, int bank, uint32_t offset, int size, void *value) {
    const ConstantBank *constants = &x->warp->banks[bank];
    if (constant_is_known(constants, offset, (uint32_t)size)) {
        memcpy(value, constants->bytes + offset, (size_t)size);
        return;
    }
    memset(value, 0, (size_t)size);
    if (bank == ADDRESS_BANK && size >= 4 && offset % 8 + (uint32_t)size <= 8 && offset <= UINT16_MAX) {
        uint64_t address = ABSENT_VARIABLES + ((uint64_t)(offset / 8 + 1) << ABSENT_STRETCH_BITS);
        memcpy(value, (const uint8_t *)&address + offset % 8, (size_t)size);
        return;
    }
    const char *doubt = constant_doubt(constants, offset, (uint32_t)size);
    if (doubt)
        executor_fault(x, "c[0x%x][0x%x] is %s", bank, offset, doubt);
    else if (!constants->bytes)
        executor_fault(x, "it reads c[0x%x][0x%x], and " ABSENT_BANK_REMEDY, bank, offset);
    else
        executor_fault(x, "it reads c[0x%x][0x%x], past the bank's end at 0x%x%s", bank, offset,
                       constants->size, bank == 0 ? "; is an argument missing from 'args'?" : "");
}

INLINE void load_constant(Executor *x, uint32_t offset, uint32_t words[4]) {
    const Modifiers *m = &x->in->modifiers;
    words[0] = 0;
    const ConstantBank *bank = &x->warp->banks[x->in->operand[1].bank];
    if (m->size >= 4 && constant_is_known(bank, offset, m->size))
        for (int word = 0; word < MIN(m->size / 4, 4); word++)
            memcpy(&words[word], bank->bytes + offset + 4 * word, 4);
    else
        BUILT(read_constant)(x, x->in->operand[1].bank, offset, m->size, words);
    if (m->size < 4 && type_kind(m->int_type[0]) == KIND_SIGNED)
        words[0] = (uint32_t)((int32_t)(words[0] << (32 - 8 * m->size)) >> (32 - 8 * m->size));
}

APART static Effect load_lane_by_lane(Executor *x, uint32_t offset) {
    const Operand *address = &x->in->operand[1];
    uint32_t words[4] = {0};
    int width = x->in->operand[0].width;
    Row d[4] = {0};
    EACH_BIT(lane, x->lanes) {
        load_constant(x, offset + (address->index == RZ ? 0 : x->warp->r[address->index].u[lane]), words);
        for (int word = 0; word < width; word++)
            d[word].u[lane] = words[word];
    }
    for (int word = 0; word < width; word++)
        put_word(x, 0, word, &d[word]);
    return EFFECT_NONE;
}

// Most read a parameter of one or two words.
HANDLER(ldc) {
    const Operand *address = &x->in->operand[1];
    const ConstantBank *bank = &x->warp->banks[address->bank];
    uint32_t offset = (uint32_t)address->value + x->warp->ur[address->uniform], size = x->in->modifiers.size;
    if (address->index != RZ || size > 8 || size != 4U * x->in->operand[0].width ||
        !constant_is_known(bank, offset, size))
        return load_lane_by_lane(x, offset);
    for (int word = 0; word < 2 && word < x->in->operand[0].width; word++) {
        uint32_t value;
        memcpy(&value, bank->bytes + offset + 4 * word, sizeof value);
        put_same_word(x, 0, word, value);
    }
    return EFFECT_NONE;
}

// The compiler parks values in the register that would hold a return address.
HANDLER(rpcmov) {
    const Operand *to = &x->in->operand[0], *from = &x->in->operand[1];
    if (to->kind != OPERAND_RETURN_ADDRESS)
        return put_row(x, 0,
                       from->kind == OPERAND_RETURN_ADDRESS ? &x->warp->divergence.parked_words[from->index]
                                                            : raw_row(x, 1, 0));
    if (from->kind != OPERAND_RETURN_ADDRESS)
        row_copy_lanes(&x->warp->divergence.parked_words[to->index], raw_row(x, 1, 0), x->lanes);
    return EFFECT_NONE;
}
