// The driver's loader: it links a kernel with its module's functions and variables, holds a launch against
// the kernel's attributes, and fills its constant bank 0. Workloads and programs both use it.
#ifndef DRIVER_LOADER_H
#define DRIVER_LOADER_H

#include "driver/code/input.h"
#include "driver/limits.h"
#include "sim/launch.h"

enum { DEFAULT_STACK_BYTES = 1024, STACK_LIMIT = 512 << 10, LOCAL_LIMIT_MIB = 4096 };

// Something that the loader needs in global memory.
typedef struct {
    const char *name;
    const uint8_t *bytes; // NULL for zeros
    uint64_t size;
    bool is_managed;
    bool is_of_launch; // and needed no longer than that
    Origin origin;
} Datum;

typedef struct {
    const uint8_t *bytes;
    uint64_t address;
} MappedBank;

typedef struct {
    Arena *arena;
    const Config *config;
    // Gives a datum its address. Without `memory`, its bytes are to be read only when a kernel first does so.
    bool (*place)(void *client, const Datum *datum, uint64_t *address);
    void *client;
    uint8_t *memory; // global memory from its base on, for a client that may write there at any time; or NULL
    LIST(MappedBank) mapped_banks;
    LIST(Module *) modules; // that are loaded
    bool uses_heap;         // some code calls malloc
    TextList *warnings;
    Error *error;
} Loader;

// Of a parameter, among a kernel's.
typedef struct {
    int offset, size;
} Place;

// loader.c
void warn(Loader *loader, Origin origin, const char *format, ...) PRINTF_LIKE(3);
// Gives a variable its place in global memory, unless it has one.
bool symbol_place(Loader *loader, Symbol *symbol, Origin origin);
// Gives a section of data all its bytes, unless it is of variables without first values.
bool section_complete(Loader *loader, Section *section, Origin origin);
// The generic address of a bank of __constant__ variables, which is the same for all its kernels.
bool map_constants(Loader *loader, ConstantBank bank, Origin origin, uint64_t *address);

// link.c
// Gives the module's variables their addresses and first values, unless they have them.
bool module_load(Loader *loader, Module *module, Origin origin);
// Decodes the kernel and the functions that it calls, and gives the code its module's constant banks.
bool link_kernel(Loader *loader, CodeInput *input, Function *kernel, Origin origin, Code *code);

// attributes.c
// `block_origin` is where the block's shape is given.
bool check_attributes(const Launch *launch, Origin block_origin, Error *error);
// What __launch_bounds__ allows, or else any block.
int kernel_thread_limit(const Function *kernel);
// Its place, which has no size if the input does not state it.
Place kernel_parameter(const Function *kernel, int ordinal);

// clusters.c
typedef struct {
    uint32_t shape[3]; // the only one allowed; zeros for any
    int most_blocks;
    bool needs_shape;
} ClusterRules;

ClusterRules kernel_cluster_rules(const Function *kernel);
// Gives the launch the rules' shape, unless it has one. It has its occupancy.
bool launch_set_clusters(Launch *launch, ClusterRules rules, const Config *config, Origin origin,
                         Error *error);

// resources.c
// What a thread or a block of this code needs, where the input does not tell.
int registers_needed(const Program *program);
int stack_stated(const Code *code);
int stack_needed(const Code *code);
int barriers_needed(const Program *program);
// The bytes that its variables take; NOT_STATED if the input does not tell.
int static_shared_of(const Program *program);
// Works out the launch's shared memory from those bytes and its dynamic ones.
void launch_set_shared(Launch *launch, const Config *config, const Code *code, int static_shared);
// Works out the occupancy. False if the chip, or the host, cannot hold the launch.
bool launch_check_room(Launch *launch, const Config *config, Error *error);

// bank.c
// Makes bank 0 of `banks`, in `arena`. The launch has its occupancy.
bool fill_launch_bank(Loader *loader, Arena *arena, const Code *code, const Launch *launch,
                      const uint8_t *parameters, int parameter_bytes, ConstantBank *banks);
// The last word of that, which comes once the __constant__ variables are all there.
bool point_at_user_bank(Loader *loader, const Launch *launch, const Code *code);
// Whether the code asks where the system's part of shared memory lies.
bool reads_reserved_shared(const Program *program);

#endif
