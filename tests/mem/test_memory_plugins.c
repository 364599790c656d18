// Replacement policies and DRAM schedulers in shared objects, built as a user would.
#include "tests/support/simulate.h"

#define THRASH \
    "--mix \"$ROOT/tests/sched/cases/thrash.wl\" --set gpu.sms=1 --set l2.size=32KiB --set l2.slices=4 "
#define RUN "\"$WSIM\" " THRASH
#define REPLACEMENT "#include \"mem/replace/replacement.h\"\n"
#define SCHEDULER "#include \"mem/schedule/dram_scheduler.h\"\n"
#define VICTIM(way)                                                                                   \
    REPLACEMENT "static int victim(const CacheSet *s, WayMask m, const CacheAccess *a) { return " way \
                "; }\n"                                                                               \
                "EXPORT_REPLACEMENT(.name = \"a\", .victim = victim);"
#define PICK(place)                                                        \
    SCHEDULER "static int pick(const DramView *v) { return " place "; }\n" \
              "EXPORT_DRAM_SCHEDULER(.name = \"a\", .pick = pick);"

static void build_the_manuals(const char *file, const char *first_line) {
    output_of(FORMAT("MAKEFLAGS= make -s -C \"$ROOT\" install-headers PREFIX=\"$PWD/prefix\" && "
                     "sed -n '\\,^#include \"%s,,/^```$/p' \"$ROOT/docs/%s\" | grep -v '```' >mine.c && "
                     "cc -O2 -Wall -Werror -shared -fPIC -I prefix/include/wsim mine.c -o mine.so",
                     first_line, file));
}

START_TEST(the_tutorials_policy_is_short_and_can_be_swept) {
    build_the_manuals("tutorials.md", "mem/replace");
    ck_assert_str_eq(output_of("test $(wc -l <mine.c) -lt 30 && echo short"), "short\n");
    assert_contains(
        output_of(
            RUN "--set l1.replacement=./mine.so --set l2.replacement=mine.so --set sticky.period=3 --json -"),
        "\"period\": 3");
    const char *sweep = "\"$WSIM\" sweep " THRASH "--vary "
                        "l1.replacement=lru,./mine.so --vary sticky.period=2,8 --csv s.csv";
    ck_assert_int_eq(shell(sweep).status, 0);
    ck_assert_str_eq(output_of("wc -l <s.csv"), "5\n");
}
END_TEST

START_TEST(the_manuals_scheduler_is_found_beside_its_config) {
    build_the_manuals("memory-policies.md", "mem/schedule");
    output_of("mkdir in && mv mine.so in && printf '[dram]\\nscheduler = mine.so\\n' >in/mine.ini");
    assert_contains(output_of(RUN "--config in/mine.ini --json -"), "\"scheduler\": \"mine.so\"");
}
END_TEST

START_TEST(a_sweep_runs_a_policy_again_once_it_is_built_anew) {
    const char *sweep = "\"$WSIM\" sweep " THRASH "--vary "
                        "l1.replacement=./mine.so --csv s.csv >out && cat s.csv";
    build_policy(VICTIM("lowest_bit(m)"), "mine.so");
    const char *first = shell(sweep).out;
    build_policy(VICTIM("BYPASS"), "mine.so");
    assert_contains(first, "mine.so");
    ck_assert_str_ne(shell(sweep).out, first);
}
END_TEST

START_TEST(a_wrong_choice_stops_the_run_and_an_idle_scheduler_does_not_hang_it) {
    build_policy(VICTIM("99"), "mine.so");
    assert_fails(RUN "--set l1.replacement=./mine.so", 1, "'a' chose a way of L1 that is no candidate");
    assert_fails(RUN "--set l2.replacement=./mine.so", 1, "'a' chose a way of L2 that is no candidate");
    assert_fails(RUN "--set dram.scheduler=./mine.so", 2, "this holds no DRAM scheduler");
    build_policy(PICK("v->count"), "mine.so");
    assert_fails(RUN "--set dram.scheduler=./mine.so", 1, "'a' chose a place that is not in the queue");
    build_policy(PICK("NO_REQUEST"), "mine.so");
    assert_contains(output_of(RUN "--set dram.scheduler=./mine.so"), "cycles");
    assert_fails(RUN "--set l2.replacement=rip", 2, "rrip");
}
END_TEST

TEST_GROUP(memory_plugins, the_tutorials_policy_is_short_and_can_be_swept,
           the_manuals_scheduler_is_found_beside_its_config,
           a_sweep_runs_a_policy_again_once_it_is_built_anew,
           a_wrong_choice_stops_the_run_and_an_idle_scheduler_does_not_hang_it)
