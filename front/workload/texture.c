// A [texture] section: a buffer's elements as texels, row by row. Its handle also serves as a surface's.
#include "front/workload/reader.h"

#include <inttypes.h>
#include <string.h>

static const char *const FILTERS[] = {"point", "linear", NULL};

enum { HANDLE_LIMIT = 1 << 20 };

static bool read_channels(Reader *r, const IniSection *section, const Buffer *buffer, Texture *texture) {
    const ElementType *type = buffer->fill.type;
    const IniEntry *own = ini_entry(section, "type");
    if (own && !read_element_type(r, own->value, own->origin, &type))
        return false;
    if (type->bytes > 4 || type->kind == ELEMENT_BFLOAT)
        return BAD_INPUT(r->error, (own ? own : ini_entry(section, "buffer"))->origin,
                         "no texture has channels of %s", type->name);
    int channels = 1;
    if (!read_integer(r, section, "channels", (Range){1, 4}, &channels))
        return false;
    if (channels == 3)
        return BAD_INPUT(r->error, ini_entry(section, "channels")->origin, "a texel has 1, 2 or 4 channels");
    texture->channels = (uint8_t)channels;
    texture->channel_bytes = (uint8_t)type->bytes;
    texture->channel_kind = type->kind == ELEMENT_FLOAT    ? CHANNEL_FLOAT
                            : type->kind == ELEMENT_SIGNED ? CHANNEL_SIGNED
                                                           : CHANNEL_UNSIGNED;
    return true;
}

static bool read_size(Reader *r, const IniSection *section, const Buffer *buffer, Texture *texture) {
    const IniEntry *size;
    if (!ini_require(section, "size", &size, r->error))
        return false;
    TextList sides = text_split(r->arena, size->value, ",");
    if (sides.count < 1 || sides.count > 3)
        return BAD_INPUT(r->error, size->origin, "'size' is a width, and perhaps a height and a depth");
    for (int axis = 0; axis < 3; axis++) {
        int64_t side = 1;
        if (axis < sides.count && !read_wide(r, sides.items[axis], size, (Range){1, INT32_MAX}, &side))
            return false;
        texture->size[axis] = (uint32_t)side;
    }
    const IniEntry *offset_entry = ini_entry(section, "offset"), *pitch_entry = ini_entry(section, "pitch");
    int64_t texel = (int64_t)texture->channels * texture->channel_bytes, row = texture->size[0] * texel;
    int64_t offset = 0, pitch = row;
    if ((offset_entry &&
         !read_wide(r, offset_entry->value, offset_entry, (Range){0, BUFFER_SPACE}, &offset)) ||
        (pitch_entry && !read_wide(r, pitch_entry->value, pitch_entry, (Range){row, BUFFER_SPACE}, &pitch)))
        return false;
    const IniEntry *odd = offset % texel ? offset_entry : pitch % texel ? pitch_entry : NULL;
    if (odd)
        return BAD_INPUT(r->error, odd->origin, "this must be a multiple of a texel's %d bytes", (int)texel);
    texture->address = buffer->address + (uint64_t)offset;
    texture->pitch = (uint64_t)pitch;
    long double rows = (long double)texture->size[1] * texture->size[2];
    return (rows - 1) * pitch + row + offset <= buffer->bytes ||
           BAD_INPUT(r->error, size->origin, "'%s' has %" PRIu64 " elements, too few for this size",
                     buffer->name, buffer->fill.count);
}

// The last mode that is given holds for the later axes too.
static bool read_address_modes(Reader *r, const IniSection *section, Texture *texture) {
    const IniEntry *entry = ini_entry(section, "address");
    TextList modes = text_split(r->arena, entry ? entry->value : ADDRESS_MODE_NAMES[ADDRESS_CLAMP], ",");
    Origin origin = entry ? entry->origin : section->origin;
    if (modes.count < 1 || modes.count > 3)
        return BAD_INPUT(r->error, origin, "'address' is one mode, or one for each axis");
    for (int axis = 0, mode; axis < 3; axis++) {
        if (!ini_choose(modes.items[MIN(axis, modes.count - 1)], ADDRESS_MODE_NAMES, "address", origin, &mode,
                        r->error))
            return false;
        if ((mode == ADDRESS_WRAP || mode == ADDRESS_MIRROR) && !texture->has_normalised_coordinates)
            return BAD_INPUT(r->error, origin, "this needs normalized_coordinates = yes");
        texture->address_modes[axis] = (uint8_t)mode;
    }
    return true;
}

static bool read_border(Reader *r, const IniSection *section, Texture *texture) {
    const IniEntry *entry = ini_entry(section, "border");
    Parameters *words = &(Parameters){0};
    if (!read_arguments(r, entry, words))
        return false;
    if (words->size != words->places.count * (int)sizeof *texture->border ||
        words->size > (int)sizeof texture->border)
        return BAD_INPUT(r->error, entry->origin, "'border' is up to four values of 32 bits, as in f32:0.5");
    memcpy(texture->border, words->bytes, (size_t)words->size);
    return true;
}

// These are the rules of cudaCreateTextureObject.
static bool read_sampling(Reader *r, const IniSection *section, Texture *texture) {
    int filter = 0;
    if (!read_choice(r, section, "filter", FILTERS, &filter) ||
        !read_flag(r, section, "normalized_coordinates", &texture->has_normalised_coordinates) ||
        !read_flag(r, section, "normalized_values", &texture->normalises_values) ||
        !read_address_modes(r, section, texture) || !read_border(r, section, texture))
        return false;
    texture->filters = filter;
    bool is_float = texture->channel_kind == CHANNEL_FLOAT;
    if (texture->normalises_values && (is_float || texture->channel_bytes > 2))
        return BAD_INPUT(r->error, ini_entry(section, "normalized_values")->origin,
                         "only integers of 8 or 16 bits can be normalized");
    return !texture->filters || is_float || texture->normalises_values ||
           BAD_INPUT(r->error, ini_entry(section, "filter")->origin,
                     "a filter needs floats, or normalized_values = yes");
}

bool read_texture(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {"buffer",
                                       "size",
                                       "channels",
                                       "filter",
                                       "address",
                                       "normalized_coordinates",
                                       "normalized_values",
                                       "type",
                                       "offset",
                                       "pitch",
                                       "border",
                                       "handle",
                                       NULL};
    Workload *workload = r->workload;
    const IniEntry *named;
    if (!ini_check_keys(section, KEYS, r->error) || !ini_require(section, "buffer", &named, r->error))
        return false;
    if (store_spelt(&workload->store, section->name, section->origin, &(Error){0}))
        return BAD_INPUT(r->error, section->origin, "a buffer has this name already");
    const Buffer *buffer = store_spelt(&workload->store, named->value, named->origin, r->error);
    Texture texture = {0};
    if (!buffer || !read_channels(r, section, buffer, &texture) || !read_size(r, section, buffer, &texture) ||
        !read_sampling(r, section, &texture))
        return false;
    int handle = MAX(workload->textures.count, 1); // none is 0
    if (!read_integer(r, section, "handle", (Range){1, HANDLE_LIMIT}, &handle))
        return false;
    while (handle >= workload->textures.count) {
        *APPEND(r->arena, workload->textures) = (Texture){0};
        *APPEND(r->arena, r->texture_names) = NULL;
    }
    if (r->texture_names.items[handle])
        return BAD_INPUT(r->error, section->origin, "'%s' has handle %d already",
                         r->texture_names.items[handle], handle);
    workload->textures.items[handle] = texture;
    r->texture_names.items[handle] = section->name;
    return true;
}

// As with buffers, the letters' case counts only where two names differ by no more.
uint64_t texture_handle(const Reader *r, const char *name) {
    uint64_t handle = 0;
    for (int i = 0; i < r->texture_names.count; i++) {
        const char *own = r->texture_names.items[i];
        if (own && (strcmp(own, name) == 0 || (!handle && strcasecmp(own, name) == 0)))
            handle = (uint64_t)i;
    }
    return handle;
}
