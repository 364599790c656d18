// What the two halves of the decoder share.
#ifndef ISA_DECODE_DECODER_H
#define ISA_DECODE_DECODER_H

#include "isa/decode.h"

typedef struct {
    Arena *scratch;
    const Source *source;
    const Label *sorted_labels;
    const Statement *statement;
    int first_index; // of the source in its program
    Instruction *in;
    TextList tokens;
    int next_token;
    Error *error;
} Decoder;

// operands.c. The guard comes before the mnemonic, and the others after it.
bool decode_guard(Decoder *d);
bool decode_operands(Decoder *d);

// texture.c. In place of decode_operands. `words` are the mnemonic and its modifiers.
bool decode_texture_operands(Decoder *d, const TextList *words);

// By name.
int compare_labels(const void *a, const void *b);

#endif
