// The result does not depend on how the engine gets to it: fast or plain, in any window and order of SMs.
#include "tests/support/simulate.h"

// Few SMs, so that blocks queue up and share them.
#define SMALL_CHIP "gpu.sms=4 gpu.gpcs=2 sm.blocks=3 launch.overhead=100 "
#define TIGHT_QUEUES                                                                                     \
    "queue.mio=2 queue.global=2 queue.adu=1 queue.lsu=2 queue.l1=2 queue.xu=1 l1.reads_in_flight=0.002 " \
    "l1.writes_in_flight=3 "                                                                             \
    "fetch.preloaded=0 fetch.size=4096 constants.size=64 "
// So that even a few warps are held back, and starve.
#define TIGHT_POLICIES "swl.warps=2 twolevel.active=2 starvation.patience=700 starvation.turn=40 "

static const char *const ENGINES[] = {"engine.mode=plain", "engine.window=1",
                                      "engine.window=37 engine.sm_order=descending",
                                      "threads=3 engine.build=portable engine.team_threshold=1",
                                      "engine.mode=plain engine.window=5 engine.sm_order=descending"};

static Wsim *assert_engines_agree_with(const char *workload, const char *settings) {
    Wsim *fast = run(workload, settings);
    const Figures *total = &wsim_result(fast)->total;
    ck_assert_uint_eq(tally_warp_cycles(&total->tally), total->counters[COUNT_RESIDENT_CYCLES]);
    for (int i = 0; i < COUNT_OF(ENGINES); i++) {
        const char *changed = FORMAT("%s %s", settings, ENGINES[i]);
        Wsim *other = run(workload, changed);
        assert_same_result(fast, other, changed);
        wsim_destroy(other);
    }
    return fast;
}

// Under every policy. Returns the run under the last.
static Wsim *assert_engines_agree(const char *workload, const char *settings) {
    Wsim *fast = NULL;
    for (const Policy *const *policy = POLICIES; *policy; policy++)
        fast = assert_engines_agree_with(
            workload, FORMAT(SMALL_CHIP TIGHT_POLICIES "%s policy=%s", settings, (*policy)->name));
    return fast;
}

static uint64_t cycles_in(const Wsim *sim, Stall stall) {
    return wsim_result(sim)->total.tally.stalls[stall];
}

START_TEST(a_mix_of_every_role) {
    const char *mix = "[mix]\ncycles = 3000\nblocks = 2\n"
                      "warps = fast_independent_alu * 3, dependent_alu_chain * 2, shared_load * 2, idle,\n"
                      "  dependent_global_load, light_alu * 2, shared_conflict * 2, sfu_chain * 2,\n"
                      "  fp64_alu * 2, divergent_alu * 2, streaming_global_load * 2\n";
    Wsim *sim = assert_engines_agree(mix, "");
    ck_assert(cycles_in(sim, STALL_MATH_PIPE_THROTTLE) && cycles_in(sim, STALL_NOT_SELECTED));
    ck_assert(wsim_result(sim)->total.tally.bank_conflicts && wsim_result(sim)->total.tally.splits);
}
END_TEST

START_TEST(a_mix_that_fills_the_queues) {
    const char *mix = "[mix]\ncycles = 3000\nblocks = 3\n"
                      "warps = streaming_global_load * 6, shared_conflict * 6, sfu_chain * 8\n"
                      "[role streaming_global_load]\naddresses = scattered\nfootprint = 1 MiB\n";
    Wsim *sim = assert_engines_agree(mix, TIGHT_QUEUES "l1.reads_in_flight=0.025");
    ck_assert(cycles_in(sim, STALL_LG_THROTTLE) && cycles_in(sim, STALL_MIO_THROTTLE));
}
END_TEST

// The sub-core counts such cycles in 16 bits.
START_TEST(a_warp_that_is_passed_over_for_long) {
    const char *mix = "[mix]\ncycles = 140000\nwarps = light_alu * 5\n";
    const char *settings = "policy=swl swl.warps=1 starvation.patience=1000000";
    Wsim *fast = run(mix, settings);
    ck_assert_uint_ge(cycles_in(fast, STALL_NOT_SELECTED), UINT16_MAX + 1);
    assert_same_result(fast, run(mix, FORMAT("%s engine.mode=plain", settings)), settings);
}
END_TEST

START_TEST(a_lock_taken_from_several_sms) {
    Wsim *sim = assert_engines_agree("tests/sim/cases/lock.wl", "");
    ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "counter"), 6 * 2 * 2);
    ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "lock"), 0);
    const uint32_t *order = buffer_of(sim, "order");
    for (uint32_t block = 0; block < 6; block++) {
        int visits = 0;
        for (int i = 0; i < 6 * 2 * 2; i++)
            visits += order[i] == block;
        ck_assert_int_eq(visits, 2 * 2);
    }
    ck_assert(cycles_in(sim, STALL_MEMBAR));
}
END_TEST

START_TEST(barriers_divergence_and_bank_conflicts) {
    Wsim *sim = assert_engines_agree("tests/sim/cases/reduce.wl", "");
    ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "total"), 5120 * 5119 / 2);
    ck_assert(cycles_in(sim, STALL_BARRIER) && wsim_result(sim)->total.tally.bank_conflicts);
}
END_TEST

START_TEST(counted_waits_sleep_and_few_requests_in_flight) {
    for (int tight = 0; tight < 2; tight++) {
        Wsim *sim = assert_engines_agree("tests/sim/cases/queues.wl", tight ? TIGHT_QUEUES : "");
        const uint32_t *out = buffer_of(sim, "out");
        for (uint32_t i = 0; i < 1024; i++)
            ck_assert_uint_eq(out[i], 3 * 64 * i + 8 + 32);
        ck_assert(cycles_in(sim, STALL_SLEEPING) && (!tight || cycles_in(sim, STALL_LG_THROTTLE)));
    }
}
END_TEST

START_TEST(warps_that_evict_one_anothers_lines) {
    Wsim *sim = assert_engines_agree_with("tests/sched/cases/thrash.wl", "gpu.sms=1 policy=ccws");
    ck_assert_int_ne(wsim_cycles(sim),
                     wsim_cycles(run("tests/sched/cases/thrash.wl", "gpu.sms=1 policy=gto")));
}
END_TEST

START_TEST(every_placement) {
    for (const BlockPolicy *const *placement = PLACEMENTS; *placement; placement++) {
        Wsim *sim = assert_engines_agree_with("tests/sim/cases/reduce.wl",
                                              FORMAT(SMALL_CHIP "placement.policy=%s", (*placement)->name));
        ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "total"), 5120 * 5119 / 2);
    }
}
END_TEST

#define HASTY_DRIVER                                                                        \
    SMALL_CHIP "host.buffers=managed uvm.big_page=4096 uvm.va_block=8192 uvm.page_walk=1 "  \
               "uvm.wake_time=0 uvm.batch_time=0 uvm.page_time=0 link.to_device_latency=0 " \
               "link.to_host_latency=0 link.remote_latency=0 uvm.oversubscription=2.5 "

// Pages come and go within a few windows, under every hint and evictor.
START_TEST(paging) {
    static const char *const VARIANTS[] = {"uvm.eviction=lru uvm.prefetcher=none",
                                           "uvm.eviction=lfu buffer.in.read_mostly=yes uvm.batch=3",
                                           "uvm.eviction=random uvm.sm_faults=1 uvm.wake_time=0.1",
                                           "buffer.in.preferred=host uvm.batch_time=0.3",
                                           "buffer.in.accessed_by=gpu host.buffers=prefetched",
                                           "host.buffers=prefetched uvm.batch_time=45"};
    for (int i = 0; i < COUNT_OF(VARIANTS); i++) {
        const char *settings = FORMAT(HASTY_DRIVER "%s", VARIANTS[i]);
        Wsim *sim = assert_engines_agree_with("tests/sim/cases/queues.wl", settings);
        ck_assert(wsim_result(sim)->host->paging.faults + wsim_result(sim)->host->paging.remote_requests);
        sim = assert_engines_agree_with("tests/sim/cases/reduce.wl", FORMAT("%s " TIGHT_QUEUES, settings));
        ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "total"), 5120 * 5119 / 2);
    }
    Wsim *sim = assert_engines_agree_with("tests/sim/cases/lock.wl", HASTY_DRIVER
                                          "uvm.oversubscription=1.4 buffer.counter.read_mostly=yes");
    ck_assert(wsim_result(sim)->host->paging.refetched_pages);
    ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "counter"), 6 * 2 * 2);
}
END_TEST

// Two contexts fault, prefetch and evict each other's pages, and are stopped while they wait for them.
START_TEST(paging_in_streams) {
    const char *kernel = FORMAT("code = %s\ngrid = 4\nblock = 256\nstack = 16\nrepeat = 3\n",
                                whole_path("tests/sim/cases/queues.sass"));
    const char *workload =
        FORMAT("[buffer a]\ntype = u32\ncount = 65536\nfill = iota\n[buffer b]\ntype = u32\ncount = 65536\n"
               "[buffer x]\ntype = u32\ncount = 1024\n[buffer y]\ntype = u32\ncount = 1024\n"
               "[kernel one]\n%sargs = a, x\n[kernel two]\n%sargs = b, y\nprefetch = b, y\nstream = other\n",
               kernel, kernel);
    static const char *const VARIANTS[] = {"", "kernel.two.context=other",
                                           "kernel.two.context=other preemption.mechanism=flush"};
    for (int i = 0; i < COUNT_OF(VARIANTS); i++)
        for (int arrival = 0; arrival < 1500; arrival += 300) {
            Wsim *sim = assert_engines_agree_with(
                workload, FORMAT(HASTY_DRIVER
                                 "uvm.va_block=65536 uvm.oversubscription=1.5 preemption.time_slice=2 "
                                 "preemption.switch_time=1 preemption.solo_runs=no kernel.two.arrival=%d %s",
                                 arrival, VARIANTS[i]));
            const Result *result = wsim_result(sim);
            ck_assert(result->host->paging.refetched_pages && (!i || result->schedule.switches.count > 2));
            ck_assert_uint_eq(((uint32_t *)buffer_of(sim, "x"))[1000], 3 * 64 * 1000 + 8 + 32);
        }
}
END_TEST

// Another context takes the GPU again and again, in the midst of barriers, locks, faults and full queues.
START_TEST(preemption) {
    static const char *const CASES[][2] = {{"lock", "counter"}, {"reduce", "total"}, {"queues", "out"}};
    static const char *const VARIANTS[] = {"preemption.mechanism=idle",
                                           "preemption.mechanism=block",
                                           "preemption.mechanism=flush",
                                           "",
                                           (TIGHT_QUEUES),
                                           "policy=ccws placement.policy=lazy",
                                           "kernel.rival.priority=0",
                                           "kernel.rival.context=default",
                                           "host.buffers=managed uvm.wake_time=0 uvm.batch_time=1"};
    scratch_file("rival.sass", "NANOSLEEP 0x40\nEXIT\n");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *code = FORMAT("%s.sass", CASES[i][0]);
        scratch_file(code, file_contents(FORMAT("tests/sim/cases/%s", code), NULL));
        const char *own = file_contents(FORMAT("tests/sim/cases/%s.wl", CASES[i][0]), NULL);
        const char *shared = FORMAT(
            "%s\n[kernel rival]\ncode = rival.sass\ngrid = 5\nblock = 96\ncontext = rival\nstream = rival\n"
            "priority = 1\narrival = 1900\nperiod = 4567\nrepeat = 5\n",
            own);
        Wsim *alone = run(own, SMALL_CHIP);
        for (int k = 0; k < COUNT_OF(VARIANTS); k++) {
            Wsim *sim = assert_engines_agree_with(
                shared, FORMAT(SMALL_CHIP
                               "preemption.switch_time=0.05 preemption.time_slice=1 preemption.warp_rate=1e5 "
                               "preemption.solo_runs=%s %s",
                               k == 2 ? "yes" : "no", VARIANTS[k]));
            ck_assert_mem_eq(buffer_of(sim, CASES[i][1]), buffer_of(alone, CASES[i][1]),
                             store_named(&wsim_result(sim)->workload->store, CASES[i][1])->bytes);
            ck_assert(*VARIANTS[k] || wsim_result(sim)->schedule.switches.items->saved_blocks);
        }
    }
}
END_TEST

// Each % is one of R8 to R15, and each & an even one. The warps race, which must not matter either.
static const char *random_step(uint64_t *state) {
    static const char *const FORMS[] = {
        "FFMA %, %, %, %",
        "FFMA %, %.reuse, %, %",
        "IMAD %, %, %, %",
        "IADD3 %, %, %, 0x7",
        "DFMA &, &, &, &",
        "IMAD.WIDE &, %, %, &",
        "MUFU.SIN %, %",
        "I2F.F64 &, %",
        "ISETP.LT.AND P1, PT, %, %, PT",
        "@P1 MOV %, %",
        "UIADD3 UR4, UR4, 0x1, URZ",
        "LDC %, c[0x0][0x0]",
        "LDC %, c[0x0][R4]",
        "FADD %, %, c[0x0][0x210]",
        "HADD2 %, %, %",
        "HFMA2.MMA %, %, %, %",
        "REDUX UR5, %",
        "LDS.64 &, [R1]",
        "CS2R.32 %, SR_CLOCKLO",
        "S2R %, SR_LANEID",
        "SHFL.BFLY PT, %, %, 0x1, 0x1f",
        "LDS %, [R1]",
        "@P1 STS [R1], %",
        "LDG.E %, [R2.64]",
        "LDG.E.STRONG.GPU %, [R2.64+0x4]",
        "STG.E [R2.64], %",
        "@!P1 REDG.E.ADD.STRONG.GPU [R2.64+0x4], %",
        "ATOMG.E.ADD.STRONG.GPU PT, %, [R2.64], %",
        "MEMBAR.SC.CTA",
        "NANOSLEEP 0x20",
    };
    const char *step = "";
    for (int i = 0; i < 24; i++)
        for (const char *at = FORMAT("%s\n", FORMS[splitmix64(++*state) % COUNT_OF(FORMS)]); *at; at++) {
            unsigned number = 8 + (unsigned)splitmix64(++*state) % 8;
            step = strchr("%&", *at) ? FORMAT("%sR%u", step, *at == '&' ? number & ~1U : number)
                                     : FORMAT("%s%c", step, *at);
        }
    return step;
}

START_TEST(random_programs) {
    scratch_file("setup.sass", "S2R R0, SR_TID.X\nSHF.L.U32 R1, R0, 0x3, RZ\nMOV R8, R0\n"
                               "LOP3.LUT R4, R1, 0x8, RZ, 0xc0, !PT\n"
                               "LDC.64 R2, c[0x0][0x210]\nIMAD.WIDE R2, R0, 0x8, R2\n");
    const char *mix = "[buffer data]\ntype = u32\ncount = 1024\nfill = random 1\n"
                      "[mix]\ncycles = 4000\nblocks = 5\nwarps = a * 5, b * 4\n"
                      "[role a]\nsetup = setup.sass\ncode = a.sass\nargs = data\nshared = 4096\n"
                      "[role b]\nsetup = setup.sass\ncode = b.sass\nargs = data\nshared = 4096\n";
    for (uint64_t seed = 1, state = 0; seed <= 6; seed++) {
        scratch_file("a.sass", random_step(&state));
        scratch_file("b.sass", random_step(&state));
        assert_engines_agree(mix, FORMAT("seed=%d %s", (int)seed, seed % 2 ? "" : TIGHT_QUEUES));
    }
}
END_TEST

// A small L2 sends victims from all its slices to the same few channels.
START_TEST(any_team_serves_requests_alike) {
    scratch_file("setup.sass", "S2R R0, SR_TID.X\nS2R R1, SR_CTAID.X\nIMAD R8, R1, 0x101, R0\n"
                               "LDC.64 R6, c[0x0][0x210]\n");
    scratch_file("a.sass", "IMAD R8, R8, 0x19660d, R0\nSHF.R.U32.HI R9, RZ, 0xf, R8\n"
                           "IMAD.WIDE R2, R9, 0x4, R6\nLDG.E R10, [R2.64]\nSTG.E [R2.64+0x1000], R8\n"
                           "IADD3 R8, R8, R10, 0x1\n");
    const char *mix = "[buffer data]\ntype = u32\ncount = 140000\nfill = random 1\n"
                      "[mix]\ncycles = 6000\nblocks = 12\nwarps = a * 4\n"
                      "[role a]\nsetup = setup.sass\ncode = a.sass\nargs = data\n";
    const char *settings = "gpu.sms=12 gpu.gpcs=3 l2.size=131072 l2.slices=12 crossbar.sm_requests=4";
    Wsim *alone = run(mix, settings);
    ck_assert(wsim_result(alone)->total.counters[COUNT_DRAM_SECTORS_WRITTEN] > 1000);
    static const int TEAMS[] = {2, 3, 7};
    for (int i = 0; i < COUNT_OF(TEAMS); i++) {
        const char *changed = FORMAT("%s engine.team_threshold=1 threads=%d", settings, TEAMS[i]);
        Wsim *team = run(mix, changed);
        assert_same_result(alone, team, changed);
    }
}
END_TEST

START_TEST(the_first_failure_is_the_same_one) {
    const char *settings = SMALL_CHIP "buffer.in.count=1000";
    const char *expected = failure("tests/sim/cases/reduce.wl", settings);
    for (int i = 0; i < COUNT_OF(ENGINES); i++)
        ck_assert_pstr_eq(expected,
                          failure("tests/sim/cases/reduce.wl", FORMAT("%s %s", settings, ENGINES[i])));
}
END_TEST

START_TEST(the_seed_moves_memory_timing_and_no_value) {
    Wsim *one = run("tests/sim/cases/queues.wl", "seed=1"), *two = run("tests/sim/cases/queues.wl", "seed=2");
    assert_same_result(one, run("tests/sim/cases/queues.wl", ""), "no seed");
    assert_same_buffers(one, two, "another seed");
    ck_assert_uint_ne(tally_warp_cycles(&wsim_result(one)->total.tally),
                      tally_warp_cycles(&wsim_result(two)->total.tally));
}
END_TEST

START_TEST(asynchronous_units) {
    static const char *const CASES[][2] = {
        {"wgmma_beside_alu", "wgmma_beside_alu.args=progress,u32:4"},
        {"wgmma_beside_copies", "wgmma_beside_copies.args=progress,u32:8,data,u32:4096"},
        {"bulk_load_alike", "bulk_load_alike.args=progress,u32:6,data,u32:2048,u32:4,u32:4,u32:33,u32:0"},
        {"multicast", "multicast.args=progress,u32:4,data,u32:4096,u32:4,u32:4"},
        {"remote_scattered", "remote_spread.args=progress,u32:1,u32:4,u32:4,u32:4"},
        {"remote_handover", "remote_handover.args=progress,u32:9"},
        {"remote_store_fence", "remote_store_fence.args=progress,u32:3"}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_engines_agree_with(FORMAT("validate/micro/%s.wl", CASES[i][0]),
                                  FORMAT("kernel.%s", CASES[i][1]));
}
END_TEST

TEST_GROUP(equivalence, asynchronous_units, a_mix_of_every_role, a_mix_that_fills_the_queues,
           a_warp_that_is_passed_over_for_long, a_lock_taken_from_several_sms,
           barriers_divergence_and_bank_conflicts, counted_waits_sleep_and_few_requests_in_flight,
           warps_that_evict_one_anothers_lines, every_placement, paging, paging_in_streams, preemption,
           random_programs, any_team_serves_requests_alike, the_first_failure_is_the_same_one,
           the_seed_moves_memory_timing_and_no_value)
