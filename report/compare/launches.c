// The figures of each launch, and their sums for each kernel.
#include "base/bits.h"
#include "base/text/json.h"
#include "base/text/mangled.h"
#include "report/compare/parts.h"

// `name` at first, and then "name #2" and so on. `seen` counts.
static const char *numbered_name(Arena *arena, json_t *seen, const char *name) {
    json_int_t number = json_integer_value(json_object_get(seen, name)) + 1;
    json_object_set_new(seen, name, json_integer(number));
    return number == 1 ? name : arena_printf(arena, "%s #%d", name, (int)number);
}

// The nth launch of a kernel is held against its nth on the other side.
static void compare_each_launch(Comparison *c) {
    size_t index;
    json_t *places = json_object(), *first_stalls = json_object(), *launch;
    EACH_SIDE(side) {
        json_t *seen = json_object();
        json_array_foreach(side_value(c, side, "kernels"), index, launch) {
            const char *name =
                numbered_name(c->arena, seen, mangled_readable(c->arena, json_text_at(launch, "name")));
            Change *change = change_named(c->arena, &c->launches, places, name);
            change->values[side] = json_number_at(launch, "cycles");
            if (side == SIDE_A)
                json_object_set(first_stalls, name, json_object_get(launch, "stalls"));
            else
                change_explain(change, json_object_get(first_stalls, name),
                               json_object_get(launch, "stalls"));
        }
        json_decref(seen);
    }
    json_decref(places);
    json_decref(first_stalls);
}

// Adds the launch's warp-cycles in each state to its kernel's.
static void add_launch(json_t *sum, const json_t *launch) {
    double instructions = json_number_at(launch, "warp_instructions");
    const char *reason;
    json_t *ratio, *stalls = json_object_get(launch, "stalls");
    json_object_foreach(stalls, reason, ratio)
        if (instructions > 0)
            json_object_set_new(sum, reason,
                                json_real(json_number_value(json_object_get(sum, reason)) +
                                          json_number_value(ratio) * instructions));
}

// Each instruction is selected once.
static void make_per_instruction(json_t *stalls) {
    double instructions = json_number_at(stalls, "selected");
    const char *reason;
    json_t *value;
    json_object_foreach(stalls, reason, value)
        json_real_set(value, json_number_value(value) / instructions);
}

// Sums the launches of each kernel, if any has several.
static void compare_kernels(Comparison *c) {
    json_t *places = json_object(), *stalls[SIDE_COUNT], *launch;
    size_t index;
    bool has_repeats = false;
    EACH_SIDE(side) {
        stalls[side] = json_object();
        json_array_foreach(side_value(c, side, "kernels"), index, launch) {
            const char *name = json_text_at(launch, "name");
            double *cycles = &change_named(c->arena, &c->kernels, places, name)->values[side];
            has_repeats |= !isnan(*cycles);
            *cycles = (isnan(*cycles) ? 0 : *cycles) + json_number_at(launch, "cycles");
            add_launch(object_at(stalls[side], name), launch);
        }
    }
    EACH(change, c->kernels) {
        EACH_SIDE(side)
            make_per_instruction(json_object_get(stalls[side], change->name));
        change_explain(change, json_object_get(stalls[SIDE_A], change->name),
                       json_object_get(stalls[SIDE_B], change->name));
        change->reason =
            change->reason ? arena_printf(c->arena, "%s", change->reason) : NULL; // outlives the sums
        change->name = mangled_readable(c->arena, change->name);
    }
    c->kernels.count = has_repeats ? c->kernels.count : 0;
    sort_by_difference(&c->kernels);
    EACH_SIDE(side)
        json_decref(stalls[side]);
    json_decref(places);
}

void compare_launches(Comparison *c) {
    size_t counts[SIDE_COUNT];
    EACH_SIDE(side)
        counts[side] = json_array_size(side_value(c, side, "kernels"));
    if (!counts[SIDE_A] || !counts[SIDE_B] || MAX(counts[SIDE_A], counts[SIDE_B]) == 1)
        return;
    compare_kernels(c);
    compare_each_launch(c);
}
