// What the files of this folder share.
#ifndef DRIVER_LIVE_STATE_H
#define DRIVER_LIVE_STATE_H

#include "driver/live/driver.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A GPU runs at most so many kernels at once.
enum { CONCURRENT_LIMIT = 128 };

// A kernel's code as one launch at a time runs it.
typedef struct {
    Code code;
    bool is_busy;
    int device_number; // of the device that has been given it
} CodeCopy;

struct Kernel {
    LoadedModule *module;
    Function *function;
    int static_shared;
    KernelSettings settings;
    LIST(CodeCopy *) copies; // none until its first launch; all count into the first one's totals
    LIST(Launch *) shapes;   // of its launches that have ended
};

struct LoadedModule {
    Context *context;
    CodeInput input;
    Module *module; // NULL if the input is any file, which is searched by name
    LIST(Kernel *) kernels;
};

// A launch, from its submission to its end.
typedef struct {
    Arena arena;
    Kernel *kernel;
    int64_t number; // among the measured ones
    Launch launch;
    const uint8_t *parameters; // NULL unless the client is to be shown the launch
    ConstantBank banks[CONSTANT_BANK_COUNT];
    LIST(uint64_t) allocations; // that are its own
    CodeCopy *copy;
    StreamJob job;
    bool was_alone;
    Queue *queue;
    struct Order *order; // once it has begun
    bool may_begin_early;
} LiveLaunch;

typedef enum {
    ORDER_LAUNCH,
    ORDER_COPY,
    ORDER_PREFETCH,
    ORDER_BRING_HOME,
    ORDER_FREE,
    ORDER_CALL_HOST,
    ORDER_RECORD,
    ORDER_WAIT,
} OrderKind;

// A place in a queue: so many of its commands have ended.
typedef struct {
    Queue *queue;
    uint64_t count;
} Ticket;

// One command in a queue.
typedef struct Order {
    OrderKind kind;
    struct Order *next;
    Cycle issued_at, ends_at; // the second is NEVER until it is known
    bool has_begun;
    union {
        LiveLaunch *launch;
        Copy copy;
        struct {
            uint64_t address, bytes;
        } memory;
        struct {
            uint64_t function, data;
        } host;
        Event *event;
        Ticket awaited;
    };
} Order;

struct Queue {
    Context *context;
    bool is_blocking, is_listed;
    int priority;
    Order *first, *last;
    uint64_t submitted, ended;
};

struct Event {
    Ticket ticket; // of its latest record; without a queue if it has none
    Cycle time;
};

struct Context {
    Driver *driver;
    Arena arena;
    HostCaller *call_host;
    void *client;
    DriverStatus failure;
    Allocation *newest;
    Loader loader;
    LiveLaunch *launch_in_hand; // for which the loader works, or NULL
    LIST(LoadedModule *) modules;
    const char *scratch; // a folder for their images, or NULL
    KernelCalls calls;
    uint64_t stack_bytes;
    Heap heap; // without an address until some code needs it; its blocks are in `calls`
    Queue default_queue;
    LIST(Queue *) busy_queues;
    int orders_left;
    bool is_batch, is_benchmark;
};

// One stretch of the GPU's addresses: a large allocation, or many small ones.
typedef struct {
    Buffer buffer;
    MemoryKind kind;
    AddressRange *regions;
    Allocation *allocation; // NULL if it is shared
} Tract;

struct Driver {
    DriverSetup setup;
    Arena *arena, chip; // the second holds the device
    Store store;
    Device *device;
    int device_number; // a failure makes a new one
    Cycle host_time;

    Ranges regions;                  // whose owners are Tracts
    Ranges small[MEMORY_KIND_COUNT]; // the insides of those that are shared, whose owners are Allocations
    LIST(Tract *) tracts;
    uint64_t used_bytes[MEMORY_KIND_COUNT];
    uint64_t managed_bytes; // of the tracts
    bool expects_pinned;

    LiveLaunch *running[CONCURRENT_LIMIT]; // by the device's streams
    int stream_count, running_count;
    int64_t launches_met;            // in the region or not, but for those of benchmarks
    Cycle spell_start, spell_waited; // since when the device has been busy
    bool spell_is_measured;
    TextureTable textures;
    LIST(Context *) texture_owners;
    LIST(const Instruction *) strays; // that have been reported
    DriverFigures figures;
    PagingCounts earlier_paging; // of the devices before this one
    TextList warnings;
    int warnings_told;
    Error error;
};

// driver.c
// Tells the driver's error, and returns the status.
DriverStatus driver_refuse(Driver *driver, DriverStatus status);
void driver_tell_warnings(Driver *driver);
// Ends all running launches, and makes a new device. Their contexts fail with the status.
void driver_recover(Driver *driver, DriverStatus status);

// memory.c
void memory_start(Driver *driver);
void memory_free_all(Context *context);
void memory_end(Driver *driver);
// The loader's `place`, whose client is a Context.
bool memory_place(void *client, const Datum *datum, uint64_t *address);
// Of any context; the one that holds the address, or else one that lies close by, or NULL.
const Allocation *memory_nearest(const Driver *driver, uint64_t address);

// managed.c
// Each comes when the tract has been opened, or before it is closed.
void managed_add(Driver *driver, const Tract *tract);
void managed_remove(Driver *driver, const Tract *tract);
// Starts paging on the device, unless it has begun or there is nothing to page, and sets the room for it.
void managed_prepare(Driver *driver);

// module.c
void modules_close(Context *context);

// textures.c
void textures_remove_all(Context *context);

// launch.c
DriverStatus launch_create(Queue *queue, Kernel *kernel, const LaunchShape *shape, const void *parameters,
                           int size, LiveLaunch **created);
void launch_destroy(LiveLaunch *live);
bool launch_can_start(const Driver *driver, const LiveLaunch *live);
// `prerequisite` is the launch before it in its queue, if that has not ended; else NULL.
void launch_start(Order *order, const LiveLaunch *prerequisite);
// Takes the figures of those that have ended, and lets their commands end.
void launches_collect(Driver *driver);

// snapshot.c
void launch_show(LiveLaunch *live);

// kernel.c
// The launch's shape and resources, but for its stack. `code` need only have a program.
void kernel_describe(const Kernel *kernel, const Code *code, const LaunchShape *shape, Launch *launch);
// With what the program has set.
ClusterRules kernel_rules(const Kernel *kernel);

// copy.c
bool copy_is_valid(const Context *context, const Copy *copy);
// Returns when it ends.
Cycle copy_begin(Context *context, const Copy *copy, Cycle now);
// Only now do its bytes move.
void copy_end(Context *context, const Copy *copy);

// queue.c
void context_spend_call(Context *context);
// Makes the default queue wait for the blocking ones, or one of those for it.
void queue_take_turn(Queue *queue);

// progress.c
// Runs the device until the context has fewer commands left than a GPU's driver would queue.
DriverStatus context_make_room(Context *context);
// Whether nothing else can happen until its first command, a launch, has ended.
bool queue_runs_alone(const Queue *queue);
void queues_drop(Context *context);

#endif
