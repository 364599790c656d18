// Energy, from counts that can be checked by hand to each place that shows it.
#include "sim/energy/energy.h"
#include "tests/support/simulate.h"

#include <math.h>

#define PICO 1e-12
#define BUFFER "[buffer data]\ntype = u32\ncount = 4096\n"
#define SMALL "gpu.sms=2 l2.size=1MiB "

static const char *kernel(const char *code, const char *keys) {
    scratch_file("k.sass", code);
    return FORMAT(BUFFER "[kernel k]\ncode = k.sass\nargs = data\n%s", keys);
}

static double part(json_t *result, const char *name) {
    return number_at(result, FORMAT("energy/parts/%s", name));
}

static void assert_near(double value, double expected) {
    ck_assert_double_eq_tol(value / expected, 1, 1e-9);
}

// Two warps, of 32 lanes and of 8.
START_TEST(pipes_and_registers_cost_by_the_lane) {
    json_t *result = json_of(
        run(kernel("FFMA R4, R1, R2, R3;\n"
                   "IADD3 R5, R1, 0x1, RZ;\n"
                   "@!PT IADD3 R5, R1, 0x1, RZ;\n"
                   "IMAD R6, R1, R2, RZ;\n"
                   "DADD R8, R10, R12;\n"
                   "MUFU.RCP R7, R1;\n"
                   "HADD2 R7, R1, R2;\n"
                   "EXIT;\n",
                   "grid = 1\nblock = 40\n"),
            "energy.issue=100 energy.change=23 energy.register=2 energy.alu=3 energy.fp32=5 energy.imad=7 "
            "energy.half=17 energy.fp64=11 energy.xu=13 energy.idle=50 energy.active_sm=4 energy.block=19"));
    assert_near(part(result, "issue"), 2 * (8 * 100 + 6 * 23) * PICO);
    assert_near(part(result, "registers"), 40 * (4 + 2 + 3 + 6 + 2 + 3) * 2 * PICO);
    assert_near(part(result, "alu"), 40 * 3 * PICO);
    assert_near(part(result, "fp32"), 40 * 5 * PICO);
    assert_near(part(result, "imad"), 40 * 7 * PICO);
    assert_near(part(result, "half"), 40 * 17 * PICO);
    assert_near(part(result, "fp64"), 40 * 11 * PICO);
    assert_near(part(result, "xu"), 40 * 13 * PICO);
    assert_near(part(result, "idle"), 50 * number_at(result, "microseconds") / 1e6);
    assert_near(part(result, "active_sms"),
                4 * number_at(result, "schedulers/0/active_cycles") / 1980e6 + 19 * PICO);
    ck_assert(part(result, "dram") == 0 && part(result, "tensor") == 0);
}
END_TEST

// All lanes of the load read one sector.
START_TEST(memory_costs_by_the_wavefront_and_the_sector) {
    json_t *result =
        json_of(run(kernel("MOV R2, c[0x0][0x210];\nMOV R3, c[0x0][0x214];\n"
                           "LDG.E R4, [R2.64];\nSTS [RZ], R4;\nEXIT;\n",
                           "grid = 1\nblock = 32\nshared = 128\n"),
                    "energy.shared=3 energy.shared_word=2 energy.l1=0 energy.l1_word=13 energy.request=11 "
                    "energy.crossbar=5 energy.dram_read=7 energy.dram_row=17"));
    double sectors = number_at(result, "metrics/dram__bytes_read.sum") / 32;
    ck_assert(sectors >= 1 && part(result, "l2") > 0);
    assert_near(part(result, "shared"), (3 + 32 * 2) * PICO);
    assert_near(part(result, "l1"), 32 * 13 * PICO);
    assert_near(part(result, "crossbar"), (11 + 5) * PICO);
    assert_near(part(result, "dram"), (sectors * 7 + 17) * PICO);
}
END_TEST

START_TEST(parts_and_launches_add_up_without_the_warm_up) {
    const char *keys = SMALL "kernel.mma.grid=2 kernel.mma.repeat=3";
    json_t *result = json_of(run("validate/energy/mma.wl", keys));
    json_t *warmed = json_of(run("validate/energy/mma.wl", FORMAT("%s kernel.mma.warmup=2", keys)));
    double joules = number_at(result, "energy/joules"), of_parts = 0, of_launches = 0;
    for (EnergyPart own = 0; own < PART_COUNT; own++)
        of_parts += part(result, PART_NAMES[own].key);
    for (int launch = 0; launch < 3; launch++)
        of_launches += number_at(result, FORMAT("kernels/%d/energy/joules", launch));
    assert_near(of_parts, joules);
    ck_assert_double_eq_tol(of_launches / joules, 1, 1e-4); // tensor work slows each launch by its own share
    assert_near(number_at(result, "energy/watts"), joules / number_at(result, "microseconds") * 1e6);
    assert_near(part(warmed, "registers"), part(result, "registers"));
    assert_near(part(warmed, "tensor"), part(result, "tensor"));
}
END_TEST

START_TEST(a_sampled_run_has_the_energy_of_all_its_launches) {
    const char *keys = SMALL "kernel.alu.grid=2 kernel.alu.repeat=12";
    json_t *exact = json_of(run("validate/energy/alu.wl", keys));
    json_t *sampled = json_of(run("validate/energy/alu.wl", FORMAT("%s timing.mode=sampled", keys)));
    ck_assert(number_at(sampled, "estimate/launches") > 0);
    assert_near(part(sampled, "registers"), part(exact, "registers"));
    ck_assert_double_eq_tol(number_at(sampled, "energy/joules") / number_at(exact, "energy/joules"), 1, 0.02);
}
END_TEST

START_TEST(without_costs_or_timing_it_is_null) {
    const char *workload = kernel("EXIT;\n", "grid = 1\nblock = 32\n");
    static const char *const SETTINGS[] = {"config=h200.ini", "config=sm80.ini", "gpu.name=Mine",
                                           "timing.mode=none"};
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        json_t *result = json_of(run(workload, SETTINGS[i]));
        ck_assert(json_is_null(json_at(result, "energy")) &&
                  json_is_null(json_at(result, "kernels/0/energy")));
    }
    ck_assert_ptr_null(strstr(output_of("\"$WSIM\" --mix a.wl --config h200.ini"), "Energy"));
    assert_contains(wsim_warning(load(workload, "config=h200.ini energy.idle=80"), 0),
                    "energy.basis is none");
}
END_TEST

START_TEST(the_report_tells_of_assumed_costs_and_of_the_limit) {
    scratch_file("a.wl", kernel("EXIT;\n", "grid = 1\nblock = 32\n"));
    const char *report = output_of("\"$WSIM\" --mix a.wl --set energy.basis=assumed --set energy.idle=115");
    assert_contains(report, "at 115 W (assumed costs, not validated): the idle board 100%");
    ck_assert_ptr_null(strstr(report, "lower its clock"));
    report = output_of("\"$WSIM\" --mix a.wl --set energy.limit=100");
    assert_contains(report, "That passes the board's limit of 100 W");
    ck_assert_ptr_null(strstr(report, "assumed"));
}
END_TEST

START_TEST(sweeps_and_comparisons_have_energy_and_its_product_with_time) {
    scratch_file("a.wl", kernel("EXIT;\n", "grid = 1\nblock = 32\n"));
    const char *only_idle = "--mix a.wl --set energy.issue=0 --set energy.active_sm=0 --set energy.block=0";
    output_of(FORMAT("\"$WSIM\" %s --set energy.idle=100 --json a.json", only_idle));
    output_of(FORMAT("\"$WSIM\" %s --set energy.idle=150 --json b.json", only_idle));
    double seconds = number_at(json_parsed(output_of("cat a.json")), "microseconds") / 1e6;
    const char *csv = output_of(FORMAT("\"$WSIM\" sweep %s --vary energy.idle=100,150 --csv -", only_idle));
    assert_contains(csv, ",energy.joules,energy.watts,energy.joule_seconds,");
    assert_contains(csv, FORMAT(",%.9g,", 150 * seconds * seconds));
    const char *line = output_of("\"$WSIM\" compare a.json b.json | grep energy-delay");
    assert_contains(line, "+50.0%");
}
END_TEST

// One warp issues in each cycle, and its issues alone cost: 1,000 pJ at 1,980 MHz are 1.98 W.
START_TEST(the_trace_and_the_page_show_power_over_time) {
    scratch_file("a.wl", kernel(FORMAT("%sEXIT;\n", repeated(100, "[B------:R-:W-:-:S01] FADD R1, R2, 1;\n")),
                                "grid = 1\nblock = 32\nrepeat = 2\n"));
    output_of("\"$WSIM\" --mix a.wl --set energy.issue=1000 --set energy.change=0 --set energy.active_sm=0 "
              "--set energy.fp32=0 "
              "--set energy.register=0 --timeline t.json --report r.html");
    json_t *events = json_at(json_parsed(output_of("cat t.json")), "traceEvents"), *event;
    double most = 0;
    size_t place;
    json_array_foreach(events, place, event)
        most = fmax(most, json_number_value(json_object_get(json_object_get(event, "args"), "watts")));
    assert_near(most, 1.98);
    const char *page = output_of("cat r.html");
    assert_contains(page, "The power of the board, launch by launch");
    assert_contains(page, "The power of the SM of the timeline");
}
END_TEST

TEST_GROUP(energy, pipes_and_registers_cost_by_the_lane, memory_costs_by_the_wavefront_and_the_sector,
           parts_and_launches_add_up_without_the_warm_up, a_sampled_run_has_the_energy_of_all_its_launches,
           without_costs_or_timing_it_is_null, the_report_tells_of_assumed_costs_and_of_the_limit,
           sweeps_and_comparisons_have_energy_and_its_product_with_time,
           the_trace_and_the_page_show_power_over_time)
