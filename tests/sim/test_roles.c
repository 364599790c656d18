// The built-in roles against the probe that ran on the H100, and users' own roles.
#include "isa/listing.h"
#include "tests/support/simulate.h"

#include <math.h>

static const Code *role_code(const char *role) {
    return wsim_result(load(FORMAT("[mix]\nwarps = %s\n", role), ""))
        ->workload->launches.items->codes.items[0];
}

static const Operand *target_of(const Instruction *in) {
    for (const Operand *operand = in->operand; operand < in->operand + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_TARGET)
            return operand;
    return NULL;
}

// The control code and the text, with a branch's target counted from the branch.
static const char *line_of_code(const Program *program, int at) {
    const Instruction *in = &program->code.items[at];
    const Operand *target = target_of(in);
    char control[CONTROL_TEXT_SIZE];
    control_format(in->control, control);
    return target ? FORMAT("%s %.*s %+d\n", control, (int)(strrchr(in->text, ' ') - in->text), in->text,
                           (int)target->value - at)
                  : FORMAT("%s %s\n", control, in->text);
}

// Each from a backward branch's target to that branch.
static TextList loops_of(const Program *program) {
    TextList loops = {0};
    for (int end = 0; end < program->code.count; end++) {
        const Operand *target = target_of(&program->code.items[end]);
        if (!target || (int)target->value >= end)
            continue;
        const char *loop = "";
        for (int at = (int)target->value; at <= end; at++)
            loop = FORMAT("%s%s", loop, line_of_code(program, at));
        *APPEND(&test_arena, loops) = loop;
    }
    return loops;
}

START_TEST(each_built_in_loop_is_the_probes) {
    static const char *const ROLES[] = {"fast_independent_alu",  "dependent_alu_chain", "shared_load",
                                        "dependent_global_load", "light_alu",           "sfu_chain",
                                        "streaming_global_load", "divergent_alu",       "fp64_alu",
                                        "shared_conflict"};
    Listing listing;
    Error error;
    ck_assert(listing_read(&test_arena, "validate/probes/probe.sass", (Origin){0}, &listing, &error));
    Program probe = {0};
    ck_assert(decode_append(&test_arena, &listing.functions.items[0].source, &probe, &error));
    TextList loops = loops_of(&probe);
    uint64_t matched = 0;
    for (int i = 0; i < COUNT_OF(ROLES); i++) {
        TextList own = loops_of(&role_code(ROLES[i])->program);
        ck_assert_int_eq(own.count, 1);
        int found = 0;
        while (found < loops.count && strcmp(loops.items[found], own.items[0]) != 0)
            found++;
        ck_assert_msg(found < loops.count, "the probe has no loop like that of %s", ROLES[i]);
        matched |= (uint64_t)1 << found;
    }
    // The two shared-memory roles have one loop.
    ck_assert_int_eq(count_bits(matched), COUNT_OF(ROLES) - 1);
}
END_TEST

START_TEST(four_roles_leave_the_h100s_signature) {
    Wsim *sim = run("[mix]\ncycles = 400000\n"
                    "warps = fast_independent_alu, shared_load, dependent_alu_chain, dependent_global_load\n",
                    "");
    json_t *record = json_load_file("validate/probes/signature.hw.json", 0, NULL);
    size_t count;
    const uint32_t *steps = wsim_progress(sim, &count);
    ck_assert_uint_eq(count, 4);
    for (int warp = 0; warp < 4; warp++) {
        double measured = number_at(record, FORMAT("progress/%d", warp));
        ck_assert_msg(fabs(steps[warp] / measured - 1) <= 0.05, "warp %d made %u steps, and %.0f on the H100",
                      warp, steps[warp], measured);
        ck_assert(!warp || steps[warp] < steps[warp - 1]);
    }
    json_decref(record);
}
END_TEST

static uint32_t first_progress(const char *workload, const char *settings) {
    size_t count;
    return *wsim_progress(run(workload, settings), &count);
}

START_TEST(parameters_change_a_built_in_role) {
    const char *mix = "[mix]\ncycles = 40k\nwarps = mine\n[role mine]\nbase = shared_load\n";
    ck_assert_uint_gt(first_progress(mix, ""), 2 * first_progress(mix, "role.mine.conflict=32"));
    ck_assert_uint_eq(first_progress(mix, "role.mine.conflict=8"),
                      first_progress("[mix]\ncycles = 40k\nwarps = Shared_Conflict\n", ""));

    const char *chase = "[mix]\ncycles = 100k\nwarps = dependent_global_load\n";
    ck_assert_uint_gt(first_progress(chase, "role.dependent_global_load.footprint=4KiB"),
                      4 * first_progress(chase, ""));
    const Figures *total = &wsim_result(run(chase, "role.dependent_global_load.addresses=scattered"))->total;
    ck_assert_uint_eq(total->counters[COUNT_GLOBAL_LOAD_SECTORS],
                      32 * first_progress(chase, "role.dependent_global_load.addresses=scattered"));
    ck_assert_uint_eq(first_progress("[mix]\nwarps = idle\n", ""), 0);
}
END_TEST

static const char OWN_ROLE[] = "[buffer out]\ntype = u32\ncount = 64\n"
                               "[mix]\ncycles = 20k\nwarps = mine * 2\n"
                               "[role mine]\nsetup = setup.sass\ncode = step.sass\nargs = out, u32:3\n";

START_TEST(a_users_step_is_repeated_and_counted) {
    scratch_file("setup.sass", "S2R R1, SR_TID.X\nLDC.64 R2, c[0x0][0x210]\nIMAD.WIDE R2, R1, 0x4, R2\n");
    // Every ordinary predicate is the step's, and must stay true or false as the step left it.
    scratch_file("step.sass", "@P0 EXIT\n@P1 EXIT\n@P2 EXIT\n@P3 EXIT\n@P4 EXIT\n@P5 EXIT\n@P6 EXIT\n"
                              "IADD3 R0, R0, c[0x0][0x218], RZ\nBRA store\nEXIT\nstore: STG.E [R2.64], R0\n");
    Wsim *sim = run(OWN_ROLE, "");
    size_t count;
    const uint32_t *steps = wsim_progress(sim, &count), *out = buffer_of(sim, "out");
    ck_assert_uint_eq(count, 2);
    ck_assert_uint_gt(steps[0], 20);
    for (int thread = 0; thread < 64; thread++)
        ck_assert_uint_eq(out[thread], 3 * steps[thread / 32]);
}
END_TEST

START_TEST(a_latency_reaches_code_with_and_without_its_own_stall_counts) {
    scratch_file("setup.sass", "NOP\n");
    scratch_file("step.sass", "FADD R0, R0, R0\nFADD R0, R0, R0\nFADD R0, R0, R0\nFADD R0, R0, R0\n");
    ck_assert_ptr_null(wsim_warning(load(OWN_ROLE, "latency.fp32=40"), 0));
    ck_assert_uint_gt(first_progress(OWN_ROLE, ""), 2 * first_progress(OWN_ROLE, "latency.fp32=40"));

    const char *chain = "[mix]\ncycles = 20k\nwarps = dependent_alu_chain\n";
    ck_assert_ptr_null(wsim_warning(load(chain, "latency.fp32=40"), 0));
    ck_assert_uint_gt(first_progress(chain, ""), 5 * first_progress(chain, "latency.fp32=40"));
}
END_TEST

TEST_GROUP(roles, each_built_in_loop_is_the_probes, four_roles_leave_the_h100s_signature,
           parameters_change_a_built_in_role, a_users_step_is_repeated_and_counted,
           a_latency_reaches_code_with_and_without_its_own_stall_counts)
