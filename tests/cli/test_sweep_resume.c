// wsim sweep in parts: on threads, interrupted, and as a job array. And the files that it may write.
#include "tests/support/simulate.h"

#include <stdlib.h>

#define SWEEP "\"$WSIM\" sweep --mix m.wl "
#define MIX "[mix]\ncycles = 20000\nwarps = light_alu * 5, dependent_global_load\n"
#define POINTS "--vary policy=gto,lrr --vary warps.sfu_chain=0..2 --repeat 2 "

static void write_reference(void) {
    scratch_file("m.wl", MIX);
    output_of(SWEEP POINTS "--threads 1 --csv serial.csv");
}

START_TEST(threads_change_nothing) {
    write_reference();
    output_of(SWEEP POINTS "--threads 5 && cmp sweep.csv serial.csv");
    output_of(SWEEP POINTS "--csv - | cmp - serial.csv");
}
END_TEST

// The second workload is a pipe that nothing writes to, so the sweep stands there until it is killed.
START_TEST(a_killed_sweep_loses_no_finished_run) {
    scratch_file("m.wl", MIX);
    shell("mkfifo n.wl; " SWEEP "--mix n.wl " POINTS "--threads 1 & exec 3>n.wl; kill -9 $!; wait");
    output_of("test ! -e sweep.csv && rm n.wl && cp m.wl n.wl");
    assert_contains(output_of(SWEEP "--mix n.wl " POINTS), "24 runs (12 finished before)");
    output_of(SWEEP "--mix n.wl " POINTS "--csv whole.csv && cmp sweep.csv whole.csv");
}
END_TEST

START_TEST(a_record_that_was_cut_short_is_made_again) {
    write_reference();
    output_of("cp serial.csv whole.csv && truncate -s -100 serial.csv.runs/*.jsonl");
    assert_contains(output_of(SWEEP POINTS "--csv serial.csv"), "(11 finished before)");
    output_of("cmp serial.csv whole.csv");
}
END_TEST

START_TEST(a_wider_sweep_keeps_the_runs_it_has) {
    scratch_file("m.wl", MIX);
    output_of(SWEEP "--vary policy=lrr");
    assert_contains(output_of(SWEEP "--vary policy=gto,lrr --repeat 2"), "4 runs (1 finished before)");
}
END_TEST

START_TEST(a_run_whose_inputs_have_changed_is_made_again) {
    static const char *const CHANGES[] = {"echo 'FMUL R0, R0, R0 ;' >>step.sass",
                                          "echo '[B------:R-:W-:-:S09] FADD R0, R0, R0 ;' >step.sass",
                                          "echo '[B------:R-:W-:-:S08] FADD R0, R0, R0 ;' >step.sass",
                                          "printf abcd >data",
                                          "echo 'overhead = 7' >>c.ini",
                                          "echo 'blocks = 2' >>m.wl",
                                          "cp \"$WSIM\" built; echo >>built"};
    scratch_file("step.sass", "FADD R0, R0, R0 ;\n");
    scratch_file("data", "1234");
    scratch_file("c.ini", "[launch]\n");
    scratch_file("m.wl", "[buffer b]\ntype = u32\ncount = 1\nfill = file data\n"
                         "[role mine]\ncode = step.sass\n[mix]\ncycles = 2000\nwarps = mine\n");
    const char *command = "if [ -e built ]; then WSIM=./built; fi; " SWEEP "--config c.ini";
    output_of(command);
    for (int i = 0; i < COUNT_OF(CHANGES); i++) {
        assert_contains(output_of(command), "1 finished before");
        output_of(CHANGES[i]);
        assert_contains(output_of(command), "1 point, 1 run.");
    }
}
END_TEST

START_TEST(only_its_own_files_are_overwritten) {
    static const char *const OPTIONS[] = {"--csv", "--plot", "--slurm"};
    scratch_file("m.wl", MIX);
    for (int i = 0; i < COUNT_OF(OPTIONS); i++) {
        const char *command = FORMAT(SWEEP "%s mine.svg", OPTIONS[i]);
        scratch_file("mine.svg", "a thesis\n");
        assert_fails(command, 2, "did not write this file");
        ck_assert_str_eq(output_of("cat mine.svg"), "a thesis\n");
        output_of(FORMAT("%s --replace && %s --repeat 2 && echo note >>mine.svg", command, command));
        assert_fails(FORMAT("%s --repeat 2", command), 2, "did not write this file");
        output_of("rm -f sweep.csv");
    }
    scratch_file("other.csv.runs", "a thesis\n");
    assert_fails(SWEEP "--csv other.csv", 2, "cannot keep the finished runs");
}
END_TEST

START_TEST(a_job_array_gives_the_same_csv) {
    write_reference();
    assert_contains(output_of(SWEEP POINTS "--slurm job.sh --tasks 5 --plot p.svg"), "12 runs in 5 tasks");
    assert_contains(output_of("cat job.sh"), "\n#SBATCH --array=0-4\n");
    // Slurm runs a copy of the script, and perhaps in another folder.
    const char *tasks = "mkdir -p spool; cp job.sh spool; cd spool; for i in %s; do SLURM_ARRAY_TASK_ID=$i "
                        "sh job.sh & done; wait";
    output_of(FORMAT(tasks, "4 0 2 3"));
    output_of("test ! -e sweep.csv");
    assert_fails("sh job.sh gather", 1, "3 of 12 runs are missing");
    ck_assert_str_eq(output_of("grep -c ,missing, sweep.csv"), "3\n");
    output_of(FORMAT(tasks, "1"));
    output_of("sh job.sh gather && cmp sweep.csv serial.csv && test -s p.svg");
    assert_contains(shell("sh job.sh").err, "submit this with sbatch");
}
END_TEST

START_TEST(text_stays_text_in_the_script) {
    setenv("ODD", "it's $(touch x) `touch x` \"%a\" \\\n#SBATCH", 1);
    scratch_file("m.wl", MIX);
    output_of("mkdir \"$ODD\" && cp m.wl \"$ODD\" && cd \"$ODD\" && "
              "set -- --vary 'mix.warps=\"idle, light_alu * 2\",sfu_chain' && " SWEEP
              "\"$@\" --csv \"$ODD.csv\" --slurm ../job.sh --tasks 1 && " SWEEP "\"$@\" --csv ../direct.csv");
    output_of("SLURM_ARRAY_TASK_ID=0 sh job.sh && sh job.sh gather && cmp direct.csv \"$ODD/$ODD.csv\"");
    ck_assert_str_eq(output_of("find . -name x"), "");
}
END_TEST

TEST_GROUP(sweep_resume, threads_change_nothing, a_killed_sweep_loses_no_finished_run,
           a_record_that_was_cut_short_is_made_again, a_wider_sweep_keeps_the_runs_it_has,
           a_run_whose_inputs_have_changed_is_made_again, only_its_own_files_are_overwritten,
           a_job_array_gives_the_same_csv, text_stays_text_in_the_script)
