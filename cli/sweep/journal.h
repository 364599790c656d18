// The finished runs, in a folder beside the CSV. Each process adds to a file of its own there, so tasks on
// several machines need no lock, and nothing in the folder is ever overwritten.
#ifndef CLI_SWEEP_JOURNAL_H
#define CLI_SWEEP_JOURNAL_H

#include "cli/sweep/fingerprint.h"

#include <jansson.h>
#include <pthread.h>

// After the CSV's name, it makes the folder's.
#define JOURNAL_SUFFIX ".runs"

typedef struct {
    const char *folder; // NULL to keep the runs in memory alone
    Fingerprint program;
    pthread_mutex_t lock;
    json_t *records; // by fingerprint, each as its line of text
    FILE *file;
    int failure; // the errno of the first record that could not be kept
} Journal;

// Makes the folder, and reads what it holds.
bool journal_open(Arena *arena, Journal *journal, Error *error);
void journal_close(Journal *journal);

// Any thread may call these. The text lives as long as the journal.
const char *journal_find(Journal *journal, const Fingerprint *print);
// Takes over `record`. It reaches the disk if it `lasts`.
const char *journal_add(Journal *journal, const Fingerprint *print, json_t *record, bool lasts);

#endif
