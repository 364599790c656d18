// Finding out whether a launch would do the same work on any data.
#ifndef SIM_CODE_STEERING_H
#define SIM_CODE_STEERING_H

#include "sim/code/code.h"

// What a word of constant bank 0 has reached.
typedef enum {
    WORD_IDLE,      // only values
    WORD_ADDRESSES, // the address of an access
    WORD_STEERS,    // a branch, or the guard of an access
} WordRole;

// Whether no value from memory has reached any of those, in a launch with these tallies. It then gives the
// WordRole of each of the bank's first `words`, in `roles`, which starts as zeros.
// With `is_lenient`, values from shared and local memory do not count as data, nor do floats that only steer
// branches.
bool code_is_oblivious(const Code *code, const Tally *tallies, bool is_lenient, uint8_t *roles, int words);

#endif
