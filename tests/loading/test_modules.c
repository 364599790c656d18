// Modules from listings: their relocations, their variables, and the choice among their functions.
#include "tests/loading/features.h"

#define STORE(value) "LDC.64 R2, c[0x0][0x210] ;\nMOV R0, " value " ;\nSTG.E [R2.64], R0 ;\nEXIT ;\n"
#define BUILD(target, value) "code for " target "\nFunction : k\n" STORE(value)

START_TEST(every_feature_works_from_either_listing) {
    for (int form = 0; form < FORM_COUNT; form++) {
        assert_features_work(packed_listing("features_90", form), "");
        assert_features_work(packed_listing("features_80", form), "config=sm80.ini");
        assert_debug_build_works(packed_listing("debug_90", form), "");
        assert_debug_build_works(packed_listing("debug_80", form), "config=sm80.ini");
    }
}
END_TEST

START_TEST(a_relocation_that_cannot_be_filled_is_refused_at_load) {
    static const char *const EDITS[][2] = {
        {"s/ table R_CUDA_ABS32_LO_32/ table R_CUDA_NEW/", "does not know this kind of relocation"},
        {"s/ table R_CUDA_ABS32_LO_32/ table R_CUDA_ABS32_32/", "has not been linked"},
        {"s/ table R_CUDA_ABS32_LO_32/ absent R_CUDA_ABS32_LO_32/", "'absent'"},
        {"s/^0xf0 table /0xfff0 table /", "no instruction at its place"}};
    for (int i = 0; i < COUNT_OF(EDITS); i++) {
        output_of(FORMAT("sed '%s' '%s' >k.sass", EDITS[i][0], packed_listing("debug_90", 0)));
        const char *message = refusal(one_block("k.sass", "variable"), "");
        assert_contains(message, "k.sass:");
        assert_contains(message, EDITS[i][1]);
    }
}
END_TEST

START_TEST(a_variables_label_may_stand_before_its_sections) {
    scratch_file("k.asm", ".headerflags @\"EF_CUDA_SM80\"\n"
                          ".section .nv.constant4,\"a\",@progbits\n.nv.constant4:\n/*0000*/ .dword bias\n"
                          ".section .text.plus,\"ax\",@progbits\n.other plus,@\"STO_CUDA_ENTRY\"\n"
                          "plus:\n.text.plus:\n"
                          "MOV R2, c[0x4][0x0] ;\nMOV R3, c[0x4][0x4] ;\nLDG.E R0, [R2.64] ;\n"
                          "MOV R4, c[0x0][0x160] ;\nMOV R5, c[0x0][0x164] ;\nIADD3 R0, R0, 0x1, RZ ;\n"
                          "STG.E [R4.64], R0 ;\nEXIT ;\n"
                          ".section .nv.global.init,\"aw\",@progbits\n.type bias,@object\n"
                          ".size bias,(.L_0 - bias)\nbias:\n.nv.global.init:\n"
                          "/*0000*/ .byte 0x29, 0x00, 0x00, 0x00\n.L_0:\n");
    ck_assert_int_eq(*values_of("k.asm", "plus", "config=sm80.ini"), 42);
}
END_TEST

START_TEST(a_functions_heading_needs_no_spaces) {
    scratch_file("k.sass", "Function:nothing\n/*0000*/ LDC R1, c[0x0][0x28] ;\n/*0010*/ EXIT ;\n");
    const char *text = output_of("\"$WSIM\" inspect k.sass");
    assert_contains(text, "nothing");
    assert_contains(text, "2 instructions");
}
END_TEST

START_TEST(a_static_librarys_listing_gives_its_kernels) {
    scratch_file("k.sass", "member lib.a:one.o:\n\n" BUILD(
                               "sm_90", "0x1") "\nmember lib.a:two.o:\n\n"
                                               "code for sm_90\nFunction : other\n" STORE("0x2"));
    ck_assert_int_eq(*values_of("k.sass", "k", ""), 1);
    ck_assert_int_eq(*values_of("k.sass", "other", ""), 2);
}
END_TEST

START_TEST(the_build_is_the_one_that_the_driver_would_take) {
    scratch_file("k.sass", BUILD("sm_90", "0x1") BUILD("sm_90a", "0x2"));
    ck_assert_int_eq(*values_of("k.sass", "k", ""), 2);
    scratch_file("k.sass", BUILD("sm_90a", "0x2") BUILD("sm_90", "0x1"));
    ck_assert_int_eq(*values_of("k.sass", "k", ""), 2);
}
END_TEST

START_TEST(kernels_of_one_name_are_chosen_by_number) {
    scratch_file("k.sass", BUILD("sm_90", "0x1") BUILD("sm_90", "0x2"));
    assert_contains(refusal(one_block("k.sass", "k"), ""), "choose with 'instance = N', from 1 to 2");
    ck_assert_int_eq(*values_of("k.sass", "k", "kernel.k.instance=1"), 1);
    ck_assert_int_eq(*values_of("k.sass", "k", "kernel.k.instance=2"), 2);
    assert_contains(refusal(one_block("k.sass", "k"), "kernel.k.instance=3"), "from 1 to 2");
}
END_TEST

// Each launch adds its threads' numbers to a variable of the module.
START_TEST(one_file_is_one_module_however_its_path_is_spelled) {
    output_of("mkdir sub && cp \"$ROOT/tests/sim/code/module.elf.sass\" k.sass && ln -s k.sass soft.sass && "
              "ln k.sass hard.sass");
    static const char *const PATHS[] = {"k.sass", "./k.sass", "sub/../k.sass", "soft.sass", "hard.sass"};
    const char *workload = "[buffer out]\ntype = i32\ncount = 32\n";
    for (int i = 0; i < COUNT_OF(PATHS); i++)
        workload = FORMAT("%s[kernel k%d]\ncode = %s\nfunction = variables\ngrid = 1\nblock = 32\n"
                          "args = out, i8:0, i32:5\n",
                          workload, i, PATHS[i]);
    ck_assert_int_eq(*(int *)buffer_of(run(workload, ""), "stats::visits"), COUNT_OF(PATHS) * (31 * 32 / 2));
}
END_TEST

TEST_GROUP(modules, every_feature_works_from_either_listing,
           a_relocation_that_cannot_be_filled_is_refused_at_load,
           a_variables_label_may_stand_before_its_sections, a_functions_heading_needs_no_spaces,
           a_static_librarys_listing_gives_its_kernels, the_build_is_the_one_that_the_driver_would_take,
           kernels_of_one_name_are_chosen_by_number, one_file_is_one_module_however_its_path_is_spelled)
