// A [texture] section: a buffer's elements as texels, row by row. Its handle also serves as a surface's.
#include "front/workload/reader.h"

#include <inttypes.h>
#include <string.h>

// In the order of AddressMode.
static const char *const ADDRESS_MODES[] = {"wrap", "clamp", "mirror", "border", NULL};
static const char *const FILTERS[] = {"point", "linear", NULL};

static bool read_channels(Reader *r, const IniSection *section, const Buffer *buffer, Texture *texture) {
    const ElementType *type = buffer->fill.type;
    if (type->bytes > 4 || type->kind == ELEMENT_BFLOAT)
        return BAD_INPUT(r->error, ini_entry(section, "buffer")->origin, "no texture has channels of %s",
                         type->name);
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
    uint64_t room = buffer->fill.count / texture->channels;
    for (int axis = 0; axis < 3; axis++) {
        int64_t side = 1;
        if (axis < sides.count && !read_wide(r, sides.items[axis], size, (Range){1, INT32_MAX}, &side))
            return false;
        texture->size[axis] = (uint32_t)side;
        room /= (uint64_t)side;
    }
    texture->pitch = (uint64_t)texture->size[0] * texture->channels * texture->channel_bytes;
    return room || BAD_INPUT(r->error, size->origin, "'%s' has %" PRIu64 " elements, too few for this size",
                             buffer->name, buffer->fill.count);
}

// These are the rules of cudaCreateTextureObject.
static bool read_sampling(Reader *r, const IniSection *section, Texture *texture) {
    int mode = ADDRESS_CLAMP, filter = 0;
    if (!read_choice(r, section, "address", ADDRESS_MODES, &mode) ||
        !read_choice(r, section, "filter", FILTERS, &filter) ||
        !read_flag(r, section, "normalized_coordinates", &texture->has_normalised_coordinates) ||
        !read_flag(r, section, "normalized_values", &texture->normalises_values))
        return false;
    memset(texture->address_modes, mode, sizeof texture->address_modes);
    texture->filters = filter;
    bool is_float = texture->channel_kind == CHANNEL_FLOAT;
    if ((mode == ADDRESS_WRAP || mode == ADDRESS_MIRROR) && !texture->has_normalised_coordinates)
        return BAD_INPUT(r->error, ini_entry(section, "address")->origin,
                         "this needs normalized_coordinates = yes");
    if (texture->normalises_values && (is_float || texture->channel_bytes > 2))
        return BAD_INPUT(r->error, ini_entry(section, "normalized_values")->origin,
                         "only integers of 8 or 16 bits can be normalized");
    return !texture->filters || is_float || texture->normalises_values ||
           BAD_INPUT(r->error, ini_entry(section, "filter")->origin,
                     "a filter needs floats, or normalized_values = yes");
}

bool read_texture(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {
        "buffer", "size", "channels", "filter", "address", "normalized_coordinates", "normalized_values",
        NULL};
    Workload *workload = r->workload;
    const IniEntry *named;
    if (!ini_check_keys(section, KEYS, r->error) || !ini_require(section, "buffer", &named, r->error))
        return false;
    if (store_spelt(&workload->store, section->name, section->origin, &(Error){0}))
        return BAD_INPUT(r->error, section->origin, "a buffer has this name already");
    const Buffer *buffer = store_spelt(&workload->store, named->value, named->origin, r->error);
    Texture texture = {.address = buffer ? buffer->address : 0};
    if (!buffer || !read_channels(r, section, buffer, &texture) || !read_size(r, section, buffer, &texture) ||
        !read_sampling(r, section, &texture))
        return false;
    if (!workload->textures.count) // no handle is 0
        *APPEND(r->arena, workload->textures) = (Texture){0};
    *APPEND(r->arena, workload->textures) = texture;
    *APPEND(r->arena, r->texture_names) = section->name;
    return true;
}

// As with buffers, the letters' case counts only where two names differ by no more.
uint64_t texture_handle(const Reader *r, const char *name) {
    uint64_t handle = 0;
    for (int i = 0; i < r->texture_names.count; i++) {
        const char *own = r->texture_names.items[i];
        if (strcmp(own, name) == 0 || (!handle && strcasecmp(own, name) == 0))
            handle = (uint64_t)i + 1;
    }
    return handle;
}
