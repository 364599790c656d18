# The library that wsim capture has CUDA load into a program. It is built where the toolkit has CUPTI and NVTX.
CUPTI_HEADERS := $(patsubst %/cupti.h,%,$(firstword $(wildcard $(CUDA_HEADERS)/cupti.h $(CUDA)/extras/CUPTI/include/cupti.h)))

ifneq ($(and $(CUDA_HEADERS),$(CUPTI_HEADERS),$(NVTX_SOURCES)),)
INJECTION := $(STAND_IN_FOLDER)/capture/libwsim-capture.so
CUPTI_LIBRARIES := $(abspath $(dir $(firstword $(wildcard $(CUPTI_HEADERS)/../lib*/libcupti.so))))
INJECTION_LANGUAGE := -isystem $(CUPTI_HEADERS) -DDIGEST_FATBIN_FILE='"build/digest.fatbin"'
INJECTION_SOURCES := $(wildcard front/capture/injection/*.c) $(NVTX_SOURCES) base/system/fingerprint.c base/system/input.c \
    base/text/mangled.c

# PTX alone would not do: a driver refuses that of a toolkit newer than itself, but takes its machine code.
build/digest.fatbin: front/capture/injection/digest.cu $(wildcard front/capture/*.h)
	$(SAY) NVCC $@
	@mkdir -p $(@D)
	$(CUDA)/bin/nvcc -fatbin -arch=all-major -I. $< -o $@

# It has a folder of its own, so that it is never beside a stand-in that could be taken for the driver.
$(INJECTION): $(INJECTION_SOURCES) front/capture/injection/injection.h build/digest.fatbin $(STAND_IN_FOLDER)/libcuda.so.1
	$(SAY) CC $@
	@mkdir -p $(@D)
	$(STAND_IN_BUILD) $(INJECTION_LANGUAGE) $(WARNINGS) -fvisibility=hidden $(INJECTION_SOURCES) \
	    $(STAND_IN_FOLDER)/libcuda.so.1 $(shell pkg-config --cflags --libs jansson nettle libelf libzstd) -lstdc++ \
	    $(CUPTI_LIBRARIES)/libcupti.so -Wl,-rpath,$(CUPTI_LIBRARIES) -o $@

stand-ins: $(INJECTION)
endif
