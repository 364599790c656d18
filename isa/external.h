// The functions that the driver supplies to kernels. Each has an address past all code.
#ifndef ISA_EXTERNAL_H
#define ISA_EXTERNAL_H

#include <stdint.h>

typedef enum { CALL_REFUSED, CALL_PRINTF, CALL_MALLOC, CALL_FREE, CALL_ASSERT } ExternalCall;

// Of a kernel, as a launch from another would take it.
#define KERNEL_ADDRESS external_address("cudaLaunchDevice")

// 0 if the driver has no function of that name.
uint64_t external_address(const char *name);
ExternalCall external_call(uint64_t address);
// Why a call of a function that wsim lacks stops the run; NULL for any other address.
const char *external_refusal(uint64_t address);

#endif
