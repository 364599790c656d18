// A decoded SASS instruction, and a program of them.
#ifndef ISA_INSTRUCTION_H
#define ISA_INSTRUCTION_H

#include "base/arena.h"
#include "base/bits.h"
#include "base/half.h"

enum {
    INSTRUCTION_BYTES = 16,
    OPERAND_LIMIT = 8,
    REGISTER_COUNT = 255, // RZ follows them
    UNIFORM_COUNT = 80,   // on the chips with the most; URZ follows them
    SCOREBOARD_COUNT = 6,
    CONVERGENCE_BARRIER_COUNT = 16,
    CONSTANT_BANK_COUNT = 18,
    RZ = REGISTER_COUNT,
    URZ = UNIFORM_COUNT,
    // P0 to P6, PT, UP0 to UP6 and UPT share one numbering.
    PT = 7,
    UP0 = 8,
    UPT = 15,
    PREDICATE_COUNT = 16,
};

// The execution units. FMA stands for whichever of the heavy and the lite half is free.
// From XU on, a unit has a queue and a variable latency, so its results need a scoreboard.
typedef enum {
    PIPE_NONE,
    PIPE_ALU,
    PIPE_FMA,
    PIPE_FMA_HEAVY,
    PIPE_FP64,
    PIPE_TENSOR,
    PIPE_UNIFORM,
    PIPE_BRANCH,
    PIPE_XU,
    PIPE_ADU,
    PIPE_LSU_SHARED,
    PIPE_LSU_GLOBAL,
    PIPE_COUNT
} Pipe;

typedef enum {
#define CLASS(name, key, pipe, members) CLASS_##name,
#include "isa/classes.def"
#undef CLASS
    CLASS_COUNT
} TimingClass;

typedef enum {
#define FLAG(word) FLAG_##word,
#include "isa/modifiers.def"
    FLAG_COUNT
} Flag;

typedef enum {
    MODE_NONE,
#define MODE(word) MODE_##word,
#include "isa/modifiers.def"
} Mode;

typedef enum {
    TYPE_NONE,
#define TYPE(name, word, bits, kind, element) TYPE_##name,
#include "isa/modifiers.def"
    TYPE_COUNT
} DataType;

typedef enum {
#define SPECIAL(name, text) SR_##name,
#include "isa/special.def"
#undef SPECIAL
    SR_COUNT
} SpecialRegister;

enum { OUTCOME_LESS = 1, OUTCOME_EQUAL = 2, OUTCOME_GREATER = 4, OUTCOME_UNORDERED = 8 };

typedef struct {
    uint64_t flags;
    uint8_t mode;          // Mode
    uint8_t compare;       // OUTCOME_ bits
    uint8_t rounding;      // Rounding
    uint8_t int_type[3];   // DataType, in the order written
    uint8_t float_type[3]; // likewise
    uint8_t scale_type;    // of a block-scaled product
    uint8_t size;          // bytes of the first type; 4 without one
    uint16_t extent;       // a WGMMA's columns, a tensor's axes, or the repeats of an LDTM's or STTM's shape
} Modifiers;

typedef enum {
    OPERAND_ABSENT,
    OPERAND_REGISTER,
    OPERAND_UNIFORM,
    OPERAND_IMMEDIATE, // RZ and URZ too: as a destination it takes nothing
    OPERAND_CONSTANT,  // c[bank][index + uniform + value]
    OPERAND_ADDRESS,   // [index * scale + uniform + value]
    OPERAND_PREDICATE,
    OPERAND_ALL_PREDICATES, // index is 0 or UP0
    OPERAND_SPECIAL,
    OPERAND_BARRIER,
    OPERAND_SCOREBOARDS,    // value is a mask
    OPERAND_TARGET,         // value is an instruction's index
    OPERAND_DESCRIPTORS,    // uniform registers from `index` on; value has the options below
    OPERAND_TENSOR_ADDRESS, // tmem[uniform register `index` + value]
    OPERAND_GROUP,          // gsb0, which counts a warp's groups of WGMMAs
    OPERAND_RETURN_ADDRESS, // index is 0 for its low word, or 1
} OperandKind;

// Those of B are one bit higher.
enum { NEGATES_A = 1, TRANSPOSES_A = 4 };

enum {
    OPERAND_NEGATE = 1,
    OPERAND_ABSOLUTE = 2,
    OPERAND_INVERT = 4, // ~R or !P
    OPERAND_REUSE = 8,
    OPERAND_WRITTEN = 16,
    OPERAND_WIDE_UNIFORM = 32, // an address's uniform part is a pair
    OPERAND_FLIPS_HIGH = 64,   // of a pair of floats, the high one has the opposite sign
};

// The part of a register that is meant.
typedef enum {
    PART_WHOLE,
    PART_H0_H0,
    PART_H1_H1,
    PART_F32, // a float that stands for both halves
    PART_H0_NH1,
    PART_H0,
    PART_H1,
    PART_B0,
    PART_B1,
    PART_B2,
    PART_B3,
    PART_SIGN,
    PART_PAIR,    // of floats
    PART_SWAPPED, // likewise
} Part;

typedef struct {
    uint8_t kind; // OperandKind
    uint8_t index;
    uint8_t width; // registers from `index` on
    uint8_t flags;
    uint8_t part; // Part
    uint8_t uniform, scale;
    union {
        uint8_t bank;       // of a constant
        uint8_t descriptor; // of an address: the second uniform register of its cache descriptor, or 0
    };
    uint64_t value;
} Operand;

enum { NO_SCOREBOARD = 7 };

// The assembler's schedule for one instruction.
typedef struct {
    uint16_t stall; // the least cycles to this warp's next issue; an assigned one may pass the chip's 15
    uint8_t wait;   // a mask of scoreboards that must be at zero before issue
    uint8_t read;   // the scoreboard held until the sources are read
    uint8_t write;  // the scoreboard held until the result is written
    bool yield;
    bool given; // by the input, and not by control_assign
} Control;

// What an instruction asks of the pipeline beyond its own class's timing.
typedef enum {
    EFFECT_NONE,
    EFFECT_JUMP,       // the same lanes go on elsewhere
    EFFECT_SPLIT,      // some lanes go on, and the others wait their turn
    EFFECT_SWITCH,     // other lanes go on
    EFFECT_CONVERGE,   // lanes that were apart go on together
    EFFECT_ACCESS,     // Executor.access is to be performed
    EFFECT_FENCE,      // waits for the warp's earlier accesses
    EFFECT_INVALIDATE, // empties L1
    EFFECT_BARRIER,    // the warp arrives at WarpState.arrival
    EFFECT_SLEEP,      // for Executor.sleep_ns
    EFFECT_CALL,       // of Executor.callee, which is the driver's; the lanes then go on
    EFFECT_EXIT,       // the last lane has gone
    EFFECT_FAULT,      // Executor.fault says what went wrong
    // The rest are for the asynchronous units. These five pass through the MIO queue.
    EFFECT_MBARRIER,     // Executor.access is to be performed on an mbarrier
    EFFECT_ARRIVE_LATER, // the same, once the warp's earlier loads have ended
    EFFECT_SEND,         // Executor.access goes to another block, and tells an mbarrier there
    EFFECT_BULK,         // Executor.bulk goes to TMA
    EFFECT_CLUSTER_ARRIVE,
    EFFECT_CLUSTER_WAIT,
    EFFECT_WGMMA, // Executor.wgmma
    EFFECT_WARPGROUP_ARRIVE,
    EFFECT_WARPGROUP_WAIT,
    EFFECT_TENSOR_ORDER, // Executor.tensor_order
    EFFECT_SET_REGISTERS,
    EFFECT_RELEASE_DEPENDENTS, // the next launch in the stream may begin, as far as this block is concerned
    EFFECT_AWAIT_PREREQUISITE, // waits until the launch before this one has ended
} Effect;

typedef struct Executor Executor;
typedef Effect Handler(Executor *x);

typedef struct {
    const char *name, *operands, *modifiers;
    TimingClass timing;
} Opcode;

typedef struct {
    Handler *handler;
    Modifiers modifiers;
    Operand guard;
    Operand operand[OPERAND_LIMIT];
    Control control;
    TimingClass timing;
    bool is_opaque; // not understood, and so taken for a NOP; such code is shown, and never run
    Origin origin;
    Origin source; // the line that it was compiled from, if the listing tells
    const Opcode *opcode;
    const char *text;
} Instruction;

enum { NOT_STATED = -1 };

// The driver's words lie among so many at the start of constant bank 0.
enum { FIRST_WORD_LIMIT = 256 };

// One kernel or role. Instruction i lies at byte 16 i.
typedef struct {
    const char *name;
    LIST(Instruction) code;
    int architecture;                                 // 90 for sm_90, or NOT_STATED
    bool is_specific;                                 // to that architecture alone, as sm_90a is
    int registers_used;                               // one past the highest that the code names
    int uniforms_used;                                // likewise
    uint64_t first_words_read[FIRST_WORD_LIMIT / 64]; // a bit for each
    // The rest is what the input states, or NOT_STATED.
    int registers_declared;
    int shared_bytes;
    int parameter_base, constant_bytes; // where in bank 0 the parameters begin, and end
    int local_bytes;                    // for each thread, stack included
    int barriers;
} Program;

static inline Program unstated_program(const char *name) {
    return (Program){.name = name,
                     .architecture = NOT_STATED,
                     .registers_declared = NOT_STATED,
                     .shared_bytes = NOT_STATED,
                     .parameter_base = NOT_STATED,
                     .constant_bytes = NOT_STATED,
                     .local_bytes = NOT_STATED,
                     .barriers = NOT_STATED};
}

static inline bool has_flag(const Instruction *in, Flag flag) {
    return in->modifiers.flags >> flag & 1;
}

// Whether the operand is, or is addressed by, `width` vector registers from `index` on.
static inline bool names_register(const Operand *operand) {
    bool addressed = operand->kind == OPERAND_ADDRESS || operand->kind == OPERAND_CONSTANT;
    return operand->kind == OPERAND_REGISTER || (addressed && operand->index != RZ);
}

// Of a constant: whether a register has a part in its address.
static inline bool is_indexed_constant(const Operand *constant) {
    return constant->index != RZ || constant->uniform != URZ;
}

static inline Pipe class_pipe(TimingClass timing) {
    static const Pipe pipes[] = {
#define CLASS(name, key, pipe, members) PIPE_##pipe,
#include "isa/classes.def"
#undef CLASS
    };
    return pipes[timing];
}

// Of a warp's own matrix instructions, but for FP64.
static inline bool is_mma_class(TimingClass timing) {
    return timing == CLASS_MMA_SHORT || timing == CLASS_MMA || timing == CLASS_MMA_SPARSE;
}

// Of the instructions for textures and surfaces.
static inline bool is_texture_class(TimingClass timing) {
    return timing == CLASS_TEXTURE || timing == CLASS_FILTER;
}

static inline bool has_variable_latency(TimingClass timing) {
    return class_pipe(timing) >= PIPE_XU;
}

typedef enum { KIND_UNSIGNED, KIND_SIGNED, KIND_FLOAT } TypeKind;

// TYPE_NONE is a signed 32-bit integer, or a 32-bit float.
static inline int type_bits(DataType type) {
    static const uint16_t sizes[] = {
        32,
#define TYPE(name, word, bits, kind, element) bits,
#include "isa/modifiers.def"
    };
    return sizes[type];
}

static inline int type_bytes(DataType type) {
    return (type_bits(type) + 7) / 8;
}

static inline DataType type_element(DataType type) {
    static const DataType elements[] = {
        TYPE_NONE,
#define TYPE(name, word, bits, kind, element) TYPE_##element,
#include "isa/modifiers.def"
    };
    return elements[type];
}

static inline TypeKind type_kind(DataType type) {
    static const TypeKind kinds[] = {
        KIND_SIGNED,
#define TYPE(name, word, bits, kind, element) KIND_##kind,
#include "isa/modifiers.def"
    };
    return kinds[type];
}

#endif
