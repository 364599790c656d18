// What the parts of the workload reader share.
#ifndef FRONT_WORKLOAD_READER_H
#define FRONT_WORKLOAD_READER_H

#include "base/text/expression.h"
#include "driver/loader.h"
#include "front/config/config.h"
#include "front/workload/workload.h"

enum { SHARED_LIMIT = 1 << 24, LAUNCH_LIMIT = 100000 };

// A [loop] that is to be unrolled.
typedef struct {
    int first, end; // its kernels, by their places in the file
    int rounds;
    const char *counter;    // or NULL
    const Launch *repeated; // while a later round is read, the launch of the first
} Loop;

// A buffer or a variable that lay elsewhere when the workload's files were written.
typedef struct {
    uint64_t from, to, bytes;
    Origin origin;
} Move;

// Where the contents of a `fill = file` are now.
typedef struct {
    uint8_t *bytes;
    uint64_t size;
} FileContents;

typedef struct {
    Arena *arena;
    const Config *config;
    Ini ini;
    Variables variables;
    LIST(CodeInput *) inputs; // each file is opened once
    TextList texture_names;   // by their handles; NULL for one that is not in use
    LIST(Move) moves;
    LIST(FileContents) files;
    Loader loader;
    Loop loop;
    Workload *workload;
    Error *error;
} Reader;

// A kernel's parameters, laid out as the driver would.
typedef struct {
    uint8_t bytes[PARAMETER_LIMIT];
    int size;
    LIST(Place) places;
} Parameters;

// reader.c
void reader_start(Reader *r, Arena *arena, const Config *config, Workload *workload, TextList *warnings,
                  Error *error);
// Evaluates `text`, which is all or part of the entry's value, over the variables.
bool read_wide(Reader *r, const char *text, const IniEntry *entry, Range range, int64_t *value);
// These three leave the value as it is when the key is absent.
bool read_integer(Reader *r, const IniSection *section, const char *key, Range range, int *value);
bool read_choice(Reader *r, const IniSection *section, const char *key, const char *const *words,
                 int *choice);
bool read_flag(Reader *r, const IniSection *section, const char *key, bool *flag);
// `flags` may be NULL.
bool open_code(Reader *r, const IniEntry *entry, const IniEntry *flags, CodeInput **input);
void close_all_code(Reader *r);
bool check_variable_name(Reader *r, const char *name, Origin origin);
// Notes that the key, if the section has it, can have no effect. needs.c words the warning.
void mark_idle(const IniSection *section, const char *key, const char *reason);

// element.c
bool read_element_type(Reader *r, const char *name, Origin origin, const ElementType **type);
bool read_element(Reader *r, const char *text, const IniEntry *entry, const ElementType *type,
                  uint64_t *bits);
bool read_real(Reader *r, const char *text, const IniEntry *entry, double *value);
// Refuses a value that the type of floats cannot hold.
bool check_float(Reader *r, double value, const IniEntry *entry, const ElementType *type);
// Of a type of integers.
Range element_range(const ElementType *type);

// fill.c. The fill has its type and count.
bool read_fill(Reader *r, const IniEntry *entry, Fill *fill);

// buffer.c
// Reads `type`, `count`, `fill` and `output`. `count` may be left out unless `whole_bytes` is 0.
bool read_contents(Reader *r, const IniSection *section, uint64_t whole_bytes, Buffer *buffer);
bool read_buffer(Reader *r, const IniSection *section);
bool add_buffer(Reader *r, Buffer *buffer, Origin origin);
// The loader's `place`, whose client is a Reader.
bool add_datum(void *client, const Datum *datum, uint64_t *address);

// pointers.c
// Reads `was_at`, for what now lies at the address.
bool read_former_address(Reader *r, const IniSection *section, uint64_t address, uint64_t bytes);
// Comes after all buffers and symbols.
bool move_pointers(Reader *r);

// heap.c
bool read_heap(Reader *r, const IniSection *section, const Buffer *buffer);
// Comes after the code, which may need one.
bool add_heap(Reader *r);

// texture.c
bool read_texture(Reader *r, const IniSection *section);
// 0 if no texture has the name.
uint64_t texture_handle(const Reader *r, const char *name);

// transport.c
bool read_transport(Reader *r, const IniSection *section, Buffer *buffer);
bool read_prefetches(Reader *r, const IniSection *section, Launch *launch);
// Once all buffers are known: works out the device's room for the managed ones.
bool fit_managed_buffers(Reader *r);

// arguments.c
// `entry` may be NULL.
bool read_arguments(Reader *r, const IniEntry *entry, Parameters *parameters);

// kernel/kernel.c
bool read_kernel(Reader *r, const IniSection *section);

// kernel/resources.c
// Works out the occupancy, and adds the launch to the workload if the chip and the host can hold it.
bool add_launch(Reader *r, Launch *launch);

// kernel/loop.c
bool read_loop(Reader *r, const IniSection *section);
// Reads a [kernel] section; in the loop, with the counter at 0.
bool read_first_round(Reader *r, const IniSection *section);
// Adds the later rounds. Comes after the symbols, whose constants they inherit.
bool unroll_loop(Reader *r);

// kernel/sharing.c
bool read_sharing(Reader *r, const IniSection *section, Sharing *sharing);
// Comes after all launches have been read.
void settle_sharing(Reader *r);

// kernel/symbol.c
// Comes after the kernels, whose code brings the variables.
bool read_symbol(Reader *r, const IniSection *section);
// The variable with this mangled name in the code that is loaded so far, or NULL.
const Symbol *symbol_named(const Reader *r, const char *name);
// Its generic address.
bool symbol_address(Reader *r, const Symbol *symbol, Origin origin, uint64_t *address);

// mix/mix.c
bool read_mix(Reader *r, const IniSection *section);

#endif
