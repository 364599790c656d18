// A changed key changes what it names, by itself, and nothing else.
#include "tests/support/sass.h"
#include "tests/support/simulate.h"

#define KERNELS "validate/kernels/"
#define CHAIN "[mix]\ncycles = 20k\nwarps = dependent_alu_chain\n"
#define LOADS "[mix]\ncycles = 200k\nwarps = dependent_global_load\n"
#define OWN_ROLE(count) "[role own]\ncode = step.sass\n[mix]\ncycles = 20k\nwarps = own * " #count "\n"

static double microseconds_of(const char *workload, const char *settings) {
    return number_at(json_of(run(workload, settings)), "microseconds");
}

static double metric_of(Wsim *sim, const char *name) {
    return number_at(json_of(sim), FORMAT("metrics/%s", name));
}

// Of the first warp.
static double cycles_a_step(const char *mix, const char *settings) {
    Wsim *sim = run(mix, settings);
    return (double)wsim_result(sim)->workload->launches.items->budget / *wsim_progress(sim, &(size_t){0});
}

START_TEST(a_faster_sm_leaves_dram_as_it_is) {
    double usual = microseconds_of(KERNELS "copy16.wl", "");
    double gain = usual / microseconds_of(KERNELS "copy16.wl", "gpu.clock=3960");
    ck_assert_msg(gain > 0.98 && gain < 1.1, "%g", gain);
    double loss = microseconds_of(KERNELS "copy16.wl", "dram.clock=1309.5") / usual;
    ck_assert_msg(loss > 1.7 && loss < 2.05, "%g", loss);
}
END_TEST

// Each part's share of a load's trip is its latency in cycles at the reference clocks.
START_TEST(each_clock_stretches_its_own_part) {
    const Config *usual = config_with("");
    const Config *sm = config_with("gpu.clock=3960"), *l2 = config_with("l2.clock=854.5"),
                 *dram = config_with("dram.clock=1309.5");
    int crossbar = usual->memory.crossbar.latency, latency = usual->memory.dram.latency;
    ck_assert(sm->memory.crossbar.latency == 2 * crossbar && sm->memory.dram.latency == 2 * latency);
    ck_assert(l2->memory.crossbar.latency == 2 * crossbar && l2->memory.dram.latency == latency);
    ck_assert(dram->memory.crossbar.latency == crossbar && dram->memory.dram.latency == 2 * latency);
    ck_assert_double_eq(dram->memory.dram.bandwidth, usual->memory.dram.bandwidth / 2);
    ck_assert_double_eq(l2->memory.l2.slice_bandwidth, usual->memory.l2.slice_bandwidth / 2);
    ck_assert_mem_eq(sm->latencies.latency, usual->latencies.latency, sizeof usual->latencies.latency);

    ck_assert_double_eq(cycles_a_step(CHAIN, "gpu.clock=3960"), cycles_a_step(CHAIN, ""));
    double slower = cycles_a_step(LOADS, "dram.clock=1309.5") - cycles_a_step(LOADS, "");
    ck_assert_msg(slower > 0.7 * latency && slower < 1.5 * latency, "%g", slower);
}
END_TEST

START_TEST(a_sweep_and_a_comparison_take_speed_up_from_time) {
    scratch_file("m.wl", CHAIN);
    ck_assert_str_eq(output_of("\"$WSIM\" sweep --mix m.wl --set launch.overhead=0 --vary gpu.clock=990,1980 "
                               "--csv - | awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i } "
                               "NR > 1 { printf \"%.2f \", $at[\"speedup\"] }'"),
                     "1.00 2.00 ");
    output_of("set -- --mix m.wl --set launch.overhead=0; \"$WSIM\" \"$@\" --json a.json && "
              "\"$WSIM\" \"$@\" --set gpu.clock=3960 --json b.json");
    assert_contains(output_of("\"$WSIM\" compare a.json b.json"), "2.00");
}
END_TEST

// Dependent adds, with the compiler's stall counts for a latency of 4.
START_TEST(a_latency_moves_the_stall_counts_that_hold_it) {
    scratch_file("step.sass", repeated(64, S(04) "FADD R0, R0, R0\n"));
    double usual = cycles_a_step(OWN_ROLE(1), "");
    static const int LATENCIES[] = {2, 3, 5, 8, 40};
    for (int i = 0; i < COUNT_OF(LATENCIES); i++) {
        double more =
            cycles_a_step(OWN_ROLE(1), FORMAT("mix.cycles=2e6 latency.fp32=%d", LATENCIES[i])) - usual;
        ck_assert_double_eq_tol(more / 64, LATENCIES[i] - 4, 0.15 + 0.02 * LATENCIES[i]);
    }
    // These wait for nothing, so their counts are the compiler's own business.
    scratch_file("step.sass", repeated(16, S(03) "FADD R0, R8, R9\n" S(03) "FADD R1, R8, R9\n" S(
                                               03) "FADD R2, R8, R9\n" S(03) "FADD R3, R8, R9\n"));
    ck_assert_double_eq_tol(cycles_a_step(OWN_ROLE(1), "latency.fp32=8"), cycles_a_step(OWN_ROLE(1), ""), 8);
}
END_TEST

START_TEST(a_slower_unit_slows_real_code_by_little_at_a_time) {
    const char *nbody = KERNELS "nbody.wl", *small = "kernel.nbody.grid=1";
    Wsim *usual = run(nbody, small);
    assert_same_result(usual, run(nbody, FORMAT("%s latency.fp32=4", small)), "the config's own latency");
    ck_assert_int_eq(wsim_cycles(usual), wsim_cycles(run(nbody, FORMAT("%s latency.half=9", small))));
    int64_t before = wsim_cycles(usual);
    for (int latency = 6; latency <= 8; latency += 2) {
        Wsim *slower = run(nbody, FORMAT("%s latency.fp32=%d", small, latency));
        ck_assert_int_gt(wsim_cycles(slower), before);
        ck_assert_int_lt(wsim_cycles(slower), wsim_cycles(usual) * latency / 4);
        assert_same_buffer(usual, slower, "accel", "a slower unit");
        before = wsim_cycles(slower);
    }
}
END_TEST

START_TEST(assigned_control_codes_keep_reuse) {
    const char *bare = "", *coded = "";
    for (int i = 0; i < 64; i++) {
        const char *line = FORMAT("FFMA R%d, R%d, R20.reuse, R21.reuse\n", i % 16, i % 16);
        bare = FORMAT("%s%s", bare, line);
        coded = FORMAT("%s" S(01) "%s", coded, line);
    }
    const char *issue = "smsp__issue_active.avg.pct_of_peak_sustained_active";
    scratch_file("step.sass", coded);
    double given = metric_of(run(OWN_ROLE(16), ""), issue);
    scratch_file("step.sass", bare);
    ck_assert_double_gt(given, 90);
    ck_assert_double_eq_tol(metric_of(run(OWN_ROLE(16), ""), issue), given, 2);
}
END_TEST

START_TEST(l1_can_be_any_size_and_either_cache_can_be_off) {
    const char *small = "role.dependent_global_load.footprint=64KiB mix.cycles=4e6";
    double in_l1 = cycles_a_step(LOADS, small);
    double in_l2 = cycles_a_step(LOADS, FORMAT("%s l1.size=0", small));
    double in_dram = cycles_a_step(LOADS, FORMAT("%s l1.size=0 l2.size=0", small));
    const MemoryParams *memory = &config_with("")->memory;
    ck_assert_double_gt(in_l2, in_l1 + 0.5 * memory->crossbar.latency);
    ck_assert_double_gt(in_dram, in_l2 + 0.5 * memory->dram.latency);
    ck_assert_double_gt(cycles_a_step(LOADS, FORMAT("%s l1.size=16KiB", small)), 1.5 * in_l1);
    ck_assert_double_eq(cycles_a_step(LOADS, FORMAT("%s l1.size=1MiB", small)), in_l1);

    const char *tiled = KERNELS "reduce_tree.wl", *few = "kernel.reduce_tree.grid=8";
    assert_same_buffers(run(tiled, few), run(tiled, FORMAT("%s l1.size=0 l2.size=0", few)), "no caches");
}
END_TEST

START_TEST(a_kernel_sets_its_carve_out) {
    scratch_file("k.sass", "EXIT\n");
    static const struct {
        const char *asked;
        int kib, blocks;
    } CASES[] = {{"100%", 228, 20}, {"50%", 132, 12}, {"64KiB", 64, 5}, {"0", 32, 1}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Wsim *sim = load("[kernel k]\ncode = k.sass\ngrid = 1\nblock = 32\nshared = 10 KiB\n",
                         FORMAT("kernel.k.carve_out=%s", CASES[i].asked));
        const Occupancy *occupancy = &wsim_result(sim)->workload->launches.items->occupancy;
        ck_assert_int_eq(occupancy->carve_out, CASES[i].kib << 10);
        ck_assert_int_eq(occupancy->blocks, CASES[i].blocks);
    }
}
END_TEST

// Each scheduler issues at most once a cycle, and the SM keeps its 64 warps.
START_TEST(sub_cores_can_be_swept_alone) {
    const char *mix = "[mix]\ncycles = 20k\nwarps = light_alu * 32\n";
    double fewer = 0;
    for (int subcores = 1; subcores <= 8; subcores *= 2) {
        const char *settings = FORMAT("gpu.sms=1 sm.subcores=%d", subcores);
        Wsim *sim = run(mix, settings);
        ck_assert_int_eq(wsim_result(sim)->config->sm.warp_slots, 64 / subcores);
        double rate = (double)wsim_warp_instructions(sim) / 20000;
        ck_assert_msg(rate > 1.3 * fewer && rate <= 1.05 * subcores, "%d: %g", subcores, rate);
        fewer = rate;
        for (const Policy *const *policy = POLICIES; *policy; policy++) {
            const char *chosen = FORMAT("%s mix.cycles=2k policy=%s", settings, (*policy)->name);
            assert_same_result(run(mix, chosen), run(mix, FORMAT("%s engine.mode=plain", chosen)), chosen);
        }
    }
}
END_TEST

START_TEST(all_seeds_are_alike) {
    const char *probe = "validate/probes/baseline_light_08.wl";
    int64_t first = (int64_t)wsim_warp_instructions(run(probe, ""));
    for (int seed = 2; seed <= 12; seed++)
        ck_assert_double_eq_tol(
            (double)wsim_warp_instructions(run(probe, FORMAT("seed=%d", seed))) / (double)first, 1, 0.005);
}
END_TEST

// The H100 gives 20.0%.
START_TEST(each_sub_core_counts_its_own_active_cycles) {
    const char *issue = "smsp__issue_active.avg.pct_of_peak_sustained_active";
    ck_assert_double_eq_tol(metric_of(run("validate/fresh/queens_stack.wl", ""), issue), 20, 2);
}
END_TEST

START_TEST(the_guards_picks_are_counted) {
    const char *narrow = "policy=swl swl.warps=1 mix.cycles=100k";
    ck_assert_double_gt(number_at(json_of(run("workloads/mixed.wl", narrow)), "starvation_picks"), 0);
    Wsim *unguarded = run("workloads/mixed.wl", FORMAT("%s starvation.patience=2e9", narrow));
    ck_assert_double_eq(number_at(json_of(unguarded), "starvation_picks"), 0);
    assert_contains(output_of("\"$WSIM\" --mix mixed.wl --policy swl --set swl.warps=1"),
                    "starvation.patience");
}
END_TEST

TEST_GROUP(what_ifs, a_faster_sm_leaves_dram_as_it_is, each_clock_stretches_its_own_part,
           a_sweep_and_a_comparison_take_speed_up_from_time, a_latency_moves_the_stall_counts_that_hold_it,
           a_slower_unit_slows_real_code_by_little_at_a_time, assigned_control_codes_keep_reuse,
           l1_can_be_any_size_and_either_cache_can_be_off, a_kernel_sets_its_carve_out,
           sub_cores_can_be_swept_alone, all_seeds_are_alike, each_sub_core_counts_its_own_active_cycles,
           the_guards_picks_are_counted)
