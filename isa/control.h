// Control codes: their two notations, and the pass that assigns them.
#ifndef ISA_CONTROL_H
#define ISA_CONTROL_H

#include "isa/instruction.h"

enum { CONTROL_TEXT_SIZE = 32 };

// From the high 64 bits of an instruction's encoding.
Control control_from_encoding(uint64_t high_word);

// Reads CuAssembler's `[B0-----:R-:W2:Y:S04]` and moves `*text` past it.
bool control_parse(char **text, Origin origin, Control *control, Error *error);
// Cuts off the `&req={1} &wr=0x0 ?trans1` that some tools print after the operands, if the text has such.
bool control_take_annotations(char *text, Origin origin, Control *control, Error *error);
void control_format(Control control, char text[CONTROL_TEXT_SIZE]);

// What the assembler knows of the chip, in cycles.
typedef struct {
    int interval[CLASS_COUNT]; // between two instructions in one pipe
    int latency[CLASS_COUNT];  // to an instruction that reads the result
    int pipe_crossing;         // added when the reader is in another pipe
    int guard;                 // from setting a predicate to guarding or branching on it
    int uniform_crossing;      // from a uniform result to a reader outside the uniform datapath
    int branch_stall;          // the stall count of a branch
    bool has_fma_lite;         // FP32 then has two pipes, which take instructions in turn
} Latencies;

// Gives stall counts and scoreboards to every instruction whose control code is not `given`, so that no
// path through the program has a hazard. Given codes are kept; they only gain waits for assigned scoreboards.
void control_assign(Program *program, const Latencies *latencies);

// Changes the given stall counts, which allow for the compiler's latencies, by as much as the chip's differ
// from those, and only where a result is waited for. With equal latencies it changes nothing.
void control_retime(Program *program, const Latencies *compilers, const Latencies *chips);

#endif
