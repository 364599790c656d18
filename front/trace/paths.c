#include "front/trace/paths.h"

#include "isa/opcode.h"

typedef struct {
    Paths *paths;
    WarpState *warp;
    uint32_t at;
    LaneMask lanes, next_lanes;
    bool falls_through;
} Move;

Flow paths_flow(const Instruction *in) {
    static const struct {
        const char *mnemonic;
        Flow flow;
    } FLOWS[] = {{"BRA", FLOW_JUMP},   {"BRX", FLOW_JUMP},        {"BRXU", FLOW_JUMP},
                 {"CALL", FLOW_JUMP},  {"RET", FLOW_JUMP},        {"ENDCOLLECTIVE", FLOW_JUMP},
                 {"BSYNC", FLOW_MEET}, {"WARPSYNC", FLOW_MEET},   {"BAR", FLOW_BARRIER},
                 {"EXIT", FLOW_EXIT},  {"NANOSLEEP", FLOW_SLEEP}, {"YIELD", FLOW_YIELD}};
    for (int i = 0; i < COUNT_OF(FLOWS); i++)
        if (opcode_is(in->opcode, FLOWS[i].mnemonic))
            return FLOWS[i].flow;
    return FLOW_ON;
}

static void forget(Paths *paths, LaneMask lanes) {
    int kept = 0;
    for (int i = 0; i < paths->count; i++)
        if ((paths->aside[i].lanes &= ~lanes))
            paths->aside[kept++] = paths->aside[i];
    paths->count = kept;
}

static void set_aside(const Move *m, LaneMask lanes, bool is_parked) {
    if (!lanes)
        return;
    forget(m->paths, lanes);
    m->paths->aside[m->paths->count++] = (Group){lanes, m->at, is_parked};
    m->warp->active &= ~lanes;
}

// The lanes become active, with those that were set aside along with them.
static void take_up(const Move *m, LaneMask lanes) {
    LaneMask all = lanes;
    for (int i = 0; i < m->paths->count; i++)
        all |= m->paths->aside[i].lanes & lanes ? m->paths->aside[i].lanes : 0;
    forget(m->paths, all);
    m->warp->active |= all;
    m->warp->alive |= all;
}

// Where the next mask is empty, the best guess is the newest group that is free to run.
static Effect switch_lanes(const Move *m, bool parks) {
    LaneMask leaving = m->warp->active, lanes = m->next_lanes;
    for (int i = m->paths->count - 1; i >= 0 && !lanes; i--)
        lanes = m->paths->aside[i].is_parked && i ? 0 : m->paths->aside[i].lanes;
    set_aside(m, leaving, parks);
    take_up(m, lanes ? lanes : leaving ? leaving : 1);
    return EFFECT_SWITCH;
}

// A branch with a second predicate may leave the lanes of its mask where they are.
static Effect jump(const Move *m) {
    LaneMask staying = m->warp->active & ~m->lanes;
    bool jumpers_run = m->next_lanes ? m->next_lanes & m->lanes : !m->falls_through || !staying;
    if (!m->lanes || (jumpers_run && m->falls_through))
        return m->falls_through ? EFFECT_NONE : switch_lanes(m, false);
    set_aside(m, jumpers_run ? staying : m->lanes, false);
    return staying ? EFFECT_SPLIT : EFFECT_JUMP;
}

static Effect meet(const Move *m) {
    LaneMask waiting = 0;
    for (int i = 0; i < m->paths->count; i++)
        waiting |=
            m->paths->aside[i].is_parked && m->paths->aside[i].at == m->at ? m->paths->aside[i].lanes : 0;
    if (!m->falls_through || (m->next_lanes && !(m->next_lanes & (m->warp->active | waiting))))
        return switch_lanes(m, true);
    if (!m->lanes || !waiting)
        return EFFECT_NONE;
    take_up(m, waiting);
    return EFFECT_CONVERGE;
}

static Effect pass_barrier(const Move *m) {
    m->warp->active = 0;
    take_up(m, m->paths->at_barrier);
    m->paths->at_barrier = 0;
    return EFFECT_BARRIER;
}

// The warp arrives with the last of its lanes.
static Effect reach_barrier(const Move *m) {
    if (!m->lanes)
        return EFFECT_NONE;
    m->paths->at_barrier |= m->lanes;
    bool is_complete = !(m->warp->alive & ~m->paths->at_barrier) ||
                       (m->falls_through && (!m->next_lanes || m->next_lanes & m->paths->at_barrier));
    return is_complete ? pass_barrier(m) : switch_lanes(m, true);
}

static Effect leave(const Move *m) {
    WarpState *warp = m->warp;
    warp->alive &= ~m->lanes;
    warp->active &= ~m->lanes;
    if (m->falls_through && (warp->active || m->next_lanes & m->lanes))
        return EFFECT_NONE;
    if (m->paths->at_barrier && !(warp->alive & ~m->paths->at_barrier))
        return pass_barrier(m);
    return switch_lanes(m, false);
}

static Effect follow(const Move *m, Flow flow) {
    switch (flow) {
    case FLOW_JUMP: return jump(m);
    case FLOW_MEET: return meet(m);
    case FLOW_BARRIER: return reach_barrier(m);
    case FLOW_EXIT: return leave(m);
    case FLOW_SLEEP:
        return !m->falls_through ? switch_lanes(m, false) : m->lanes ? EFFECT_SLEEP : EFFECT_NONE;
    case FLOW_YIELD: return m->falls_through ? EFFECT_NONE : switch_lanes(m, false);
    default: // Only the tracer's own code can have made lanes take turns here, so that costs nothing.
        if (!m->falls_through)
            switch_lanes(m, false);
        return EFFECT_NONE;
    }
}

Effect paths_follow(Paths *paths, WarpState *warp, Flow flow, const TraceStep *step, const TraceStep *next,
                    bool shows_active) {
    Move m = {paths, warp, step->at, step->lanes, next->lanes, next->at == step->at + 1};
    Effect effect = follow(&m, flow);
    if (next->lanes & ~warp->active || !warp->active)
        take_up(&m, next->lanes ? next->lanes & ~warp->active : step->lanes);
    if (!shows_active || !next->lanes || next->lanes == warp->active)
        return effect;
    set_aside(&m, warp->active & ~next->lanes, false);
    return flow == FLOW_JUMP ? EFFECT_SPLIT : effect;
}
