// The handles of textures and surfaces.
#include "driver/live/state.h"

// No handle is 0.
uint32_t texture_add(Context *context, const Texture *texture) {
    Driver *driver = context->driver;
    int handle = 1;
    while (handle < driver->textures.count && driver->texture_owners.items[handle])
        handle++;
    while (handle >= driver->textures.count) {
        *APPEND(driver->arena, driver->textures) = (Texture){0};
        *APPEND(driver->arena, driver->texture_owners) = NULL;
    }
    driver->textures.items[handle] = *texture;
    driver->texture_owners.items[handle] = context;
    return (uint32_t)handle;
}

DriverStatus texture_remove(Context *context, uint32_t handle) {
    Driver *driver = context->driver;
    if (handle >= (uint32_t)driver->textures.count || driver->texture_owners.items[handle] != context)
        return DRIVER_INVALID_VALUE;
    driver->textures.items[handle] = (Texture){0};
    driver->texture_owners.items[handle] = NULL;
    return DRIVER_OK;
}

void textures_remove_all(Context *context) {
    for (int handle = 0; handle < context->driver->textures.count; handle++)
        texture_remove(context, (uint32_t)handle);
}
