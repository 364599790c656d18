// No output replaces an input, or another run's results.
#include "tests/support/simulate.h"

#define WSIM "\"$WSIM\" "
#define INPUTS "--mix work --config chip "
#define SWEEP WSIM "sweep " INPUTS

// Their names tell nothing of what they are.
static void write_inputs(void) {
    scratch_file("work", "[buffer b]\ntype = u8\ncount = 4\nfill = file data\n"
                         "[kernel k]\ncode = code\ngrid = 1\nblock = 32\n");
    scratch_file("chip", "[gpu]\nparent = base\n");
    scratch_file("base", "[gpu]\nsms = 2\n");
    scratch_file("code", "EXIT\n");
    scratch_file("data", "1234");
}

START_TEST(no_output_replaces_an_input) {
    static const char *const FILES[] = {"work", "chip", "base", "code", "data", "./sub/../work", "link"};
    static const char *const COMMANDS[] = {WSIM INPUTS "--json ", WSIM INPUTS "--report ",
                                           WSIM INPUTS "--dump b=", SWEEP "--replace --csv ",
                                           SWEEP "--replace --slurm "};
    write_inputs();
    const char *contents = "cat work chip base code data", *before = output_of(contents);
    output_of("mkdir sub && ln -s work link");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        for (int j = 0; j < COUNT_OF(FILES); j++) {
            assert_fails(FORMAT("%s%s", COMMANDS[i], FILES[j]), 2, "input");
            ck_assert_str_eq(output_of(contents), before);
        }
}
END_TEST

START_TEST(nor_does_one_of_any_other_command) {
    scratch_file("m.wl", "[mix]\ncycles = 100\nwarps = light_alu\n");
    scratch_file("m.hw.json", "{\"progress\": [1]}");
    output_of(WSIM "--mix m.wl --json a.json && cp a.json b.svg && mkdir gpu && "
                   "cp \"$ROOT\"/validate/micro/loop.* \"$ROOT/validate/micro/core.sass\" gpu && "
                   "cp \"$ROOT/workloads/experiments/warmup.ini\" \"$ROOT/configs/h200.ini\" . ");
    const char *contents = "cat m.wl m.hw.json b.svg h200.ini warmup.ini", *before = output_of(contents);
    static const char *const COMMANDS[] = {
        "validate m.wl --no-plots --json m.hw.json",
        "validate m.wl --no-plots --json m.wl",
        "compare a.json b.svg --plot b.svg",
        "calibrate gpu --config h200.ini --replace --output h200.ini",
        "experiment warmup --no-plots --config h200.ini --json h200.ini",
        "--mix m.wl --json warmup.ini", // of no part in this run, but an input all the same
    };
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        assert_fails(FORMAT(WSIM "%s", COMMANDS[i]), 2, "choose another name");
    ck_assert(strcmp(output_of(contents), before) == 0);
}
END_TEST

START_TEST(an_older_result_is_kept_beside_the_new) {
    write_inputs();
    output_of(WSIM INPUTS "--json r.json && cp r.json first && " WSIM INPUTS "--json r.json && "
                          "test ! -e r.json.previous");
    output_of(WSIM INPUTS "--seed 2 --json r.json && cmp first r.json.previous && ! cmp -s first r.json");
}
END_TEST

START_TEST(a_second_sweep_may_only_add_rows) {
    static const char *const OTHERS[] = {"--vary policy=gto", "--vary policy=gto,lrr --seed 2",
                                         "--vary kernel.k.grid=1,2", "--vary policy=gto,lrr --set gpu.sms=3"};
    write_inputs();
    output_of(SWEEP "--vary policy=gto,lrr && cp sweep.csv first");
    for (int i = 0; i < COUNT_OF(OTHERS); i++)
        assert_fails(FORMAT(SWEEP "%s", OTHERS[i]), 2, "sweep.csv: this holds the rows of another sweep");
    assert_fails(WSIM INPUTS "--json sweep.csv", 2, "the results of a sweep");
    output_of("cmp first sweep.csv");
    assert_contains(output_of(SWEEP "--vary policy=gto,lrr,hw --repeat 2"), "(2 finished before)");
    output_of(SWEEP "--vary policy=gto --replace");
}
END_TEST

START_TEST(of_two_sweeps_at_once_one_is_refused) {
    write_inputs();
    const char *statuses =
        shell("for n in 1 2; do (" SWEEP "--vary kernel.k.grid=$n..400:2 >/dev/null; echo $?) & "
              "done | sort")
            .out;
    ck_assert_str_eq(statuses, "0\n2\n");
    ck_assert_str_eq(output_of("grep -c ,ok, sweep.csv"), "200\n");
}
END_TEST

START_TEST(another_runs_trace_stays) {
    write_inputs();
    const char *export = WSIM "export-trace --out out " INPUTS;
    output_of(FORMAT("%s && cp -R out first && %s", export, export));
    assert_fails(FORMAT("%s --set kernel.k.grid=2", export), 2, "this is of another run");
    output_of(FORMAT("diff -r first out && %s --set kernel.k.grid=2 --replace", export));
}
END_TEST

TEST_GROUP(overwriting, no_output_replaces_an_input, nor_does_one_of_any_other_command,
           an_older_result_is_kept_beside_the_new, a_second_sweep_may_only_add_rows,
           of_two_sweeps_at_once_one_is_refused, another_runs_trace_stays)
