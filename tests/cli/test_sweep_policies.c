// wsim sweep and wsim keys with a policy in a shared object.
#include "tests/support/simulate.h"

#define SWEEP "\"$WSIM\" sweep --mix m.wl "
#define POINTS "--vary policy=gto,./mine.so --vary mine.period=1,4 "

// The policy issues in one cycle of every `slowness` × mine.period.
static void build(const char *file, int slowness) {
    scratch_file("m.wl", "[mix]\ncycles = 20000\nwarps = fast_independent_alu * 8\n");
    const char *source =
        "typedef struct { struct { int period; } mine; } P;\n"
        "static const P ONE = {{1}};\n"
        "static const Key K[] = {INTEGER_KEY(P, mine, period, 1, 9, \"cycles\", \"between issues\"), {0}};\n"
        "static int pick(const SchedulerView *v, const void *p, void *s) {\n"
        "    return v->now % (SLOWNESS * ((P *)p)->mine.period) ? NO_SLOT : next_in_turn(v, v->eligible);\n"
        "}\n"
        "EXPORT_POLICY(.name = \"mine\", .pick = pick, .keys = K, .params_size = sizeof(P), .defaults = "
        "&ONE);\n";
    build_policy(FORMAT("#define SLOWNESS %d\n%s", slowness, source), file);
}

START_TEST(keys_lists_a_loaded_policys_keys) {
    build("mine.so", 1);
    const char *config =
        output_of("\"$WSIM\" keys --policy ./mine.so --set mine.period=3 | tee c.ini | tr -s ' '");
    assert_contains(config, "\n[mine]\nperiod = 3 ; 1 to 9 cycles: between issues\n");
    output_of("\"$WSIM\" keys --policy ./mine.so --config c.ini | cmp - c.ini");
    output_of("\"$WSIM\" keys >plain.ini && \"$WSIM\" keys --policy gto | cmp - plain.ini");
    assert_fails("\"$WSIM\" keys --policy gta", 2, "unknown policy 'gta'");
}
END_TEST

START_TEST(a_loaded_policys_key_leaves_the_other_policies_alone) {
    build("mine.so", 1);
    output_of(SWEEP POINTS);
    ck_assert_str_eq(output_of("awk -F, '$3 == \"gto\" { print $7 }' sweep.csv | uniq | wc -l"), "1\n");
    // Four schedulers that issue in every fourth cycle make one instruction a cycle, less the launch's share.
    ck_assert_str_eq(output_of("awk -F, 'NR > 1 { print $3, $4, $6, ($9 <= 1) }' sweep.csv"),
                     "gto 1 ok 0\ngto 4 ok 0\n./mine.so 1 ok 0\n./mine.so 4 ok 1\n");
    output_of("rm sweep.csv; " SWEEP "--vary policy=gto,./mine.so --set mine.period=2 --csv -");
    assert_fails(SWEEP "--vary policy=gto,./mine.so --vary mine.perod=1,2", 2, "unknown");
    assert_fails(SWEEP "--vary policy=gto,./gone.so", 1, "gone.so: cannot open this policy");
}
END_TEST

START_TEST(a_policy_that_was_built_anew_is_run_again) {
    build("mine.so", 1);
    output_of(SWEEP POINTS "&& cp sweep.csv old.csv");
    assert_contains(output_of(SWEEP POINTS), "(4 finished before)");
    build("mine.so", 2);
    assert_contains(output_of(SWEEP POINTS), "(2 finished before)");
    output_of(SWEEP POINTS "--csv - | cmp - sweep.csv && ! cmp -s old.csv sweep.csv");
}
END_TEST

// The second workload is a pipe, at which the sweep stands while the file is replaced. The third is run after
// that.
START_TEST(a_policy_that_is_built_during_a_sweep_does_not_inherit_its_runs) {
    build("mine.so", 1);
    build("new.so", 4);
    output_of("cp m.wl o.wl && mkfifo n.wl");
    shell(SWEEP "--mix n.wl --mix o.wl --policy ./mine.so --threads 1 & "
                "exec 3>n.wl; mv new.so mine.so; exec 3>&-; wait");
    output_of("grep -q '^o.wl,.*,ok,' sweep.csv");
    output_of("set -- sweep --mix o.wl --policy ./mine.so --replace; \"$WSIM\" \"$@\" && \"$WSIM\" \"$@\" "
              "--csv - | "
              "cmp - sweep.csv");
}
END_TEST

TEST_GROUP(sweep_policies, keys_lists_a_loaded_policys_keys,
           a_loaded_policys_key_leaves_the_other_policies_alone, a_policy_that_was_built_anew_is_run_again,
           a_policy_that_is_built_during_a_sweep_does_not_inherit_its_runs)
