// Sources, cubins, executables and libraries, through NVIDIA's own tools.
#include "tests/loading/features.h"
#include "tests/support/toolkit.h"

#define SOURCES "\"$ROOT\"/tests/loading/sources/"
#define NVCC "nvcc -w "

static void compile_static_kernel(const char *name, int value, const char *flags) {
    scratch_file(FORMAT("%s.cu", name), FORMAT("static __global__ void twin(int *out) { *out = %d; }\n"
                                               "extern \"C\" __global__ void %s(int *out) {\n"
                                               "#ifdef __CUDA_ARCH__\n*out = __CUDA_ARCH__;\n#endif\n}\n"
                                               "void launch_%s(int *out) { twin<<<1, 1>>>(out); }\n",
                                               value, name, name));
    output_of(FORMAT(NVCC "-c %s %s.cu", flags, name));
}

START_TEST(every_feature_works_from_a_cubin) {
    output_of(NVCC "-cubin -arch=sm_90 " SOURCES "features.cu -o k.cubin");
    assert_features_work("k.cubin", "");
}
END_TEST

START_TEST(every_feature_works_in_a_debug_build) {
    output_of(NVCC "-cubin -arch=sm_90 -G " SOURCES "features.cu -o k.cubin");
    assert_features_work("k.cubin", "");
    output_of(NVCC "-cubin -arch=sm_80 -G " SOURCES "debug.cu -o k.cubin");
    assert_debug_build_works("k.cubin", "config=sm80.ini");
}
END_TEST

START_TEST(every_feature_works_in_relocatable_code) {
    output_of(NVCC "-c -arch=sm_80 -rdc=true " SOURCES "features.cu -o k.o");
    assert_features_work("k.o", "config=sm80.ini");
    assert_contains(failure(one_block(whole_path("tests/loading/sources/child.cu"), "parent"),
                            "kernel.k.nvcc_flags=-rdc=true"),
                    "launches from a kernel are not modelled");
}
END_TEST

START_TEST(a_library_is_linked_and_a_part_of_it_names_what_it_lacks) {
    scratch_file("user.cu", "extern __device__ int base;\n__device__ int twice(int);\n"
                            "extern \"C\" __global__ void user(int *out) { *out = twice(base); }\n");
    scratch_file("used.cu", "__device__ int base = 21;\n__device__ int twice(int x) { return 2 * x; }\n");
    output_of(NVCC "-dc -arch=sm_90 user.cu used.cu && ar rc lib.a user.o used.o");
    ck_assert_int_eq(*values_of("lib.a", "user", ""), 42);
    assert_contains(refusal(one_block("user.o", "user"), ""), "Undefined reference to 'base'");
}
END_TEST

START_TEST(a_static_library_gives_its_kernels) {
    compile_static_kernel("one", 1, "-arch=sm_90");
    compile_static_kernel("two", 2, "-arch=sm_90");
    const char *text = output_of("ar rc lib.a one.o two.o && \"$WSIM\" inspect lib.a");
    assert_contains(text, "one");
    assert_contains(text, "two");
    assert_contains(refusal(one_block("lib.a", "twin"), ""), "choose with 'instance = N'");
    ck_assert_int_eq(*values_of("lib.a", "twin", "kernel.k.instance=1"), 1);
    ck_assert_int_eq(*values_of("lib.a", "twin", "kernel.k.instance=2"), 2);
}
END_TEST

START_TEST(ptx_is_assembled_where_no_machine_code_runs) {
    compile_static_kernel("k", 1, "-gencode arch=compute_80,code=compute_80");
    ck_assert_int_eq(*values_of("k.o", "k", ""), 800);
    compile_static_kernel("k", 1,
                          "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_86,code=compute_86");
    ck_assert_int_eq(*values_of("k.o", "k", ""), 860);
    ck_assert_int_eq(*values_of("k.o", "k", "config=sm86.ini"), 800);
    compile_static_kernel("k", 1, "-gencode arch=compute_90,code=compute_90");
    assert_contains(refusal(one_block("k.o", "k"), "config=sm80.ini"), "only PTX for sm_90 or later");
}
END_TEST

START_TEST(source_lines_survive) {
    scratch_file("k.cu", "extern \"C\" __global__ void k(int *out) {\n\n    out[1 << 28] = 1;\n}\n");
    output_of(NVCC "-arch=sm_90 -lineinfo -cubin k.cu && " NVCC "-arch=sm_90 -lineinfo -c k.cu");
    assert_contains(failure(one_block("k.cubin", "k"), ""), "k.cu:3: ");
    assert_contains(failure(one_block("k.o", "k"), ""), "k.cu:3: ");
}
END_TEST

// Only the loading is tried, with a stand-in for nvdisasm, which takes long to start.
START_TEST(a_damaged_cubin_is_never_a_crash) {
    output_of(NVCC "-cubin -arch=sm_90 " SOURCES "debug.cu -o whole.cubin && "
                   "cuobjdump -sass -fun variable whole.cubin >k.sass");
    fake_tool("nvdisasm", FORMAT("cat '%s'", scratch_path("k.sass")));
    size_t size;
    const char *whole = file_contents(scratch_path("whole.cubin"), &size);
    for (uint64_t trial = 0; trial < 300; trial++) {
        char *bytes = memcpy(NEW(&test_arena, char, size), whole, size);
        for (uint64_t i = 0; i < 8; i++)
            bytes[splitmix64(8 * trial + i) % size] = (char)splitmix64(~(8 * trial + i));
        FILE *file = fopen(scratch_path("k.cubin"), "wb");
        ck_assert_ptr_nonnull(file);
        fwrite(bytes, 1, trial % 10 ? size : splitmix64(trial) % size, file);
        fclose(file);
        Wsim *sim;
        if (try_load(one_block("k.cubin", "variable"), "", &sim) != WSIM_OK)
            ck_assert_msg(strstr(wsim_error(sim), "k.cubin") || strstr(wsim_error(sim), "a.wl:"), "%.500s",
                          wsim_error(sim));
        wsim_destroy(sim);
    }
}
END_TEST

OPTIONAL_TEST_GROUP(toolkit, has_toolkit, TOOLKIT_NEEDS, every_feature_works_from_a_cubin,
                    every_feature_works_in_a_debug_build, every_feature_works_in_relocatable_code,
                    a_library_is_linked_and_a_part_of_it_names_what_it_lacks,
                    a_static_library_gives_its_kernels, ptx_is_assembled_where_no_machine_code_runs,
                    source_lines_survive, a_damaged_cubin_is_never_a_crash)
