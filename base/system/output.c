#include "base/system/output.h"

#include "base/system/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void output_report(const char *path, Error *error) {
    error_set(error, STATUS_BAD_INPUT, (Origin){path, 0}, "cannot write: %s", strerror(errno));
}

static bool refuse(Output *output, Error *error) {
    output_report(output->path, error);
    output_abandon(output);
    return false;
}

bool output_open(Output *output, const char *path, Error *error) {
    *output = (Output){.path = path, .stream = stdout};
    if (strcmp(path, "-") == 0)
        return true;
    if (is_input(path)) {
        output->stream = NULL;
        return BAD_INPUT(error, (Origin){path, 0},
                         "this is an input of the command, and no output replaces one; choose another name");
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    output->stream = NULL;
    if (exists && !S_ISREG(status.st_mode)) {
        output->stream = fopen(path, "wb");
    } else if (!exists || access(path, W_OK) == 0) {
        output->target = exists ? realpath(path, NULL) : strdup(path);
        char *draft;
        if (output->target && asprintf(&draft, "%s.%d.part", output->target, (int)getpid()) >= 0)
            output->stream = fopen(output->draft = draft, "wbx");
        if (output->stream && exists)
            fchmod(fileno(output->stream), status.st_mode);
    }
    return output->stream || refuse(output, error);
}

// A pipe stays open, or its reader would see an end.
bool output_check(Output *output, const char *path, Error *error) {
    if (!output_open(output, path, error))
        return false;
    if (output->draft)
        output_abandon(output);
    return true;
}

bool output_resume(Output *output, Error *error) {
    return output->stream || output_open(output, output->path, error);
}

bool output_close(Output *output, Error *error) {
    FILE *stream = output->stream;
    if (fflush(stream) != 0 || ferror(stream))
        return refuse(output, error);
    // A network's file system may report a full disk only when a descriptor is closed.
    if (output->draft && (close(dup(fileno(stream))) != 0 || rename(output->draft, output->target) != 0))
        return refuse(output, error);
    output_abandon(output);
    return true;
}

bool output_bytes(const char *path, const void *bytes, size_t size, Error *error) {
    Output output;
    if (!output_open(&output, path, error))
        return false;
    fwrite(bytes, 1, size, output.stream);
    return output_close(&output, error);
}

bool output_text(const char *path, const char *text, Error *error) {
    return output_bytes(path, text, strlen(text), error);
}

void output_abandon(Output *output) {
    if (output->stream && output->stream != stdout) {
        fclose(output->stream);
        if (output->draft)
            unlink(output->draft);
    }
    free(output->draft);
    free(output->target);
    *output = (Output){.path = output->path};
}
