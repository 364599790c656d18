#include "cli/sweep/journal.h"

#include "base/host/output.h"
#include "base/host/path.h"
#include "base/text/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define RUNS_SUFFIX ".jsonl"

// A line that was cut short is no JSON, and its run is made again.
static void read_runs(Journal *journal, const char *path) {
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t capacity = 0;
    while (file && getline(&line, &capacity, file) > 0) {
        json_t *record = json_loads(line, 0, NULL);
        const char *print = json_text_at(record, "fingerprint");
        if (print)
            json_object_set_new(journal->records, print, json_string(line));
        json_decref(record);
    }
    free(line);
    if (file)
        fclose(file);
}

bool journal_open(Arena *arena, Journal *journal, Error *error) {
    journal->records = json_object();
    journal->program = fingerprint_file("/proc/self/exe");
    pthread_mutex_init(&journal->lock, NULL);
    if (!journal->folder)
        return true;
    TextList paths = {0};
    if ((mkdir(journal->folder, ACCESSPERMS) != 0 && errno != EEXIST) ||
        !folder_list(arena, journal->folder, &paths))
        return BAD_INPUT(error, (Origin){journal->folder, 0}, "cannot keep the finished runs here: %s",
                         strerror(errno));
    EACH(path, paths)
        if (text_ends_with(*path, RUNS_SUFFIX))
            read_runs(journal, *path);
    return true;
}

void journal_close(Journal *journal) {
    if (journal->file)
        fclose(journal->file);
    json_decref(journal->records);
}

const char *journal_find(Journal *journal, const Fingerprint *print) {
    pthread_mutex_lock(&journal->lock);
    const char *line = json_text_at(journal->records, print->text);
    pthread_mutex_unlock(&journal->lock);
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

static void write_line(Journal *journal, const char *line) {
    if (!journal->file)
        journal->file = create_own_file(journal->folder);
    if (!journal->file || fprintf(journal->file, "%s\n", line) < 0 || fflush(journal->file) != 0)
        journal->failure = errno;
}

const char *journal_add(Journal *journal, const Fingerprint *print, json_t *record, bool lasts) {
    json_object_set_new(record, "fingerprint", json_string(print->text));
    char *line = json_dumps(record, JSON_COMPACT);
    json_decref(record);
    pthread_mutex_lock(&journal->lock);
    // Two threads may have made the same run, and the first one's text is in use.
    if (!json_object_get(journal->records, print->text)) {
        json_object_set_new(journal->records, print->text, json_string(line));
        if (lasts && journal->folder && !journal->failure)
            write_line(journal, line);
    }
    pthread_mutex_unlock(&journal->lock);
    free(line);
    return journal_find(journal, print);
}
