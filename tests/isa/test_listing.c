// Reading listings and decoding their instructions.
#include "isa/control.h"
#include "isa/listing.h"
#include "tests/isa/rig.h"

static const char COMPILED[] = "Fatbin elf code:\n"
                               "arch = sm_80\n"
                               "\tcode for sm_80\n"
                               "\t\tFunction : scale\n"
                               "        /*0000*/  UNHEARD R0 ;\n"
                               "Resource usage:\n"
                               " Function scale:\n"
                               "  REG:12 STACK:16 SHARED:1024 LOCAL:8 CONSTANT[0]:548 TEXTURE:0\n"
                               "\tcode for sm_90\n"
                               "\t\tFunction : scale\n"
                               "\t.headerflags\t@\"EF_CUDA_SM90\"\n"
                               "        /*0000*/  LDG.E R4, desc[UR4][R2.64] ;  /* 0x0000000402047981 */\n"
                               "                                                /* 0x001ea4000c1e1900 */\n"
                               "        /*0010*/  BRA 0x10;                     /* 0xfffffffc00fc7947 */\n"
                               "                                                /* 0x000fc0000383ffff */\n"
                               "\t\t..........\n";

static Error error;

static const Function *find(const char *name, int architecture) {
    Listing listing;
    Function *function;
    ck_assert(
        listing_parse(&rig_arena, "k.sass", arena_printf(&rig_arena, "%s", COMPILED), &listing, &error));
    Functions functions = listing_functions(&rig_arena, &listing);
    Wanted wanted = {.name = name, .architecture = architecture, .file = "k.sass", .named_at = {"a.ini", 3}};
    return function_choose(&functions, &wanted, &function, &error) ? function : NULL;
}

static void assert_control(Control control, const char *expected) {
    char text[CONTROL_TEXT_SIZE];
    control_format(control, text);
    ck_assert_str_eq(text, expected);
    ck_assert(control.given);
}

START_TEST(reads_the_output_of_cuobjdump) {
    const Function *function = find("scale", 90);
    Program program = function->program;
    ck_assert(decode_append(&rig_arena, &function->source, &program, &error));
    ck_assert_int_eq(program.registers_declared, 12);
    ck_assert_int_eq(program.registers_used, 5);
    ck_assert_int_eq(program.shared_bytes, 1024);
    ck_assert_int_eq(program.constant_bytes, 548);
    ck_assert_int_eq(program.local_bytes, 24);
    ck_assert_int_eq(program.code.count, 2);
    assert_control(program.code.items[0].control, "[B0-----:R-:W2:-:S02]");
    assert_control(program.code.items[1].control, "[B------:R-:W-:Y:S00]");
    ck_assert_int_eq(program.code.items[1].origin.line, 14);
}
END_TEST

START_TEST(finds_the_newest_build_that_runs) {
    ck_assert_int_eq(find("scale", 89)->program.architecture, 80);
    ck_assert_int_eq(find("scale", 100)->program.architecture, 90);
    ck_assert_ptr_null(find("scael", 90));
    assert_contains(error.text, "a.ini:3: unknown function 'scael'; the nearest is 'scale' in k.sass");
}
END_TEST

START_TEST(reads_written_control_codes) {
    Program program = rig_assemble("[B-1---5:R3:W0:Y:S15] NOP\n[R---:B2:R-:W-:-:S4] /*0010*/ NOP ;\nNOP");
    assert_control(program.code.items[0].control, "[B-1---5:R3:W0:Y:S15]");
    assert_control(program.code.items[1].control, "[B--2---:R-:W-:-:S04]");
    ck_assert(!program.code.items[2].control.given);
}
END_TEST

START_TEST(reads_hand_written_code) {
    Program program =
        rig_assemble("# a loop\r\ntop: ffma r0 r1 r2 r3 // one\r\n\r\n@!p0 bra `(.L_end) ; two\r\n"
                     "BRA top;\r\n.L_end:");
    ck_assert_int_eq(program.code.count, 3);
    ck_assert_str_eq(program.code.items[0].opcode->name, "FFMA");
    ck_assert_int_eq(program.code.items[1].guard.flags, OPERAND_INVERT);
    ck_assert_int_eq(program.code.items[1].operand[1].value, 3);
    ck_assert_int_eq(program.code.items[2].operand[1].value, 0);
}
END_TEST

START_TEST(targets_count_from_the_start_of_their_source) {
    Listing listing;
    Program program = rig_assemble("NOP");
    char text[] = "/*0100*/ NOP ;\n/*0110*/ BRA 0x110 ;";
    ck_assert(listing_parse(&rig_arena, "k.sass", text, &listing, &error));
    ck_assert(decode_append(&rig_arena, &listing.functions.items[0].source, &program, &error));
    ck_assert_int_eq(program.code.items[2].operand[1].value, 2);
}
END_TEST

START_TEST(names_the_line_of_each_bad_instruction) {
    static const char *const cases[][2] = {
        {"FFMAA R0, R1, R2, R3", "unknown instruction 'FFMAA'; the nearest is 'FFMA'"},
        {"LOP3 R0, R1, R2, R3, 0xc0", "unknown form of instruction 'LOP3'; the nearest is 'LOP3.LUT'"},
        {"TXD R0", "TXD cannot be executed: wsim does not model mipmaps"},
        {"FADD.FZT R0, R1, R2", "unknown FADD modifier 'FZT'; the nearest is"},
        {"FADD.RM.RP R0, R1, R2", "modifier '.RP' contradicts an earlier one"},
        {"ISETP P0, PT, R0, R1, PT", "ISETP needs a comparison"},
        {"FSETP.AND P0, PT, R0, R1, PT", "FSETP needs a comparison"},
        {"FADD R0, R1", "FADD needs a further operand: a register, a number or a constant"},
        {"MOV R0, R1, R2", "MOV has no place for the operand 'R2'"},
        {"MOV R300, R1", "MOV needs a destination register in place of 'R300'"},
        {"MOV R0, 1.5", "MOV needs a register, an integer or a constant in place of '1.5'"},
        {"MOV R0, 0x100000000", "MOV needs a register, an integer or a constant in place of '0x100000000'"},
        {"SEL R0, R1, R2, R3", "SEL needs a predicate in place of 'R3'"},
        {"LEA R0, R1, R2, R3", "LEA needs an integer in place of 'R3'"},
        {"LDS R0, R1", "LDS needs an address in square brackets"},
        {"LDC R0, [R1]", "LDC needs a constant such as"},
        {"BSYNC B16", "BSYNC needs a convergence barrier"},
        {"DEPBAR.LE SB6, 0x0", "DEPBAR.LE needs a scoreboard"},
        {"LDS.128 R252, [R0]", "'R252' is 4 registers wide and runs past the last"},
        {"S2R R0, SR_TIDX", "unknown special register 'SR_TIDX'; the nearest is 'SR_TID.X'"},
        {"BRA tpo", "unknown label 'tpo'; the nearest is 'top'"},
        {"BRA 0x8", "BRA needs a label or an address within this code in place of '0x8'"},
        {"BRA 0x30", "BRA needs a label or an address within this code"},
        {"top: NOP", "the label 'top' already marks another place"},
        {"@P7 NOP", "'@P7' is no guard"},
        {"@P0 ;", "an instruction is missing here"},
        {"MOV R0, R1; MOV R2, R3", "two instructions share this line"},
        {"MOV R0, \xE9", "this instruction is not UTF-8"},
        {"[B------:R-:W6:-:S01] NOP", "bad control code"},
        {"[B------:R-:W-:-:S16] NOP", "bad control code"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *message = rig_refusal(arena_printf(&rig_arena, "top: NOP\n\n%s\n", cases[i][0]));
        const char *expected = arena_printf(&rig_arena, "k.sass:3: %s", cases[i][1]);
        assert_contains(message, expected);
    }
}
END_TEST

START_TEST(refuses_a_listing_that_is_empty_cut_or_too_long) {
    const char *message = rig_refusal("# nothing\n");
    assert_contains(message, "k.sass:1: no instructions here");
    message = rig_refusal("Function : f\n/*0000*/ NOP ;\n/*0020*/ NOP ;");
    assert_contains(message, "k.sass:3: the address should be 0010");

    size_t size = 4 * ((1 << 20) + 1);
    char *text = NEW(&rig_arena, char, size + 1);
    for (size_t i = 0; i < size; i++)
        text[i] = "NOP\n"[i % 4];
    message = rig_refusal(text);
    assert_contains(message, "k.sass:1048577: a function holds at most 1048576 instructions");
}
END_TEST

TEST_GROUP(listing, reads_the_output_of_cuobjdump, finds_the_newest_build_that_runs,
           reads_written_control_codes, reads_hand_written_code, targets_count_from_the_start_of_their_source,
           names_the_line_of_each_bad_instruction, refuses_a_listing_that_is_empty_cut_or_too_long)
