#include "report/gallery.h"

#include "base/system/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool gallery_add(Gallery *gallery, const char *name, const Plot *plot, Error *error) {
    Arena *arena = gallery->arena;
    Origin origin = {gallery->folder, 0};
    if (mkdir(gallery->folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return BAD_INPUT(error, origin, "cannot make this folder: %s", strerror(errno));
    char *file = arena_printf(arena, "%s.%s", name, gallery->format);
    for (char *slash = file; (slash = strchr(slash, '/'));)
        *slash = '-';
    const char *path = arena_printf(arena, "%s/%s", gallery->folder, file);
    Output output;
    if (!output_open(&output, path, error))
        return false;
    bool drawn =
        plot_draw(plot, gallery->format, output.stream, origin, error) && output_close(&output, error);
    output_abandon(&output);
    if (drawn)
        *APPEND(arena, gallery->paths) = path;
    return drawn;
}
