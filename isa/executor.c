#include "isa/executor.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void executor_start_warp(WarpState *warp, const Program *program, Row *registers, const ConstantBank *banks,
                         WarpPlace place) {
    uint32_t threads = place.block_size[0] * place.block_size[1] * place.block_size[2];
    LaneMask lanes = (LaneMask)low_bits((int)MIN(threads - place.first_thread, WARP_SIZE));
    memset(warp->ur, 0, (size_t)program->uniforms_used * sizeof *warp->ur);
    memset((char *)warp + offsetof(WarpState, ur[URZ]), 0,
           offsetof(WarpState, divergence.pc) - offsetof(WarpState, ur[URZ]));
    warp->active = warp->alive = lanes;
    warp->r = registers;
    warp->banks = banks;
    warp->p[PT] = warp->p[UPT] = ALL_LANES;
    warp->code_size = (uint32_t)program->code.count;
    warp->place = place;
}

Effect executor_fault(Executor *x, const char *format, ...) {
    if (!x->faulted) {
        va_list values;
        va_start(values, format);
        vsnprintf(x->fault, sizeof x->fault, format, values);
        va_end(values);
        x->failure = FAILURE_OTHER;
    }
    x->faulted = true;
    return EFFECT_FAULT;
}
