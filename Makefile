# make            builds ./wsim
# make test       runs the Check tests
# make sanitize   runs them under AddressSanitizer and UndefinedBehaviorSanitizer
# make sanitize-threads  runs those that hold threads to one result under ThreadSanitizer
# make lint       checks formatting, and runs clang-tidy
# make bench      measures speed and memory; also BESIDE a commit, of sampled PROGRAMS, or beside a PEER (docs/performance.md)
# make stand-ins  builds only the libraries for wsim exec and wsim capture, as `make` does where nvcc is on PATH, or CUDA names a toolkit
# make recorder   builds ./wsim-record, which records workloads on a GPU; needs the CUDA toolkit
# make coverage   runs them under gcov, and prints the share of lines that they reach; needs gcovr
# make fuzz       runs each libFuzzer target, or those in TARGETS, for FUZZ_SECONDS; needs clang
# make install    honours PREFIX and DESTDIR; install-headers is the part that a policy of your own needs
# make dist       packs the last commit into wsim-VERSION.tar.gz
#
# V=1 prints each command in full. AVX2= leaves out all code for AVX2, and CC=clang is as good as GCC but for some speed.

PREFIX ?= /usr/local
BUILD ?= build
PROGRAM ?= wsim
CFLAGS ?= -O3 -g
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define WSIM_VERSION "\(.*\)"/\1/p' front/wsim.h)
PACKAGES := gsl jansson nettle liblzma libzstd libelf
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Contraction would fuse a multiply and an add that the GPU rounds apart.
LANGUAGE := -std=c11 -D_GNU_SOURCE -I. -ffp-contract=off -fno-math-errno -fno-trapping-math
LANGUAGE += $(shell pkg-config --cflags $(PACKAGES))
LDLIBS += $(shell pkg-config --libs $(PACKAGES)) -lcsv -ldl -lm -pthread
# For the demangler alone. Linked statically, it adds nothing to the start-up time.
LDLIBS += -l:libstdc++.a

IS_CLANG := $(findstring clang,$(shell $(CC) --version))
COMMA := ,

SOURCES := $(shell find base isa mem sched sim driver front report validate/compare validate/experiment validate/calibrate \
    -name '*.c' -not -path 'front/cuda/lib*' -not -name nvtx.c -not -path 'isa/short_cuts/*' \
    -not -path 'front/capture/injection/*' | sort)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(shell find cli -name '*.c' | sort))
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(shell find tests -name '*.c' | sort))
BENCH_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard bench/*.c))
C_FILES = $(shell find base isa mem sched sim driver front report validate cli tests bench fuzz examples -name '*.[ch]' | sort)

# All that gpu_run spends its time in, but for the lane loops.
ENGINE := $(filter sim/chip/% sim/sm/% sim/untimed/% mem/% isa/answer.c isa/executor.c sched/warp/hw.c,$(SOURCES))
ENGINE_OBJECTS := $(ENGINE:%.c=$(BUILD)/%.engine.o)
LTO ?= $(if $(IS_CLANG),,-flto -fno-semantic-interposition)
IS_X86 := $(filter x86_64%,$(shell $(CC) -dumpmachine))
AVX2 ?= $(if $(IS_X86),-mavx2 -mfma -mbmi -mbmi2 -mpopcnt)

# On x86-64 the engine and the lane loops are compiled again for AVX2, and a build is chosen at run time.
ifneq ($(AVX2),)
LANGUAGE += -DWSIM_AVX2
# Many Intel cores decode a jump that crosses 32 bytes slowly; this is worth a third of the speed on them.
TUNING := $(if $(IS_CLANG),,-Wa$(COMMA))-mbranches-within-32B-boundaries
# GCC would clear and copy structures with string instructions, which are slow to start.
TUNING += $(if $(IS_CLANG),,-mstringop-strategy=libcall)
OBJECTS += $(BUILD)/engine.avx2.o
OBJECTS += $(patsubst %.c,$(BUILD)/%.avx2.o,$(wildcard isa/short_cuts/*.c))
OBJECTS += $(patsubst %.c,$(BUILD)/%.avx2.o,$(filter isa/exec/%,$(SOURCES)))
OBJECTS += $(patsubst %.c,$(BUILD)/%.plain.o,$(filter isa/exec/%,$(SOURCES)))
endif

# Each step prints one short line, unless V=1.
ifeq ($(V),1)
SAY := @true
else
SAY := @printf '  %-7s %s\n'
MAKEFLAGS += --silent --no-print-directory
endif

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(TUNING) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

.PHONY: all test sanitize sanitize-threads coverage fuzz lint format bench recorder install install-headers uninstall dist clean
all: $(PROGRAM) $(BUILD)/libwsim.a

$(PROGRAM): $(CLI_OBJECTS) $(BUILD)/parts.a
	$(SAY) LINK $@
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

$(BUILD)/parts.a: $(OBJECTS)
	$(SAY) AR $@
	rm -f $@
	$(AR) qcs $@ $^

# What wsim.h needs, as one object whose only global names are that header's, so that none meets a user's.
$(BUILD)/libwsim.a: $(BUILD)/front/wsim.o $(BUILD)/parts.a
	$(SAY) AR $@
	$(CC) -r -nostdlib $^ -o $(BUILD)/libwsim.o
	$(OBJCOPY) --strip-debug --wildcard --keep-global-symbol 'wsim_*' $(BUILD)/libwsim.o
	rm -f $@
	$(AR) qcs $@ $(BUILD)/libwsim.o

$(BUILD)/%.o: %.c Makefile
	$(SAY) CC $@
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.avx2.o: %.c Makefile
	$(SAY) CC $@
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2) -DEXEC_BUILD=avx2

$(BUILD)/%.plain.o: %.c Makefile
	$(SAY) CC $@
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2) -DEXEC_BUILD=avx2_plain -DPLAIN=true

$(BUILD)/%.engine.o: %.c Makefile
	$(SAY) CC $@
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2) $(LTO)

# One object whose only global name is gpu_run_avx2, so that it can stand beside the portable build.
# Only LTO needs the flags here; with them, Clang would link its sanitizers in.
$(BUILD)/engine.avx2.o: $(ENGINE_OBJECTS)
	$(SAY) LINK $@
	$(CC) $(if $(LTO),$(TUNING) $(CFLAGS) $(AVX2) $(LTO) -flinker-output=nolto-rel -flto-partition=one) -r -nostdlib $^ -o $@.whole
	$(OBJCOPY) --redefine-sym gpu_run=gpu_run_avx2 --keep-global-symbol gpu_run_avx2 $@.whole $@

# Loop distribution would turn the lane loops back into calls of memcpy.
ifeq ($(IS_CLANG),)
$(BUILD)/isa/exec/%.o: LANGUAGE += -fno-tree-loop-distribute-patterns
endif

# The default config and the built-in roles are part of the library.
$(BUILD)/front/config/embedded.o: configs/sm90.ini $(wildcard workloads/roles/*.sass)

$(BUILD)/run-tests: $(TEST_OBJECTS) $(BUILD)/parts.a
	$(SAY) LINK $@
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) $(shell pkg-config --libs check) -o $@

# Runs the command after it once for each share of the tests, side by side. Some tests start threads of their own, so
# four shares are enough.
TEST_SHARES ?= $(shell n=$$(nproc); echo $$((n < 4 ? n : 4)))
EACH_SHARE = seq 0 $$(($(TEST_SHARES) - 1)) | xargs -P0 -I{} env TEST_SHARES=$(TEST_SHARES) TEST_SHARE={}

test: $(BUILD)/run-tests all
	$(EACH_SHARE) WSIM=./$(PROGRAM) BUILD='$(BUILD)' CC='$(CC)' LINK_FLAGS='$(CFLAGS)' $(BUILD)/run-tests

# The program stays in this folder, because it finds the shipped files beside itself.
sanitize:
	$(MAKE) test BUILD=$(BUILD)/sanitize PROGRAM=$(PROGRAM)-sanitize LTO= CPPFLAGS='$(CPPFLAGS)' \
	    CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all' CK_TIMEOUT_MULTIPLIER=10

sanitize-threads:
	$(MAKE) $(BUILD)/threads/run-tests BUILD=$(BUILD)/threads LTO= CPPFLAGS='$(CPPFLAGS)' CFLAGS='-O1 -g -fsanitize=thread'
	for group in equivalence properties; do $(EACH_SHARE) \
	    TSAN_OPTIONS=halt_on_error=1 CK_RUN_CASE=$$group CK_TIMEOUT_MULTIPLIER=20 $(BUILD)/threads/run-tests || exit; done

# gcov cannot write in the test of a full disk, and its complaint would mingle with wsim's.
coverage:
	GCOV_ERROR_FILE=/dev/null \
	    $(MAKE) test BUILD=$(BUILD)/coverage PROGRAM=$(PROGRAM)-coverage AVX2= CFLAGS='-O1 --coverage' CK_TIMEOUT_MULTIPLIER=10
	gcovr --filter '(isa|mem|sched|sim|driver|front)/' --gcov-ignore-parse-errors --fail-under-line 90 $(BUILD)/coverage

TARGETS ?= workload config listing trace record executor
FUZZ_SECONDS ?= 600

$(BUILD)/fuzzer: $(BUILD)/fuzz/targets.o $(filter $(BUILD)/tests/random/%,$(TEST_OBJECTS)) $(BUILD)/parts.a
	$(SAY) LINK $@
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LDLIBS) -o $@

fuzz: $(PROGRAM)
	$(MAKE) $(BUILD)/fuzzing/fuzzer BUILD=$(BUILD)/fuzzing CC=clang \
	    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	for target in $(TARGETS); do fuzz/run.sh $(BUILD)/fuzzing/fuzzer $$target $(FUZZ_SECONDS) || exit; done

lint: stand-ins
	$(SAY) LINT '$(words $(C_FILES)) files'
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter-out $(if $(CUDA_HEADERS),,validate/recorder/%) \
	    $(if $(STAND_INS),,front/cuda/lib%) $(if $(INJECTION),,front/capture/injection/%) \
	    $(if $(NVTX_SOURCES),,front/cuda/nvtx.c) isa/short_cuts/% %.h,$(C_FILES)) | \
	    xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(LANGUAGE) -Ifront $(RECORDER_LANGUAGE) $(STAND_IN_LANGUAGE) \
	    $(INJECTION_LANGUAGE) $(WARNINGS)
	$(if $(AVX2),clang-tidy --quiet $(wildcard isa/short_cuts/*.c) -- $(LANGUAGE) $(AVX2) $(WARNINGS))

format:
	clang-format -i $(C_FILES)

$(BUILD)/run-bench: $(BENCH_OBJECTS) $(BUILD)/parts.a
	$(SAY) LINK $@
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

# The older commit is built by its own Makefile, once.
ifneq ($(BESIDE),)
OLDER := $(BUILD)/beside/$(or $(shell git rev-parse -q --verify '$(BESIDE)^{commit}'),$(error BESIDE=$(BESIDE) is no commit))
bench: $(OLDER)/wsim
bench: export OLDER_WSIM := $(OLDER)/wsim
$(OLDER)/wsim:
	$(SAY) BUILD '$(BESIDE)'
	mkdir -p $(@D)
	git archive $(notdir $(@D)) | tar -xC $(@D)
	$(MAKE) -C $(@D) wsim BUILD=build PROGRAM=wsim BESIDE= >/dev/null
endif

bench: $(BUILD)/run-bench all
	@$(BUILD)/run-bench

CUDA ?= $(abspath $(dir $(realpath $(shell command -v nvcc)))..)
include front/cuda/stand_ins.mk
include front/capture/injection.mk

RECORDER_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard validate/recorder/*.c))
RECORDER_LANGUAGE = $(addprefix -isystem ,$(CUDA_HEADERS)) -DFLUSH_FATBIN='"$(BUILD)/flush.fatbin"'

recorder: wsim-record

wsim-record: $(RECORDER_OBJECTS) $(BUILD)/parts.a
	$(SAY) LINK $@
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -L$(CUDA_HEADERS)/../lib64/stubs -L$(CUDA_HEADERS)/../lib/stubs -lcuda -o $@

$(RECORDER_OBJECTS): LANGUAGE += $(RECORDER_LANGUAGE)
$(RECORDER_OBJECTS): $(BUILD)/flush.fatbin

$(BUILD)/flush.fatbin: validate/recorder/flush.cu
	@command -v nvcc >/dev/null || { echo "wsim-record needs the CUDA toolkit, 12.4 or later, with nvcc on PATH"; false; }
	$(SAY) NVCC $@
	@mkdir -p $(@D)
	nvcc -fatbin -arch=all-major $< -o $@

ROOT = $(DESTDIR)$(PREFIX)
DATA = $(ROOT)/share/wsim
HEADERS = $(ROOT)/include/wsim
MANUAL = $(ROOT)/share/doc/wsim

install-headers:
	install -D -m 644 -t '$(HEADERS)' front/wsim.h
	install -D -m 644 -t '$(HEADERS)/base' base/bits.h base/keys.h base/needs.def
	install -D -m 644 -t '$(HEADERS)/sched' sched/policy.h sched/policies.def
	install -D -m 644 -t '$(HEADERS)/mem/replace' mem/replace/replacement.h
	install -D -m 644 -t '$(HEADERS)/mem/schedule' mem/schedule/dram_scheduler.h

install: all install-headers
	$(SAY) INSTALL '$(ROOT)'
	install -D -m 755 $(PROGRAM) '$(ROOT)/bin/wsim'
	install -D -m 644 -t '$(ROOT)/lib' $(BUILD)/libwsim.a
	install -D -m 644 -t '$(ROOT)/share/man/man1' docs/wsim.1
	install -D -m 644 cli/completion.bash '$(ROOT)/share/bash-completion/completions/wsim'
	sed 's/@VERSION@/$(VERSION)/' front/wsim.pc.in | install -D -m 644 /dev/stdin '$(ROOT)/lib/pkgconfig/wsim.pc'
	install -d '$(DATA)' '$(MANUAL)'
	cp -R configs workloads validate '$(DATA)'
	$(if $(STAND_INS),install -d '$(ROOT)/lib/wsim' && cp -RP build/stand-ins/* '$(ROOT)/lib/wsim')
	cp -R README.md CHANGELOG.md docs examples python '$(MANUAL)'
	find '$(DATA)/validate' \( -name '*.[ch]' -o -type d -empty \) -delete
	chmod -R u+w,a+rX '$(DATA)' '$(MANUAL)'

uninstall:
	cd '$(ROOT)' && rm -f bin/wsim lib/libwsim.a lib/pkgconfig/wsim.pc share/man/man1/wsim.1 share/bash-completion/completions/wsim
	rm -rf '$(ROOT)/lib/wsim' '$(DATA)' '$(HEADERS)' '$(MANUAL)'

dist:
	$(SAY) PACK wsim-$(VERSION).tar.gz
	git archive --prefix=wsim-$(VERSION)/ -o wsim-$(VERSION).tar.gz HEAD

clean:
	rm -rf $(BUILD) $(PROGRAM) $(PROGRAM)-sanitize $(PROGRAM)-coverage wsim-record wsim-$(VERSION).tar.gz

-include $(patsubst %.o,%.d,$(OBJECTS) $(ENGINE_OBJECTS) $(CLI_OBJECTS) $(TEST_OBJECTS) $(RECORDER_OBJECTS) $(BENCH_OBJECTS) $(BUILD)/fuzz/targets.o)
