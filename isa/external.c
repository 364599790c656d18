#include "isa/external.h"

#include "isa/instruction.h"

#include <fnmatch.h>

enum { FIRST_ADDRESS = 0x7ff00000 };

#define LAUNCHES "it calls CUDA's device runtime, and launches from a kernel are not modelled"

// The names are patterns.
static const struct {
    const char *name, *purpose;
} EXTERNALS[] = {
    {"vprintf", "it calls printf, which wsim does not model"},
    {"malloc", "it calls malloc or new, which wsim does not model"},
    {"free", "it calls free or delete, which wsim does not model"},
    {"__assertfail", "an assertion has failed"},
    {"__cudaCDP*", LAUNCHES},
    {"cudaLaunchDevice*", LAUNCHES},
    {"cudaGetParameterBuffer*", LAUNCHES},
    {"cudaGraphLaunch", LAUNCHES},
    {"__cuda_syscall*", "it calls a function of the driver's, which wsim does not model"},
    {"__nv_aligned_device_malloc*", "it calls malloc or new, which wsim does not model"},
};

uint64_t external_address(const char *name) {
    for (int i = 0; i < COUNT_OF(EXTERNALS); i++)
        if (fnmatch(EXTERNALS[i].name, name, 0) == 0)
            return FIRST_ADDRESS + (uint64_t)i * INSTRUCTION_BYTES;
    return 0;
}

const char *external_purpose(uint64_t address) {
    uint64_t place = (address - FIRST_ADDRESS) / INSTRUCTION_BYTES;
    return place < (uint64_t)COUNT_OF(EXTERNALS) ? EXTERNALS[place].purpose : NULL;
}
