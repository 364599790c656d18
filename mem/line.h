// The global address space, its 128-byte lines, and the requests for them that leave an SM.
#ifndef MEM_LINE_H
#define MEM_LINE_H

#include "base/bits.h"
#include "base/system/inlining.h"

#include <stdbool.h>

enum { LINE_BYTES = 128, SECTOR_BYTES = 32, SECTORS_PER_LINE = 4, ALL_SECTORS = 15 };

// Buffers lie from GLOBAL_BASE on. Local memory has addresses 4 GiB above them, for the caches' sake.
#define GLOBAL_BASE ((uint64_t)0x7f00 << 32)
#define BUFFER_SPACE ((uint64_t)256 << 30)
#define LOCAL_BASE (GLOBAL_BASE + BUFFER_SPACE + ((uint64_t)4 << 30))

// A program sees managed memory at the GPU's addresses, so its buffers start here, where Linux puts nothing.
#define LIVE_BASE ((uint64_t)0x2000 << 32)
// Both bases are multiples of this.
#define BASE_ALIGNMENT ((uint64_t)512 << 30)

// From its base.
static inline uint64_t offset_of(uint64_t address) {
    return address % BASE_ALIGNMENT;
}

// Lines are numbered from the base.
typedef uint32_t Line;

static inline Line line_of(uint64_t address) {
    return (Line)(offset_of(address) / LINE_BYTES);
}

static inline int count_sectors(unsigned sectors) {
    return (int)(0x4332322132212110 >> 4 * sectors & 15);
}

// What an SM hands to the rest of the chip begins with this, by which sim/ puts it in (cycle, SM) order.
typedef struct Stamp {
    Cycle cycle;
    struct Stamp *next;
} Stamp;

typedef enum {
    REQUEST_READ,
    REQUEST_WRITE,
    REQUEST_ATOMIC,
    REQUEST_FLUSH, // answered once the SM's earlier writes are done
} RequestKind;

typedef struct {
    Stamp stamp;
    Line line;
    uint32_t ticket; // the SM's own; it comes back with the reply
    uint16_t sm;
    uint8_t kind; // RequestKind
    uint8_t sectors;
    uint8_t repeats;     // of an atomic: the most lanes on one address
    uint8_t gpc;         // of one that may join another
    bool is_partial : 1; // a write that leaves out bytes of its sectors
    bool is_float : 1;   // an atomic on floating-point values
    bool may_join : 1;   // a read of TMA's, which can share another's reply
} Request;

static inline bool request_writes(const Request *request) {
    return request->kind == REQUEST_WRITE || request->kind == REQUEST_ATOMIC;
}

#endif
