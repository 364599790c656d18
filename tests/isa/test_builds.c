// The portable and the AVX2 handlers give the same bits.  On a host without AVX2 the two are one.
#include "isa/decode.h"
#include "isa/opcode.h"
#include "tests/isa/rig.h"
#include "tests/random/random.h"
#include "tests/random/stream.h"
#include "tests/support/shell.h"

enum { TRIES = 300, REGISTERS = 16 };

// Half are values at which arithmetic has its special cases.
static uint32_t edgy_word(uint64_t *seed) {
    static const uint32_t edges[] = {0,          1,          31,         32,         64,         0x007fffff,
                                     0x00800000, 0x3f800000, 0x7f800000, 0x7ff00000, 0x7fc00001, 0x7fffffff,
                                     0x80000000, 0xff800000, 0xffffffff, 0x7c00fc00};
    return random_word(seed) % 2 ? random_word(seed) : edges[random_word(seed) % COUNT_OF(edges)];
}

static Effect run_build(Rig *rig, Instruction in, bool portable, uint64_t seed) {
    memset(&rig->x, 0, sizeof rig->x);
    rig->warp.place = (WarpPlace){.block_size = {8, 2, 2}};
    executor_start_warp(&rig->warp, &rig->program, rig->r, rig->banks);
    for (int r = 0; r < REGISTERS; r++) {
        rig->warp.ur[r] = edgy_word(&seed);
        EACH_LANE(l)
            rig->r[r].u[l] = edgy_word(&seed);
    }
    for (int p = 0; p < PT; p++) {
        rig->warp.p[p] = random_word(&seed);
        rig->warp.p[UP0 + p] = random_word(&seed) % 2 ? ALL_LANES : 0;
    }
    rig->warp.active = rig->warp.alive = random_word(&seed) % 2 ? ALL_LANES : random_word(&seed) | 1;
    static TensorMemory unallocated;
    rig->warp.tensor_memory = &unallocated;
    rig->x.clock = random_word(&seed);
    rig->x.ns_per_cycle = 0.57;
    in.handler = opcode_handler(&in, portable ? BUILD_PORTABLE : opcode_build(&in));
    return executor_run(&rig->x, &rig->warp, &in);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool same_state(const Rig *a, const Rig *b) {
#define SAME(field) same_bytes(&a->field, &b->field, sizeof a->field)
    return SAME(r) && SAME(warp.ur) && SAME(warp.p) && SAME(warp.pc) && SAME(warp.active) &&
           SAME(warp.divergence) && SAME(x.access.address) && SAME(x.access.data) && SAME(x.access.compare) &&
           SAME(x.fault);
#undef SAME
}

// False if the decoder refuses the made-up instruction.
static bool compare_builds(const char *text, const Opcode *opcode, Rig *portable, Rig *fastest,
                           uint64_t seed) {
    Arena arena = {0};
    Source source = {0};
    Program program = {0};
    Error error;
    *APPEND(&arena, source.statements) = (Statement){.text = text};
    bool decoded =
        decode_append(&arena, &source, &program, &error) && (!opcode || program.code.items->opcode == opcode);
    if (decoded) {
        const Instruction *in = program.code.items;
        if (run_build(portable, *in, true, seed) != run_build(fastest, *in, false, seed) ||
            !same_state(portable, fastest))
            ck_abort_msg("the builds differ on %s", in->text);
    }
    arena_free(&arena);
    return decoded;
}

START_TEST(both_builds_give_the_same_bits) {
    Rig *portable = rig_start("NOP"), *fastest = rig_start("NOP");
    for (int row = 0; row < OPCODE_COUNT; row++) {
        int compared = 0;
        for (int try = 0; try < TRIES; try++) {
            uint64_t seed = splitmix64((uint64_t)row * TRIES + (uint64_t)try);
            Dice dice = {.arena = &test_arena, .seed = random_word(&seed)};
            compared += compare_builds(random_instruction(&dice, &OPCODES[row]), &OPCODES[row], portable,
                                       fastest, seed);
        }
        ck_assert_msg(compared >= TRIES / 20, "too few forms of %s decode", OPCODES[row].name);
    }
}
END_TEST

// Made-up instructions are seldom plain enough for a short cut. Each % is a source of any kind.
START_TEST(the_commonest_forms_give_the_same_bits) {
    static const char *const FORMS[] = {"MOV R1, %",
                                        "VIADD R1, R2, %",
                                        "IADD3 R1, R1, %, R3",
                                        "IADD3 R1, -R2, %, -R3",
                                        "IADD3 R1, P0, R2, %, RZ",
                                        "IADD3.X R1, R2, %, R3, P1, !PT",
                                        "IMAD R1, R2, %, R3",
                                        "IMAD R1, R2, R3, %",
                                        "IMAD R1, R2, %, -R3",
                                        "IMAD.X R1, R2, %, R3, P1",
                                        "LEA R1, R2, %, 0x3",
                                        "LEA R1, P0, R2, %, 0x2",
                                        "LEA.HI.X R1, R2, %, R3, 0x2, P1",
                                        "LOP3.LUT R1, R2, %, RZ, 0xc0, !PT",
                                        "LOP3.LUT R1, R2, %, RZ, 0xfc, !PT",
                                        "LOP3.LUT R1, R2, %, RZ, 0x3c, !PT",
                                        "LOP3.LUT R1, R2, %, R3, 0x96, !PT",
                                        "SHF.L.U32 R1, R2, 0x5, RZ",
                                        "SHF.L.U64.HI R1, R2, 0x5, %",
                                        "SHF.R.U64 R1, R2, 0x5, %",
                                        "SHF.R.U32.HI R1, RZ, 0x1f, %",
                                        "SHF.R.S32.HI R1, RZ, 0x1f, %",
                                        "SEL R1, R2, %, !P1",
                                        "ISETP.NE.AND P0, PT, R2, %, PT",
                                        "ISETP.GE.AND P0, PT, R2, %, P1",
                                        "ISETP.GT.U32.AND P0, PT, R2, %, !P0",
                                        "FADD R1, R2, %",
                                        "FADD R1, -|R2|, %",
                                        "FMUL R1, R2, %",
                                        "FMUL R1, -R2, %",
                                        "FFMA R1, R2, %, R1",
                                        "FFMA R1, -R2, R3, %",
                                        "FMNMX R1, R2, %, !PT",
                                        "FSEL R1, R2, %, P1",
                                        "FSETP.GEU.AND P0, PT, |R2|, %, PT",
                                        "UIADD3 UR1, UR2, 0x7, UR3",
                                        "UIMAD UR1, UR2, UR3, UR1",
                                        "ULOP3.LUT UR1, UR2, 0x7, URZ, 0xc0, !UPT"};
    static const char *const SOURCES[] = {"R4", "R1", "RZ", "UR5", "8"};
    Rig *portable = rig_start("NOP"), *fastest = rig_start("NOP");
    for (int form = 0; form < COUNT_OF(FORMS); form++)
        for (int try = 0; try < 10 * COUNT_OF(SOURCES); try++) {
            const char *mark = strchr(FORMS[form], '%'), *text = FORMS[form];
            if (mark)
                text =
                    FORMAT("%.*s%s%s", (int)(mark - text), text, SOURCES[try % COUNT_OF(SOURCES)], mark + 1);
            ck_assert_msg(compare_builds(text, NULL, portable, fastest, splitmix64((uint64_t)try)), "%s",
                          text);
        }
}
END_TEST

// Its halves are zero, or within a factor of 2^16 of one as a bfloat16. So is the whole as a float.
static uint32_t ordinary_word(uint64_t *seed) {
    uint32_t word = 0;
    for (int half = 0; half < 2; half++) {
        uint32_t bits = random_word(seed);
        word = word << 16 | (bits >> 29 ? (bits & 0x8000) + 0x3780 + (bits & 0xfff) : 0);
    }
    return word >> 16 ? word : 0;
}

// Random words are too large or too small for the products' fast path, which may use AVX-512.
START_TEST(ordinary_products_give_the_same_bits) {
    static const char *const FORMS[] = {
        "HMMA.16816.F32 R12, R0, R4, R8", "HMMA.16816.F32.BF16 R12, R0, R4, R8",
        "HMMA.1684.F32.TF32 R12, R0, R4, R8", "HMMA.1688.F32.TF32 R12, R0, R4, RZ"};
    uint64_t seed = 1;
    for (const char *const *form = FORMS; form < FORMS + COUNT_OF(FORMS); form++) {
        Rig *portable = rig_start(*form), *fastest = rig_start(*form);
        Instruction in = portable->program.code.items[0];
        for (int try = 0; try < TRIES; try++) {
            for (int r = 0; r < REGISTERS; r++)
                EACH_LANE(l)
                    portable->r[r].u[l] = fastest->r[r].u[l] = ordinary_word(&seed);
            in.handler = opcode_handler(&in, BUILD_PORTABLE);
            ck_assert_int_eq(executor_run(&portable->x, &portable->warp, &in), EFFECT_NONE);
            in.handler = opcode_handler(&in, opcode_build(&in));
            executor_run(&fastest->x, &fastest->warp, &in);
            if (!same_state(portable, fastest))
                ck_abort_msg("the builds differ on %s", *form);
        }
    }
}
END_TEST

TEST_GROUP(builds, the_commonest_forms_give_the_same_bits, both_builds_give_the_same_bits,
           ordinary_products_give_the_same_bits)
