// Fills a launch's constant bank 0, as the driver would: the words that driver_words.c lists, and then the
// parameters. Reading any other word stops the run.
#include "driver/loader.h"
#include "isa/architecture.h"

#include <assert.h>
#include <string.h>

enum { WORKSPACE_BYTES = 64, RESERVED_PART_BYTES = 288, VALUE_WORDS = 4 };

typedef struct {
    Loader *loader;
    Arena *arena;
    const Launch *launch;
    const Code *code;
    ConstantBank bank;
} Filler;

static const DriverWords *words_of(const Program *program) {
    return architecture_of(program->architecture)->words;
}

// Some words point at memory, which is made only for code that reads them. To any other they are unknown.
static bool is_read(const Program *program, const DriverWords *words) {
    assert(words->offset + words->bytes <= 4 * FIRST_WORD_LIMIT);
    for (int word = words->offset / 4; word < (words->offset + words->bytes) / 4; word++)
        if (program->first_words_read[word / 64] >> word % 64 & 1)
            return true;
    return false;
}

static bool points_at_memory(WordMeaning meaning) {
    return meaning == WORD_WORKSPACE || meaning == WORD_USER_BANK || meaning == WORD_OWN_BANK ||
           meaning == WORD_PARAMETERS;
}

static bool place_for_launch(const Filler *f, const char *what, const uint8_t *bytes, uint64_t size,
                             uint64_t *address) {
    Datum datum = {.name = arena_printf(f->arena, "%s of %s", what, f->launch->name),
                   .bytes = bytes,
                   .size = size,
                   .is_of_launch = true,
                   .origin = f->launch->origin};
    return f->loader->place(f->loader->client, &datum, address);
}

// Without a workspace the launch is not a cooperative one, and grid.sync() traps, as it does on the GPU.
static bool make_workspace(const Filler *f, uint64_t *address) {
    const Launch *launch = f->launch;
    uint64_t resident = launch_resident_blocks(launch, f->loader->config);
    if (launch->is_uncooperative)
        return true;
    if (launch_blocks(launch) <= resident)
        return place_for_launch(f, "the grid barrier", NULL, WORKSPACE_BYTES, address);
    warn(f->loader, launch->origin, "grid.sync() will trap: it needs every block resident, and only %llu fit",
         (unsigned long long)resident);
    return true;
}

static void put_address(uint32_t *value, uint64_t address) {
    memcpy(value, &address, sizeof address);
}

static bool point_at_memory(Filler *f, WordMeaning meaning, uint32_t value[VALUE_WORDS]) {
    uint64_t address = 0;
    if (meaning == WORD_WORKSPACE) {
        bool made = make_workspace(f, &address);
        put_address(value, address << 32 | address >> 32);
        return made;
    }
    if (meaning == WORD_USER_BANK) // [symbol] sections may yet change that
        return true;
    if (!f->bank.address &&
        !place_for_launch(f, "the parameters", f->bank.bytes, f->bank.size, &f->bank.address))
        return false;
    address = f->bank.address;
    put_address(value,
                address + (meaning == WORD_PARAMETERS ? (uint64_t)parameter_base(&f->code->program) : 0));
    put_address(value + 2, address + f->bank.size);
    return true;
}

// A listing of bare code does not say whether its kernel was compiled for clusters. Hand-written code was
// not.
static bool tell_clusters(const Filler *f, WordMeaning meaning, uint32_t value[VALUE_WORDS]) {
    const Launch *launch = f->launch;
    bool has_clusters = launch->cluster[0];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t side = MAX(launch->cluster[axis], 1);
        value[axis] = meaning == WORD_HAS_CLUSTERS     ? has_clusters
                      : meaning == WORD_CLUSTER_BLOCKS ? (uint32_t)launch_cluster_blocks(launch)
                      : meaning == WORD_CLUSTER_COUNT  ? launch->grid[axis] / side
                      : meaning == WORD_CLUSTER_SIZE   ? side
                                                       : (FloatBits){.f = 1.0F / (float)side}.u;
    }
    return has_clusters || (launch->function && launch->function->is_entry) ||
           f->code->program.architecture == NOT_STATED;
}

// False for a value that is not known.
static bool tell_value(const Filler *f, WordMeaning meaning, uint32_t value[VALUE_WORDS]) {
    const Launch *launch = f->launch;
    const Architecture *chip = architecture_of(f->code->program.architecture);
    switch (meaning) {
    case WORD_BLOCK_SIZE: return memcpy(value, launch->block, sizeof launch->block);
    case WORD_GRID_SIZE: return memcpy(value, launch->grid, sizeof launch->grid);
    case WORD_SHARED_WINDOW: value[1] = SHARED_WINDOW; return true;
    case WORD_LOCAL_WINDOW: value[1] = LOCAL_WINDOW; return true;
    case WORD_STACK_TOP: value[0] = (uint32_t)launch->local_bytes; return true;
    case WORD_DYNAMIC_SHARED: value[0] = (uint32_t)launch->dynamic_shared; return true;
    case WORD_ALL_SHARED: value[0] = (uint32_t)launch->shared_told; return launch->shared_told != NOT_STATED;
    case WORD_RESERVED_SIZE: value[0] = (uint32_t)chip->reserved_shared; return true;
    case WORD_RESERVED_START:
        value[0] = chip->reserves_start ? 0 : (uint32_t)(launch->shared_window - chip->reserved_shared);
        return chip->reserves_start || reads_reserved_shared(&f->code->program);
    case WORD_RESERVED_END: value[0] = RESERVED_PART_BYTES; return true;
    case WORD_SM_COUNT: value[0] = (uint32_t)f->loader->config->gpu.sms; return true;
    case WORD_OWN_BANK_SIZE: value[0] = f->bank.size; return true;
    case WORD_DESCRIPTOR: return memcpy(value, &launch->descriptor, sizeof launch->descriptor);
    case WORD_GRAPH: return true;
    case WORD_HAS_CLUSTERS:
    case WORD_CLUSTER_SIZE:
    case WORD_CLUSTER_RECIPROCAL:
    case WORD_CLUSTER_COUNT:
    case WORD_CLUSTER_BLOCKS: return tell_clusters(f, meaning, value);
    default: return false;
    }
}

// What a message says of a word that is not known.
static const char *doubt_about(const Filler *f, const DriverWords *words) {
    static const char ANY[] = "a word of the driver's, whose value wsim does not know";
    if (!words || !words->name)
        return ANY;
    return arena_printf(f->arena,
                        words->meaning == WORD_UNKNOWN
                            ? "%s, whose value wsim does not know"
                            : "%s, which the listing does not tell; give 'code' the cubin or the output of "
                              "cuobjdump -elf -sass",
                        words->name);
}

static bool put_words(Filler *f, const DriverWords *words) {
    uint32_t value[VALUE_WORDS] = {0};
    bool is_pointer = points_at_memory(words->meaning);
    bool is_known = is_pointer ? is_read(&f->code->program, words) : tell_value(f, words->meaning, value);
    if (is_pointer && is_known && !point_at_memory(f, words->meaning, value))
        return false;
    if (is_known)
        memcpy((uint8_t *)f->bank.bytes + words->offset, value, (size_t)words->bytes);
    const char *doubt = is_known ? NULL : doubt_about(f, words);
    for (int at = words->offset; at < words->offset + words->bytes; at += 4)
        f->bank.doubts[at / 4] = doubt;
    return true;
}

bool fill_launch_bank(Loader *loader, Arena *arena, const Code *code, const Launch *launch,
                      const uint8_t *parameters, int parameter_bytes, ConstantBank *banks) {
    int base = parameter_base(&code->program);
    int size = MAX((int)round_up(base + parameter_bytes, 4), code->program.constant_bytes);
    uint8_t *bytes = NEW(arena, uint8_t, size);
    memcpy(bytes + base, parameters, (size_t)parameter_bytes);
    Filler f = {loader,
                arena,
                launch,
                code,
                {.bytes = bytes,
                 .size = (uint32_t)size,
                 .doubted_bytes = (uint32_t)base,
                 .doubts = NEW(arena, const char *, divide_up(base, 4))}};
    for (int at = 0; at < base; at += 4)
        f.bank.doubts[at / 4] = doubt_about(&f, NULL);
    for (const DriverWords *words = words_of(&code->program); words->bytes; words++)
        if (!put_words(&f, words))
            return false;
    banks[0] = f.bank;
    return true;
}

bool point_at_user_bank(Loader *loader, const Launch *launch, const Code *code) {
    const ConstantBank *banks = launch_banks(launch, code);
    for (const DriverWords *words = words_of(&code->program); words->bytes; words++) {
        uint64_t address = ABSENT_VARIABLES;
        if (words->meaning != WORD_USER_BANK || banks[0].doubts[words->offset / 4])
            continue;
        if (banks[USER_BANK].size && !map_constants(loader, banks[USER_BANK], launch->origin, &address))
            return false;
        memcpy((uint8_t *)banks[0].bytes + words->offset, &address, sizeof address);
    }
    return true;
}

bool reads_reserved_shared(const Program *program) {
    for (const DriverWords *words = words_of(program); words->bytes; words++)
        if ((words->meaning == WORD_RESERVED_START || words->meaning == WORD_RESERVED_SIZE) &&
            is_read(program, words))
            return true;
    return false;
}
