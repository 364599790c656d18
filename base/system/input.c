#include "base/system/input.h"

#include "base/arena.h"

#include <pthread.h>
#include <search.h>
#include <string.h>
#include <sys/stat.h>

// A deleted file's number is given out again, and the time tells the two apart.
typedef struct {
    unsigned long long device, number, seconds, nanoseconds;
} FileIdentity;

static struct {
    bool is_kept;
    pthread_mutex_t lock;
    void *tree;
    Arena arena;
} inputs = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int compare_identities(const void *a, const void *b) {
    return memcmp(a, b, sizeof(FileIdentity));
}

// Returns whether the file was on the list already.
static bool look_up(const char *path, bool adds) {
    struct stat status;
    if (!inputs.is_kept || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    FileIdentity identity = {status.st_dev, status.st_ino, (unsigned long long)status.st_mtim.tv_sec,
                             (unsigned long long)status.st_mtim.tv_nsec};
    pthread_mutex_lock(&inputs.lock);
    bool is_known = tfind(&identity, &inputs.tree, compare_identities);
    if (!is_known && adds)
        tsearch(memcpy(NEW(&inputs.arena, FileIdentity, 1), &identity, sizeof identity), &inputs.tree,
                compare_identities);
    pthread_mutex_unlock(&inputs.lock);
    return is_known;
}

void inputs_keep_list(void) {
    inputs.is_kept = true;
}

void input_note(const char *path) {
    look_up(path, true);
}

FILE *input_open(const char *path) {
    input_note(path);
    return fopen(path, "rb");
}

bool is_input(const char *path) {
    return look_up(path, false);
}
