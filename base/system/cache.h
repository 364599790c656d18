// Bringing memory into the CPU's cache before it is needed. No way changes a result.
#ifndef BASE_SYSTEM_CACHE_H
#define BASE_SYSTEM_CACHE_H

enum { CPU_LINE_BYTES = 64 };

// Waits for nothing, and takes any address. Some hosts drop all but the first two dozen of a burst.
static inline void cpu_prefetch_line(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); // or GCC drops the calls of a function that only prefetches
}

// The same, for a line that is about to be written.
static inline void cpu_prefetch_for_write(const void *address) {
    __builtin_prefetch(address, 1);
    __asm__ volatile("");
}

// For bursts: it is never dropped, and its misses still overlap. It reads, so no other thread may write
// there.
static inline void cpu_touch_line(const void *address) {
    (void)*(const volatile char *)address;
}

static inline void cpu_touch_bytes(const void *from, const void *to) {
    for (const char *at = from; at < (const char *)to; at += CPU_LINE_BYTES)
        cpu_touch_line(at);
}

#endif
