// The definitions of error and agreement.
#include "base/text/json.h"
#include "report/metrics.h"
#include "validate/compare/case.h"

#include <math.h>

#define LANES_SLACK 0.5
#define BRANCH_SLACK 2.0
// Exact, unless the kernel's threads race.
#define INSTRUCTIONS_SLACK 0.01
// The meter's noise may put a light kernel below idle.
#define LEAST_WATTS 1

static double stall_overlap(const json_t *simulated, json_t *measured) {
    Pair total = {0};
    double overlap = 0;
    const char *reason;
    json_t *value;
    json_object_foreach(measured, reason, value) {
        total.measured += json_number_value(value);
        total.simulated += json_number_value(json_object_get(simulated, reason));
    }
    json_object_foreach(measured, reason, value)
        overlap += fmin(json_number_value(json_object_get(simulated, reason)) / fmax(total.simulated, 1e-9),
                        json_number_value(value) / total.measured);
    return total.measured > 0 ? overlap : NAN;
}

static Check check_divergence(const json_t *simulated, const json_t *measured) {
    double lanes = fabs(json_number_at(simulated, LANES_METRIC) - json_number_at(measured, LANES_METRIC));
    double branches =
        fabs(json_number_at(simulated, BRANCH_METRIC) - json_number_at(measured, BRANCH_METRIC));
    if (isnan(lanes) && isnan(branches))
        return CHECK_ABSENT;
    return lanes > LANES_SLACK || branches > BRANCH_SLACK ? CHECK_FAILED : CHECK_PASSED;
}

typedef struct {
    const char *metrics[2]; // it is their sum
    bool is_rate;
    double least; // smaller differences are not errors
} CounterRule;

// Beside any kernel, the profiler counts its code and constants, and some traffic of its own.
static const CounterRule COUNTER_RULES[SCORED_COUNT] = {
    [SCORED_SECTORS] = {.metrics = {"l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
                                    "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"}},
    [SCORED_WAVEFRONTS] = {.metrics = {"l1tex__data_pipe_lsu_wavefronts.sum"}},
    [SCORED_L1_HITS] = {.metrics = {"l1tex__t_sector_hit_rate.pct"}, .is_rate = true},
    [SCORED_L2_HITS] = {.metrics = {"lts__t_sector_hit_rate.pct"}, .is_rate = true},
    [SCORED_DRAM_BYTES] = {.metrics = {"dram__bytes_read.sum", "dram__bytes_write.sum"}, .least = 64 << 10}};

static double sum_of(const json_t *metrics, const CounterRule *rule) {
    double sum = 0;
    for (int i = 0; i < COUNT_OF(rule->metrics) && rule->metrics[i]; i++)
        sum += json_is_number(json_object_get(metrics, rule->metrics[i]))
                   ? json_number_at(metrics, rule->metrics[i])
                   : NAN;
    return sum;
}

static double counter_error(const Comparison *c, const CounterRule *rule) {
    Pair pair = {sum_of(json_object_get(c->record, "metrics"), rule),
                 sum_of(json_object_get(c->result, "metrics"), rule)};
    double difference = pair.simulated - pair.measured;
    if (rule->is_rate)
        return difference / 100;
    return fabs(difference) <= rule->least ? 0 : difference / fmax(pair.measured, 1);
}

void measure_launch(Comparison *c) {
    c->total = (Pair){json_number_at(c->record, "cycles"), json_number_at(c->result, "cycles")};
    c->error = c->total.simulated / c->total.measured - 1;
    c->instructions_error =
        json_number_at(c->result, "warp_instructions") / json_number_at(c->record, "warp_instructions") - 1;
    c->stall_overlap =
        stall_overlap(json_object_get(c->result, "stalls"), json_object_get(c->record, "stalls"));
    c->divergence =
        check_divergence(json_object_get(c->result, "metrics"), json_object_get(c->record, "metrics"));
    for (ScoredCounter counter = 0; counter < SCORED_COUNT; counter++)
        c->counter_errors[counter] = counter_error(c, &COUNTER_RULES[counter]);
    c->above_idle_error = NAN;
    c->place_overlap = c->places.count ? 0 : NAN;
    EACH(place, c->places)
        c->place_overlap += fmin(place->measured, place->simulated);
}

void measure_power_error(Comparison *c, const Energy *energy) {
    PowerRecord power = power_record_of(json_object_get(c->record, "power"));
    // The board has held itself to its limit.
    double watts = fmin(energy->watts, power.limit);
    Pair above_idle = {power.watts - power.idle, watts - energy->parts[PART_IDLE] / energy->seconds};
    c->is_power = true;
    c->total = (Pair){power.watts, watts};
    c->error = c->total.simulated / c->total.measured - 1;
    c->above_idle_error =
        (above_idle.simulated - above_idle.measured) / fmax(above_idle.measured, LEAST_WATTS);
}

const char *comparison_unit(const Comparison *c) {
    return c->is_power ? "watts" : c->signature.warps ? "steps" : "cycles";
}

// A role that makes no steps, as `idle`, has no share to be wrong by.
void measure_signature(Arena *arena, Comparison *c) {
    const Signature *s = &c->signature;
    c->total = (Pair){0};
    c->error = 0;
    for (int role = 0; role < s->roles.count; role++) {
        Pair sum = {0};
        double difference = 0, warps = 0;
        for (int warp = 0; warp < s->warps; warp++)
            if (s->role_of[warp] == role) {
                sum = (Pair){sum.measured + c->measured_steps[warp], sum.simulated + s->steps[warp]};
                difference += fabs(s->steps[warp] - c->measured_steps[warp]);
                warps++;
            }
        c->total.measured += sum.measured / s->warps;
        c->total.simulated += sum.simulated / s->warps;
        if (sum.measured > 0) {
            c->error += difference / sum.measured;
            *APPEND(arena, c->points) = (Pair){sum.measured / warps, sum.simulated / warps};
        }
    }
    c->error = c->points.count ? c->error / c->points.count : NAN;
}

bool is_correct(const Comparison *c) {
    return c->outputs != CHECK_FAILED && (c->may_poll || !(fabs(c->instructions_error) > INSTRUCTIONS_SLACK));
}
