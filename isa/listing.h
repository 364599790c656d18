// Reading SASS: the listings of cuobjdump, nvdisasm, CuAssembler and Nsight Compute, and hand-written code
// with or without control codes.
#ifndef ISA_LISTING_H
#define ISA_LISTING_H

#include "isa/decode.h"
#include "isa/module/module.h"

enum { INSTRUCTION_LIMIT = 1 << 20 }; // of one function

typedef struct Function {
    Program program; // its name and resources; no code yet
    Source source;   // of a cubin's function, empty until it is disassembled
    int length;      // in instructions
    Module *module;  // NULL when the listing shows only code
    bool is_entry;   // its module says that it is a kernel
    bool is_static;  // its cubin says that no other sees it
    int symbol;      // its number in a cubin's table
} Function;

// Code before any "Function :" heading makes one function without a name.
typedef struct {
    const char *file;
    LIST(Function) functions;
} Listing;

// Its name, and the resources that its listing or its module states.
Program function_program(const Function *function);

// Cuts up `text` in place. Instructions are decoded later, and only those of the function that is used.
bool listing_parse(Arena *arena, const char *file, char *text, Listing *listing, Error *error);
bool listing_read(Arena *arena, const char *path, Origin named_at, Listing *listing, Error *error);
// The text, with one word for each name that c++filt has made several of.
char *listing_remangle(Arena *arena, char *text);
// Refuses an instruction at `origin` if its function has INSTRUCTION_LIMIT already.
bool source_check_room(const Source *source, Origin origin, Error *error);
// Nsight Compute's source page as CSV, which listing_read takes by its name's ending.
bool source_page_read(Arena *arena, const char *path, Origin named_at, Listing *listing, Error *error);

// Its last step: gives each function its length, and each module its functions.
void listing_finish(Arena *arena, Listing *listing);
// Those that have instructions.
Functions listing_functions(Arena *arena, const Listing *listing);

typedef struct {
    const char *name;   // mangled, or as the source writes it; NULL for any
    int instance;       // which of several different ones of that name, from 1; 0 if there must be only one
    int architecture;   // of the GPU
    bool takes_callees; // and not only kernels
    const char *file;
    Origin named_at;
} Wanted;

// How gladly the driver would take a build: higher is better, and below zero it would take none.
int build_rank(int built_for, bool is_specific, int architecture);
bool name_answers(const char *own, const char *wanted);
// Each function that answers to the name, once, in its best build. An only function without a name answers
// to any.
Functions functions_answering(Arena *arena, const Functions *functions, const Wanted *wanted);
// The one that is meant.
bool function_choose(const Functions *functions, const Wanted *wanted, Function **function, Error *error);

#endif
