// Fetching and filtering texels. The results go to their registers at once; the access that is left only
// takes time.
#include "isa/exec/memory/texture.h"
#include "base/half.h"

// A filter's weights have eight bits.
enum { CHANNELS = 4, CUBE_FACES = 6, WEIGHT_STEPS = 256, OUTSIDE = -1 };

typedef enum { SAMPLING_FETCH, SAMPLING_FILTER, SAMPLING_GATHER } Sampling;

typedef struct {
    FloatBits channel[CHANNELS];
} Texel;

// One lane's work.
typedef struct {
    Executor *x;
    const Texture *t;
    int axes;
    int64_t slice;                  // of a layer or a cube's face
    uint64_t first_read, last_read; // addresses, or 0
} Sampler;

// The two texels between which a coordinate lies, and the second one's weight.
typedef struct {
    int64_t at[2];
    float weight;
} Between;

static FloatBits channel_value(const Texture *t, const uint8_t *bytes) {
    uint32_t raw = 0;
    int bits = 8 * t->channel_bytes;
    memcpy(&raw, bytes, t->channel_bytes);
    int32_t whole =
        t->channel_kind == CHANNEL_SIGNED ? (int32_t)(raw << (32 - bits)) >> (32 - bits) : (int32_t)raw;
    if (t->channel_kind == CHANNEL_FLOAT)
        return bits == 16 ? (FloatBits){.f = half_to_float(raw, FORMAT_F16)} : (FloatBits){.u = raw};
    if (!t->normalises_values)
        return (FloatBits){.u = (uint32_t)whole};
    return (FloatBits){
        .f = fmaxf((float)whole / (float)low_bits(bits - (t->channel_kind == CHANNEL_SIGNED)), -1)};
}

static Texel read_texel(Sampler *s, int64_t column, int64_t row, int64_t slice) {
    const Texture *t = s->t;
    Texel texel = {0};
    if (column == OUTSIDE || row == OUTSIDE || slice == OUTSIDE) {
        memcpy(&texel, t->border, t->channels * sizeof(uint32_t));
        return texel;
    }
    s->last_read = row_address(t, row, slice) + (uint64_t)(column * texel_bytes(t));
    s->first_read = s->first_read ? s->first_read : s->last_read;
    const uint8_t *bytes = s->x->texel_at(s->x->memory, s->last_read);
    if (!bytes) {
        executor_fault(s->x, "its texture's memory is gone, or is smaller than the texture");
        s->x->failure = FAILURE_ADDRESS;
    }
    for (int channel = 0; bytes && channel < t->channels; channel++)
        texel.channel[channel] = channel_value(t, bytes + channel * t->channel_bytes);
    return texel;
}

static int64_t brought_inside(int64_t index, int64_t size, AddressMode mode) {
    int64_t round = (index % (2 * size) + 2 * size) % (2 * size);
    switch (mode) {
    case ADDRESS_WRAP: return round % size;
    case ADDRESS_MIRROR: return round < size ? round : 2 * size - 1 - round;
    case ADDRESS_BORDER: return index >= 0 && index < size ? index : OUTSIDE;
    default: return MAX(MIN(index, size - 1), 0);
    }
}

// A texel's centre is half a step past its number.
static Between locate(const Texture *t, int axis, float coordinate, bool interpolates) {
    double place =
        isnan(coordinate) ? 0 : (double)coordinate * (t->has_normalised_coordinates ? t->size[axis] : 1);
    place = fmax(fmin(place, INT32_MAX), INT32_MIN);
    if (interpolates)
        place = floor((place - 0.5) * WEIGHT_STEPS + 0.5) / WEIGHT_STEPS;
    Between between = {.weight = interpolates ? (float)(place - floor(place)) : 0};
    for (int i = 0; i < 2; i++)
        between.at[i] = brought_inside((int64_t)floor(place) + i, t->size[axis], t->address_modes[axis]);
    return between;
}

// Turns a direction into a face, and a place on that. The code has divided it by its largest part.
static void turn_to_face(Sampler *s, float place[3]) {
    float x = place[0], y = place[1], z = place[2];
    int axis = fabsf(z) >= fmaxf(fabsf(x), fabsf(y)) ? 2 : fabsf(y) >= fabsf(x);
    bool is_back = place[axis] < 0;
    float across = axis == 0 ? (is_back ? z : -z) : axis == 2 && is_back ? -x : x;
    float down = axis == 1 ? (is_back ? -z : z) : -y;
    float scale = s->t->has_normalised_coordinates ? 0.5F : 0.5F * (float)s->t->size[0];
    place[0] = (across + 1) * scale;
    place[1] = (down + 1) * scale;
    s->slice =
        MIN(s->slice, MAX((int64_t)s->t->size[2] / CUBE_FACES - 1, 0)) * CUBE_FACES + 2 * axis + is_back;
    s->slice = MIN(s->slice, (int64_t)s->t->size[2] - 1);
    s->axes = 2;
}

static Texel read_corner(Sampler *s, const Between between[3], int corner) {
    return read_texel(s, between[0].at[corner & 1], between[1].at[corner >> 1 & 1],
                      between[2].at[corner >> 2]);
}

static Texel filter(Sampler *s, const Between between[3]) {
    Texel sum = {0};
    for (int corner = 0; corner < 1 << s->axes; corner++) {
        float weight = 1;
        for (int axis = 0; axis < s->axes; axis++)
            weight *= corner >> axis & 1 ? between[axis].weight : 1 - between[axis].weight;
        Texel texel = weight > 0 ? read_corner(s, between, corner) : (Texel){0};
        for (int channel = 0; channel < CHANNELS; channel++)
            sum.channel[channel].f += weight * texel.channel[channel].f;
    }
    return sum;
}

// Anticlockwise, from the corner with the lesser x and the greater y.
static Texel gather(Sampler *s, const Between between[3]) {
    static const int CORNERS[] = {2, 3, 1, 0};
    Texel four;
    for (int i = 0; i < CHANNELS; i++)
        four.channel[i] =
            read_corner(s, between, CORNERS[i]).channel[s->x->in->operand[SAMPLE_CHANNEL].value];
    return four;
}

// Outside the texture, a fetch gives zeros.
static Texel fetch(Sampler *s, const FloatBits coordinates[3]) {
    int64_t at[3] = {0, 0, s->slice};
    for (int axis = 0; axis < s->axes; axis++) {
        at[axis] = coordinates[axis].u;
        if (at[axis] >= s->t->size[axis])
            return (Texel){0};
    }
    return read_texel(s, at[0], at[1], at[2]);
}

static Texel sample_at(Sampler *s, const FloatBits coordinates[3], Sampling sampling, bool is_cube) {
    float place[3] = {coordinates[0].f, coordinates[1].f, coordinates[2].f};
    if (is_cube)
        turn_to_face(s, place);
    Between between[3] = {[2].at[0] = s->slice};
    for (int axis = 0; axis < s->axes; axis++)
        between[axis] = locate(s->t, axis, place[axis], sampling == SAMPLING_GATHER || s->t->filters);
    return sampling == SAMPLING_GATHER ? gather(s, between)
           : s->t->filters             ? filter(s, between)
                                       : read_corner(s, between, 0);
}

static uint32_t argument_of(Executor *x, int lane, int index) {
    int first = x->in->operand[SAMPLE_FIRST_ARGUMENTS].width;
    return (index < first ? raw_row(x, SAMPLE_FIRST_ARGUMENTS, index)
                          : raw_row(x, SAMPLE_LAST_ARGUMENTS, index - first))
        ->u[lane];
}

static void put_results(Executor *x, int lane, const Texel *texel) {
    int count = 0;
    EACH_BIT(channel, x->in->operand[SAMPLE_MASK].value) {
        const Operand *run = &x->in->operand[count < 2 ? SAMPLE_FIRST_RESULTS : SAMPLE_LAST_RESULTS];
        if (run->kind == OPERAND_REGISTER)
            x->warp->r[run->index + count % 2].u[lane] = texel->channel[channel].u;
        count++;
    }
}

// Neighbouring lanes read nearly the same texels, so each lane's first or last stands for all of its own.
static Effect sample(Executor *x, Sampling sampling) {
    const Operand *operand = x->in->operand;
    unsigned shape = (unsigned)operand[SAMPLE_SHAPE].value;
    int axes = shape_axes(shape), layers = shape >= SHAPE_LAYERED;
    Access *access = begin_texture_access(x, ACCESS_LOAD, 1);
    EACH_BIT(lane, x->lanes) {
        bool is_bindless = operand[SAMPLE_HANDLE].kind == OPERAND_ABSENT;
        uint32_t handle =
            is_bindless ? argument_of(x, lane, layers + axes) : scalar_word(x, &operand[SAMPLE_HANDLE], 0);
        Sampler s = {.x = x, .t = texture_of(x, handle), .axes = axes};
        if (!s.t)
            return EFFECT_FAULT;
        FloatBits coordinates[3] = {0};
        for (int axis = 0; axis < axes; axis++)
            coordinates[axis].u = argument_of(x, lane, layers + axis);
        uint32_t layer = layers ? argument_of(x, lane, 0) : 0;
        s.slice = MIN(layer, s.t->size[2] - 1);
        Texel texel = sampling == SAMPLING_FETCH
                          ? fetch(&s, coordinates)
                          : sample_at(&s, coordinates, sampling, shape % SHAPE_LAYERED == SHAPE_CUBE);
        put_results(x, lane, &texel);
        access->address[lane] = lane % 2 ? s.last_read : s.first_read;
        access->lanes |= (LaneMask)(s.first_read != 0) << lane;
    }
    return access->lanes ? EFFECT_ACCESS : EFFECT_NONE;
}

HANDLER(tex) {
    return sample(x, SAMPLING_FILTER);
}

HANDLER(tld) {
    return sample(x, SAMPLING_FETCH);
}

HANDLER(tld4) {
    return sample(x, SAMPLING_GATHER);
}
