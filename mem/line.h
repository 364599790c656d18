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

// Bytes of a line: bit w of `of_word[b]` stands for byte b of word w.
typedef struct {
    uint32_t of_word[4];
} ByteMask;

static inline ByteMask bytes_of_words(uint32_t words) {
    return (ByteMask){{words, words, words, words}};
}

static inline void bytes_add(ByteMask *bytes, ByteMask more) {
    for (int byte = 0; byte < 4; byte++)
        bytes->of_word[byte] |= more.of_word[byte];
}

// The sectors that hold any of these words.
static inline unsigned sectors_of_words(uint32_t words) {
    uint32_t tops = (((words & 0x7f7f7f7f) + 0x7f7f7f7f) | words) & 0x80808080;
    return tops * 0x00204081 >> 28;
}

static inline uint32_t touched_words(ByteMask bytes) {
    return bytes.of_word[0] | bytes.of_word[1] | bytes.of_word[2] | bytes.of_word[3];
}

static inline uint32_t whole_words(ByteMask bytes) {
    return bytes.of_word[0] & bytes.of_word[1] & bytes.of_word[2] & bytes.of_word[3];
}

static inline unsigned touched_sectors(ByteMask bytes) {
    return sectors_of_words(touched_words(bytes));
}

static inline unsigned whole_sectors(ByteMask bytes) {
    return ALL_SECTORS ^ sectors_of_words(~whole_words(bytes));
}

// The bytes from `first` up to `end`.
static inline ByteMask bytes_between(int first, int end) {
    ByteMask bytes;
    for (int byte = 0; byte < 4; byte++)
        bytes.of_word[byte] = (uint32_t)(low_bits((end + 3 - byte) / 4) & ~low_bits((first + 3 - byte) / 4));
    return bytes;
}

// What an access asks a cache to do with its line. The numbers are those of a cache descriptor.
typedef enum { EVICT_UNCHANGED, EVICT_FIRST, EVICT_LAST, EVICT_NORMAL } Priority;

typedef enum {
    REQUEST_READ,
    REQUEST_WRITE,
    REQUEST_ATOMIC,
    REQUEST_PREFETCH, // a read whose data stays in L2
} RequestKind;

typedef struct {
    Stamp stamp;
    Line line;
    uint16_t ticket; // the SM's own; it comes back with the reply
    uint16_t sm;
    uint16_t pc;
    uint8_t kind; // RequestKind
    uint8_t sectors;
    uint8_t priority;      // Priority, in L2
    uint8_t carried;       // sectors of data that it brings; a compare-and-swap has two operands
    uint8_t passes;        // of the atomic unit
    bool is_partial : 1;   // a write that leaves out bytes of its sectors, or any atomic
    bool is_float : 1;     // an atomic on floating-point values
    bool has_one_lane : 1; // of an atomic
    bool returns : 1;      // an atomic whose old values are wanted
    bool fetches_line : 1; // if it misses, L2 fetches all of the line
    bool is_multicast : 1; // its reply is shared already, and so joins no other
    bool is_remote : 1;    // it has gone to the host's memory, and not to L2
    ByteMask bytes;        // of a partial write
} Request;

// Nothing but its room waits for it, and that is free once L2 has taken it.
static inline bool request_is_posted(const Request *request) {
    return request->kind == REQUEST_WRITE || (request->kind == REQUEST_ATOMIC && !request->returns);
}

static inline bool request_writes(const Request *request) {
    return request->kind == REQUEST_WRITE || request->kind == REQUEST_ATOMIC;
}

// Of a write or an atomic: one for each sector, and one for a mask of bytes or for what an atomic is to do.
static inline int request_flits(const Request *request) {
    return request->has_one_lane ? 1 : request->carried + request->is_partial;
}

#endif
