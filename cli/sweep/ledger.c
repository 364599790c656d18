#include "cli/sweep/ledger.h"

#include "base/system/output.h"
#include "base/system/path.h"
#include "base/text/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUNS_SUFFIX ".jsonl"

// A line that was cut short is no JSON, and its run is made again.
static void read_runs(Ledger *ledger, const char *path) {
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t capacity = 0;
    while (file && getline(&line, &capacity, file) > 0) {
        json_t *record = json_loads(line, 0, NULL);
        const char *print = json_text_at(record, "fingerprint");
        if (print)
            json_object_set_new(ledger->records, print, json_string(line));
        json_decref(record);
    }
    free(line);
    if (file)
        fclose(file);
}

bool ledger_open(Arena *arena, Ledger *ledger, Error *error) {
    ledger->records = json_object();
    ledger->program = fingerprint_file("/proc/self/exe");
    pthread_mutex_init(&ledger->lock, NULL);
    if (!ledger->folder)
        return true;
    TextList paths = {0};
    if ((mkdir(ledger->folder, ACCESSPERMS) != 0 && errno != EEXIST) ||
        !folder_list(arena, ledger->folder, &paths))
        return BAD_INPUT(error, (Origin){ledger->folder, 0}, "cannot keep the finished runs here: %s",
                         strerror(errno));
    EACH(path, paths)
        if (text_ends_with(*path, RUNS_SUFFIX))
            read_runs(ledger, *path);
    return true;
}

void ledger_close(Ledger *ledger) {
    if (ledger->file)
        fclose(ledger->file);
    json_decref(ledger->records);
}

const char *ledger_find(Ledger *ledger, const Fingerprint *print) {
    pthread_mutex_lock(&ledger->lock);
    const char *line = json_text_at(ledger->records, print->text);
    pthread_mutex_unlock(&ledger->lock);
    return line;
}

// Process numbers repeat from machine to machine, and mkstemp would hide the file from the user's group.
static FILE *create_own_file(const char *folder) {
    Arena arena = {0};
    unsigned long long name;
    FILE *file = getrandom(&name, sizeof name, 0) > 0
                     ? fopen(arena_printf(&arena, "%s/%016llx" RUNS_SUFFIX, folder, name), "wxe")
                     : NULL;
    arena_free(&arena);
    return file;
}

static void write_line(Ledger *ledger, const char *line) {
    if (!ledger->file)
        ledger->file = create_own_file(ledger->folder);
    if (!ledger->file || fprintf(ledger->file, "%s\n", line) < 0 || fflush(ledger->file) != 0)
        ledger->failure = errno;
}

const char *ledger_add(Ledger *ledger, const Fingerprint *print, json_t *record, bool lasts) {
    json_object_set_new(record, "fingerprint", json_string(print->text));
    char *line = json_dumps(record, JSON_COMPACT);
    json_decref(record);
    pthread_mutex_lock(&ledger->lock);
    // Two threads may have made the same run, and the first one's text is in use.
    if (!json_object_get(ledger->records, print->text)) {
        json_object_set_new(ledger->records, print->text, json_string(line));
        if (lasts && ledger->folder && !ledger->failure)
            write_line(ledger, line);
    }
    pthread_mutex_unlock(&ledger->lock);
    free(line);
    return ledger_find(ledger, print);
}
