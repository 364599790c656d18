// Fits the keys of [energy] to records of board power. Power is linear in them, so one fit finds all.
#include "report/format.h"
#include "validate/calibrate/calibrate.h"
#include "validate/calibrate/nonnegative.h"

#include <math.h>
#include <string.h>

// A board so near its limit has lowered its clock and voltage, and so its costs.
#define NEAR_LIMIT 0.97
// A case that draws less than this above idle weighs as if it drew this.
#define LEAST_WATTS 5
// A cost is fitted if some case has this much of its power above idle from it, by the starting config.
#define LEAST_SHARE 0.01

enum { NAME_COLUMNS = 28 };

typedef struct {
    EnergyCost costs[COST_COUNT];
    size_t count;
} Unknowns;

static bool is_throttled(const PowerCase *own) {
    return own->measured.watts >= NEAR_LIMIT * own->measured.limit;
}

// The measured time turns counts into rates, so that the fit owes nothing to the model's timing.
static double rate_of(const PowerCase *own, EnergyCost cost) {
    return own->activity.of[cost] / (own->measured.microseconds / 1e6);
}

static double above_idle(const PowerCase *own, const EnergyParams *energy) {
    double watts = 0;
    for (EnergyCost cost = COST_IDLE + 1; cost < COST_COUNT; cost++)
        watts += rate_of(own, cost) * energy->costs[cost];
    return watts;
}

static bool is_held(const Calibration *c, const void *field) {
    return is_given(config_setting(&c->config, field));
}

static bool count_activity(Calibration *c) {
    // A new GPU has no energy until this fit is done.
    Setup setup = fitted_setup(c);
    *APPEND(c->arena, setup.settings) = "energy.basis=assumed";
    Cases runs = {0};
    EACH(own, c->power_cases)
        *APPEND(c->arena, runs) = own->source;
    cases_run(&runs, &setup, c->threads);
    bool done = true;
    EACH(run, runs) {
        if (done && run->failed)
            *c->error = run->error;
        done &= !run->failed;
        if (done)
            c->power_cases.items[run - runs.items].activity = run->comparisons.items->activity;
        EACH(warning, run->warnings)
            text_add_once(c->arena, &c->warnings, *warning);
        case_free(run);
    }
    return done;
}

static bool is_exercised(const Calibration *c, EnergyCost cost) {
    const EnergyParams *start = &c->config.energy;
    EACH(own, c->power_cases) {
        double rate = rate_of(own, cost);
        if (!is_throttled(own) && rate > 0 &&
            (!start->costs[cost] || rate * start->costs[cost] >= LEAST_SHARE * above_idle(own, start)))
            return true;
    }
    return false;
}

// An error counts both as a share of the board's power and of the part above idle. By the second alone, the
// fit would favour low costs, as those can miss by no more than all.
static double weight_of(const PowerCase *own) {
    return 1 / sqrt(own->measured.watts * fmax(own->measured.watts - own->measured.idle, LEAST_WATTS));
}

static void fit_costs(Calibration *c, const Unknowns *unknowns, size_t rows) {
    EnergyParams known = c->energy;
    for (size_t i = 0; i < unknowns->count; i++)
        known.costs[unknowns->costs[i]] = 0;
    gsl_matrix_view rates =
        gsl_matrix_view_array(NEW(c->arena, double, rows * unknowns->count), rows, unknowns->count);
    double *watts = NEW(c->arena, double, rows), fitted[COST_COUNT];
    size_t row = 0;
    EACH(own, c->power_cases) {
        if (is_throttled(own))
            continue;
        double measured = own->measured.watts - own->measured.idle, weight = weight_of(own);
        for (size_t i = 0; i < unknowns->count; i++)
            gsl_matrix_set(&rates.matrix, row, i, weight * rate_of(own, unknowns->costs[i]));
        watts[row++] = weight * (measured - above_idle(own, &known));
    }
    solve_nonnegative(c->arena, &rates.matrix, watts, fitted);
    for (size_t i = 0; i < unknowns->count; i++) {
        c->energy.costs[unknowns->costs[i]] = fitted[i];
        c->is_cost_fitted[unknowns->costs[i]] = true;
    }
}

bool calibration_fit_power(Calibration *c) {
    if (!count_activity(c))
        return false;
    c->energy = c->config.energy;
    c->energy.basis = ENERGY_FITTED;
    Unknowns unknowns = {0};
    for (EnergyCost cost = COST_IDLE + 1; cost < COST_COUNT; cost++) {
        if (is_held(c, &c->config.energy.costs[cost]))
            continue;
        if (is_exercised(c, cost))
            unknowns.costs[unknowns.count++] = cost;
        else
            c->energy.basis = ENERGY_ASSUMED;
    }
    size_t rows = 0;
    double idle = 0;
    EACH(own, c->power_cases) {
        rows += !is_throttled(own);
        idle += own->measured.idle / c->power_cases.count;
    }
    if (rows < MAX(unknowns.count, 1))
        return BAD_INPUT(
            c->error, (Origin){c->folder, 0},
            "%zu records of power below the board's limit are too few for %zu costs; record all of "
            "validate/energy",
            rows, unknowns.count);
    if (unknowns.count)
        fit_costs(c, &unknowns, rows);
    if ((c->is_cost_fitted[COST_IDLE] = !is_held(c, &c->config.energy.costs[COST_IDLE])))
        c->energy.costs[COST_IDLE] = idle;
    c->energy.limit = c->power_cases.items->measured.limit;
    return true;
}

const char *power_fit_value(const Calibration *c, const Setting *setting) {
    const EnergyParams *start = &c->config.energy;
    if (!c->power_cases.count || is_given(setting))
        return NULL;
    if (setting->field == &start->basis)
        return ENERGY_BASES[c->energy.basis];
    if (setting->field == &start->limit)
        return arena_printf(c->arena, "%.5g", c->energy.limit);
    for (EnergyCost cost = 0; cost < COST_COUNT; cost++)
        if (setting->field == &start->costs[cost] && c->is_cost_fitted[cost])
            return arena_printf(c->arena, "%.5g", c->energy.costs[cost]);
    return NULL;
}

void print_power_fit(const Calibration *c, FILE *out) {
    const EnergyParams *start = &c->config.energy;
    fprintf(out, "%-*s %8s %8s\n", NAME_COLUMNS + 2, "Costs", "from", "to");
    for (EnergyCost cost = 0; cost < COST_COUNT; cost++) {
        const Setting *setting = config_setting(&c->config, &start->costs[cost]);
        fprintf(out, "  energy.%-*s %8.5g %8.5g %-2s  %s\n", NAME_COLUMNS - (int)strlen("energy."),
                setting->key->name, start->costs[cost], c->energy.costs[cost], setting->key->unit,
                c->is_cost_fitted[cost] ? "fitted"
                : is_given(setting)     ? "given"
                                        : "no record");
    }
    fprintf(out, "\n%-*s %8s %8s %8s\n", NAME_COLUMNS + 2, "Watts above idle", "measured", "before", "after");
    EACH(own, c->power_cases) {
        fputs("  ", out);
        print_name(out, own->source.name, NAME_COLUMNS);
        fprintf(out, " %8.1f %8.1f %8.1f%s\n", own->measured.watts - own->measured.idle,
                above_idle(own, start), above_idle(own, &c->energy),
                is_throttled(own) ? "  left out, as the board was at its limit" : "");
    }
}
