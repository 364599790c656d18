// Where code comes from, and the variables that come with it. code/module.cu is the source of every listing.
#include "tests/support/simulate.h"

#include <stdlib.h>

static const char *const WITH_DATA[] = {"module.elf.sass", "module.nvdisasm.sass", "linked.elf.sass",
                                        "linked.nvdisasm.sass"};

static const char *listing(const char *name) {
    return whole_path(FORMAT("tests/sim/code/%s", name));
}

static const char *launch(const char *kernel, const char *code, const char *rest) {
    return FORMAT("[buffer out]\ntype = i32\ncount = 32\n[kernel %s]\ncode = %s\ngrid = 1\nblock = 32\n%s\n",
                  kernel, code, rest);
}

static const char *variables(const char *code, const char *rest) {
    return launch("variables", code, FORMAT("args = out, i8:-3, i32:5\n%s", rest));
}

static void assert_first_values(Wsim *sim) {
    const int *out = buffer_of(sim, "out");
    for (int i = 0; i < 32; i++)
        ck_assert_int_eq(out[i], (i % 4 + 1) * 10 * (i % 4 + 1) + 20 + 'f' - 3);
}

START_TEST(variables_come_with_their_first_values) {
    for (int i = 0; i < COUNT_OF(WITH_DATA); i++) {
        Wsim *sim = run(variables(listing(WITH_DATA[i]), "repeat = 2"), "");
        assert_first_values(sim);
        ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "stats::visits"), 2 * (31 * 32 / 2));
    }
}
END_TEST

START_TEST(a_symbol_section_gives_other_values) {
    const char *symbols =
        "[symbol weights]\ntype = i32\ncount = 2\nfill = list 7 8\n"
        "[symbol table]\ntype = i32\nfill = iota 100\n"
        "[symbol visits]\ntype = u32\nfill = const 4\n[symbol second]\ntype = u64\noutput = yes";
    for (int i = 0; i < COUNT_OF(WITH_DATA); i++) {
        Wsim *sim = run(variables(listing(WITH_DATA[i]), symbols), "");
        const int *out = buffer_of(sim, "out");
        ck_assert_int_eq(out[1], 8 * 100 + 100 + 'f' - 3);
        ck_assert_int_eq(out[3], 4 * 300 + 100 + 'f' - 3);
        ck_assert_uint_eq(*(uint32_t *)buffer_of(sim, "visits"), 4 + 31 * 32 / 2);
    }
    const char *code = listing(WITH_DATA[0]);
    assert_contains(refusal(variables(code, "[symbol tabel]\ntype = i32"), ""),
                    "a.wl:9: unknown symbol 'tabel'; the nearest is 'table'");
    assert_contains(refusal(variables(code, "[symbol letters]\ntype = i32"), ""), "has 7 bytes");
    assert_contains(refusal(variables(code, "[symbol weights]\ntype = i32\ncount = 5"), ""), "from 1 to 4");
    assert_contains(refusal(variables(code, "[symbol table]\ntype = i32\ncount = 3"), ""), "filled whole");
    assert_contains(refusal(variables(code, "[symbol x]\ntype = u8\ncount = 1\nat = c[3][0]"), ""),
                    "remove 'at'");
}
END_TEST

START_TEST(a_bare_listing_is_told_where_its_variables_lie) {
    const char *code = listing("module.bare.sass");
    const char *message = failure(variables(code, ""), "");
    assert_contains(message, "c[0x4][0x8]");
    assert_contains(message, "[symbol]");
    assert_contains(refusal(variables(code, "[symbol table]\ntype = i32"), ""), "'at' or 'pointer_at'");
    assert_contains(refusal(variables(code, "[symbol x]\ntype = u8\ncount = 2\nat = c[3][0xffff]"), ""),
                    "a.wl:12: 'at' is a place such as");
    const char *last_pointer = "[symbol x]\ntype = u8\ncount = 2\npointer_at = c[4][0x20]";
    assert_contains(failure(variables(code, last_pointer), ""), "which came from c[0x4][0x8]");
    scratch_file("gap.sass", "LDC R0, c[0x3][0x4]\nEXIT\n");
    const char *around =
        "[symbol x]\ntype = u32\ncount = 1\nat = c[3][8]\n[symbol y]\ntype = u8\ncount = 3\nat = c[3][0]";
    assert_contains(failure(launch("k", "gap.sass", around), ""),
                    "c[0x3][0x4] is a constant that no [symbol] gives");
    run(launch("k", "gap.sass", around), "symbol.y.count=5");

    const char *symbols =
        "[symbol weights]\nat = c[0x3][0x0]\ntype = i32\ncount = 4\nfill = list 1 2 3 4\n"
        "[symbol letters]\nat = c[0x3][0x10]\ntype = u8\ncount = 7\nfill = const 102\n"
        "[symbol table]\npointer_at = c[0x4][0x0]\ntype = i32\ncount = 4\nfill = list 10 20 30 40\n"
        "[symbol visits]\npointer_at = c[0x4][0x18]\nkernel = variables\ntype = u32\ncount = 1\n"
        "[symbol second]\npointer_at = c[0x4][0x8]\ntype = u64\ncount = 1\nfill = const ";
    const Store *store = &wsim_result(load(variables(code, FORMAT("%s0", symbols)), ""))->workload->store;
    unsigned long long second = store_named(store, "table")->address + 4;
    assert_first_values(run(variables(code, FORMAT("%s%llu", symbols, second)), ""));
}
END_TEST

START_TEST(each_argument_is_held_against_its_parameter) {
    static const char *const WRONG[][2] = {{"out, i32:-3, i32:5", "gives 8, 4, 4;"},
                                           {"out, i8:-3", "gives 8, 1;"},
                                           {"out, i8:-3, i32:5, out", "gives 8, 1, 4, 8;"},
                                           {"", "gives none;"}};
    for (int i = 0; i < COUNT_OF(WITH_DATA); i++)
        for (int j = 0; j < COUNT_OF(WRONG); j++) {
            const char *message =
                refusal(launch("variables", listing(WITH_DATA[i]), FORMAT("args = %s", WRONG[j][0])), "");
            assert_contains(message, "a.wl:8: 'variables' takes parameters of 8, 1, 4 bytes");
            assert_contains(message, WRONG[j][1]);
        }
    const char *message = refusal(launch("variables", listing("module.bare.sass"), "args = out"), "");
    assert_contains(message, "'args' gives 8 bytes, and 'variables' reads byte 12");
}
END_TEST

START_TEST(code_for_another_chip_draws_a_warning) {
    const char *warning = wsim_warning(load(variables(listing("linked.elf.sass"), ""), ""), 0);
    assert_contains(warning, "a.wl:5: warning: this code is for sm_80, and the config is of an sm_90");
    ck_assert_ptr_null(wsim_warning(load(variables(listing("module.elf.sass"), ""), ""), 0));
}
END_TEST

START_TEST(a_listing_with_a_gap_is_never_a_crash) {
    for (int i = 0; i < COUNT_OF(WITH_DATA); i++) {
        size_t size;
        const char *text = file_contents(listing(WITH_DATA[i]), &size);
        for (uint64_t trial = 0; trial < 100; trial++) {
            size_t from = splitmix64(trial) % size, to = MIN(from + splitmix64(~trial) % 400, size);
            scratch_file("cut.sass", FORMAT("%.*s%s", (int)from, text, text + to));
            Wsim *sim;
            if (try_load(variables("cut.sass", ""), "", &sim) != WSIM_OK)
                ck_assert_msg(strstr(wsim_error(sim), "cut.sass:") || strstr(wsim_error(sim), "a.wl:"),
                              "%.500s", wsim_error(sim));
            wsim_destroy(sim);
        }
    }
}
END_TEST

// These stand-ins note their arguments, one a line. test_toolkit.c has the real tools.
static void fake_nvidia_tools(void) {
    fake_tool("nvcc", FORMAT("printf '%%s\\n' \"$@\" > '%s'; cat \"$4\" > '%s'; exit 1",
                             scratch_path("nvcc.log"), scratch_path("nvcc.source")));
    fake_tool("cuobjdump", FORMAT("readlink \"$3\" > '%s'", scratch_path("cuobjdump.log")));
}

START_TEST(names_and_flags_reach_nvidias_tools_as_text) {
    fake_nvidia_tools();
    const char *binary = scratch_file("-my $(app)", "\177ELF");
    refusal(variables("-my $(app)", ""), "");
    ck_assert_str_eq(file_contents(scratch_path("cuobjdump.log"), NULL), FORMAT("%s\n", whole_path(binary)));

    const char *source = scratch_file("my `k`.cu", "");
    refusal(variables("my `k`.cu", "nvcc_flags = -DN=4 -use_fast_math"), "");
    const char *words = file_contents(scratch_path("nvcc.log"), NULL);
    assert_contains(words, ".cu\n-gencode=arch=compute_90a,code=sm_90a\n-DN=4\n-use_fast_math\n");
    ck_assert(!strchr(words, '`'));
    ck_assert_str_eq(file_contents(scratch_path("nvcc.source"), NULL),
                     FORMAT("#include \"%s\"\n", whole_path(source)));
    assert_contains(refusal(variables("my `k`.cu", "nvcc_flags = -D$(date)"), ""), "only letters");
    assert_contains(refusal(variables("-my $(app)", "nvcc_flags = -O3"), ""), "a .cu or .ptx file");
}
END_TEST

START_TEST(a_tool_that_fails_or_is_absent_is_named) {
    scratch_file("k.cu", "");
    scratch_file("k.cubin", "\177ELF");
    fake_tool("nvcc", "echo 'k.cu(3): error: expected a \";\"' >&2; exit 2");
    assert_contains(refusal(variables("k.cu", ""), ""), "a.wl:5: nvcc failed:\nk.cu(3): error: expected");
    fake_tool("cuobjdump", "echo 'Fatbin ptx code:'");
    assert_contains(refusal(variables("k.cubin", ""), ""), "holds no kernel");
    setenv("PATH", scratch_path("nowhere"), 1);
    assert_contains(refusal(variables("k.cu", ""), ""), "a.wl:5: nvcc is not on PATH");
    assert_contains(refusal(variables("k.cubin", ""), ""), "a.wl:5: cuobjdump is not on PATH");
    assert_contains(refusal(variables("gone.cu", ""), ""), "a.wl:5: cannot open");
}
END_TEST

// c++filt leaves the names of sections as they are.
START_TEST(a_listing_that_has_been_demangled_loses_nothing) {
    for (int i = 0; i < COUNT_OF(WITH_DATA); i++) {
        const char *code = listing(WITH_DATA[i]), *inspect = "\"$WSIM\" inspect '%s' | grep ' for sm_'";
        output_of(FORMAT("c++filt <'%s' >plain.sass && ! cmp -s plain.sass '%s'", code, code));
        const char *resources = output_of(FORMAT(inspect, code));
        assert_contains(resources, " registers, ");
        assert_contains(output_of(FORMAT(inspect, "plain.sass")), resources);
        assert_first_values(run(variables("plain.sass", ""), ""));
        assert_same_buffer(run(launch("call<64>", code, "args = out"), ""),
                           run(launch("call<64>", "plain.sass", "args = out"), ""), "out", code);
    }
}
END_TEST

START_TEST(a_demangled_variable_may_have_spaces_in_its_name) {
    static const char *const NAMES[] = {"_ZTV5Matte", "_Z1vIfLi1EE", "_ZN12_GLOBAL__N_11vE"};
    for (int i = 0; i < COUNT_OF(WITH_DATA); i++)
        for (int j = 0; j < COUNT_OF(NAMES); j++) {
            output_of(FORMAT("sed 's/\\btable\\b/%s/g' '%s' | c++filt >plain.sass", NAMES[j],
                             listing(WITH_DATA[i])));
            assert_first_values(run(variables("plain.sass", ""), ""));
        }
}
END_TEST

TEST_GROUP(code, a_demangled_variable_may_have_spaces_in_its_name, variables_come_with_their_first_values,
           a_symbol_section_gives_other_values, a_bare_listing_is_told_where_its_variables_lie,
           each_argument_is_held_against_its_parameter, code_for_another_chip_draws_a_warning,
           a_listing_with_a_gap_is_never_a_crash, names_and_flags_reach_nvidias_tools_as_text,
           a_tool_that_fails_or_is_absent_is_named, a_listing_that_has_been_demangled_loses_nothing)
