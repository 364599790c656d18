// Surfaces: loads and stores whose x counts bytes, and whose bounds are checked.
#include "isa/exec/memory/texture.h"

static Effect access_surface(Executor *x, AccessKind kind) {
    const Operand *operand = x->in->operand;
    unsigned shape = (unsigned)operand[SURFACE_SHAPE].value;
    int size = x->in->modifiers.size, axes = shape_axes(shape);
    Access *access = begin_texture_access(x, kind, size);
    EACH_BIT(lane, x->lanes) {
        const Texture *t = texture_of(x, raw_row(x, SURFACE_HANDLE, 0)->u[lane]);
        if (!t)
            return EFFECT_FAULT;
        int64_t at[3] = {0},
                last[3] = {(int64_t)t->size[0] * texel_bytes(t) - size, t->size[1] - 1, t->size[2] - 1};
        bool is_inside = last[0] >= 0;
        for (int i = 0; i < operand[SURFACE_COORDINATES].width; i++) {
            int axis = i < axes ? i : 2;
            int32_t given = raw_row(x, SURFACE_COORDINATES, i)->i[lane];
            at[axis] = MAX(MIN(given, last[axis]), 0);
            is_inside &= at[axis] == given;
        }
        if (!is_inside && operand[SURFACE_BOUNDS].value == BOUNDS_TRAP) {
            executor_fault(x, "lane %d is outside its surface", lane);
            x->failure = FAILURE_ADDRESS;
            return EFFECT_FAULT;
        }
        access->lanes |= (LaneMask)(is_inside || operand[SURFACE_BOUNDS].value == BOUNDS_CLAMP) << lane;
        access->address[lane] = row_address(t, at[1], at[2]) + (uint64_t)at[0];
    }
    return access->lanes ? EFFECT_ACCESS : EFFECT_NONE;
}

// A lane that is ignored reads zeros.
HANDLER(suld) {
    Effect effect = access_surface(x, ACCESS_LOAD);
    const Operand *data = &x->in->operand[SURFACE_DATA];
    for (int word = 0; data->kind == OPERAND_REGISTER && word < data->width; word++)
        row_copy_lanes(&x->warp->r[data->index + word], &(Row){{0}}, x->lanes & ~x->access.lanes);
    return effect;
}

HANDLER(sust) {
    for (int word = 0; word < x->in->operand[SURFACE_DATA].width; word++)
        x->access.data[word] = *raw_row(x, SURFACE_DATA, word);
    return access_surface(x, ACCESS_STORE);
}
