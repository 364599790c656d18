// The functions that the driver gives kernels: printf, assert, malloc and free.
#ifndef DRIVER_CALLS_H
#define DRIVER_CALLS_H

#include "base/arena.h"
#include "driver/ranges.h"
#include "sim/call.h"

// All zero is empty. It has no zero at its end.
typedef struct {
    char *bytes;
    size_t length, capacity;
} Printed;

enum { HEAP_ALIGNMENT = 16 };

// What one call of malloc has given.
typedef struct {
    uint64_t offset, bytes;
} HeapBlock;

typedef struct {
    uint64_t address, bytes;
    LIST(HeapBlock) blocks; // in the order of their addresses
} Heap;

// All zero has printed nothing, and has no heap.
typedef struct {
    Printed output, errors;
    Ranges heap;
} KernelCalls;

void calls_give_heap(KernelCalls *calls, const Heap *heap);
// Adds the blocks that are in use now to the heap that was given.
void calls_list_blocks(const KernelCalls *calls, Arena *arena, Heap *heap);
void calls_free(KernelCalls *calls);
// For a CallServer, whose context is a KernelCalls.
const char *calls_serve(void *context, const Call *call);

// printf.c
void printed_add(Printed *printed, const char *format, ...) PRINTF_LIKE(2);
// Copies the text at a lane's address, as far as it fits. False if that leads outside memory.
bool call_read_text(const Call *call, int lane, uint64_t address, char *text, size_t size);
// As CUDA's: returns the number of arguments, or -1 without a format, or -2 if a pointer is bad.
int call_printf(const Call *call, int lane, uint64_t format, uint64_t arguments, Printed *printed);

#endif
