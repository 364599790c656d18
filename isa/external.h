// The functions that kernels call and the driver supplies. wsim has none of them, but gives each an address
// past the end of any program, so that a call says which it was.
#ifndef ISA_EXTERNAL_H
#define ISA_EXTERNAL_H

#include <stdint.h>

// 0 for any other name.
uint64_t external_address(const char *name);
// What a call of that address would do, or NULL if it is of no such function.
const char *external_purpose(uint64_t address);

// Of a kernel, as a launch from another would take it.
#define KERNEL_ADDRESS external_address("cudaLaunchDevice")

#endif
