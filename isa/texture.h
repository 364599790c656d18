// A texture or a surface, as its handle describes it to the instructions that use it.
#ifndef ISA_TEXTURE_H
#define ISA_TEXTURE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { CHANNEL_UNSIGNED, CHANNEL_SIGNED, CHANNEL_FLOAT } ChannelKind;
typedef enum { ADDRESS_WRAP, ADDRESS_CLAMP, ADDRESS_MIRROR, ADDRESS_BORDER } AddressMode;
#define ADDRESS_MODE_NAMES ((const char *const[]){"wrap", "clamp", "mirror", "border", NULL})

// Texels lie row by row. The layers, and a cube's six faces, are slices as a volume's are.
typedef struct {
    uint64_t address; // 0 for a handle that is not in use
    uint64_t pitch;
    uint32_t size[3]; // in texels; none is 0
    uint8_t channels, channel_bytes, channel_kind;
    uint8_t address_modes[3];
    bool filters, has_normalised_coordinates, normalises_values;
    uint32_t border[4];
} Texture;

// The shape in which an instruction addresses one.
typedef enum { SHAPE_1D, SHAPE_2D, SHAPE_3D, SHAPE_CUBE, SHAPE_LAYERED = 4 } TextureShape;

// Where the decoder puts the operands of TEX, TLD and TLD4. Their arguments are a layer, the coordinates,
// perhaps a handle, and a level of detail, in that order through two runs of registers. The results fill two
// such runs too.
enum {
    SAMPLE_SHAPE,
    SAMPLE_FIRST_RESULTS,
    SAMPLE_LAST_RESULTS,
    SAMPLE_FIRST_ARGUMENTS,
    SAMPLE_LAST_ARGUMENTS,
    SAMPLE_HANDLE,
    SAMPLE_MASK,
    SAMPLE_CHANNEL
};
// And those of SULD and SUST, whose layer comes after the coordinates.
enum { SURFACE_DATA, SURFACE_COORDINATES, SURFACE_HANDLE, SURFACE_SHAPE, SURFACE_BOUNDS };
typedef enum { BOUNDS_CLAMP, BOUNDS_IGNORE, BOUNDS_TRAP } SurfaceBounds;

static inline int shape_axes(unsigned shape) {
    return shape % SHAPE_LAYERED == SHAPE_CUBE ? 3 : (int)shape % SHAPE_LAYERED + 1;
}

// A handle is a place in it.
typedef struct {
    Texture *items;
    int count, capacity;
} TextureTable;

#endif
