// A round ends when its tasks have, not when every member has shown up. So a member that the system does not
// run holds up nobody, unless it is in the middle of a task.
#include "base/system/team.h"

#include "base/system/cache.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <unistd.h>

// Rounds follow one another within microseconds, and waking a sleeper takes tens of them.
enum { LOOKS_BEFORE_YIELDING = 1000, LOOKS_BEFORE_SLEEP = 3000, NAP_MICROSECONDS = 200 };

typedef struct {
    _Alignas(CPU_LINE_BYTES) _Atomic uint64_t stretch; // the next index, and in the high half the end
    Team *team;
    pthread_t thread;
} Member;

struct Team {
    int size, started;
    bool has_started;
    Member *members;
    TeamTask *task;
    void *context;
    _Alignas(CPU_LINE_BYTES) atomic_uint round;
    atomic_bool is_leaving;
    _Alignas(CPU_LINE_BYTES) atomic_int unfinished;
    atomic_int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t next_round;
};

// The owner takes from the front and helpers from the back, so that they tend to take the same ones each
// round.
static bool take(Member *member, bool is_own, int *index) {
    uint64_t stretch = member->stretch;
    while ((uint32_t)stretch < stretch >> 32)
        if (atomic_compare_exchange_weak(&member->stretch, &stretch,
                                         is_own ? stretch + 1 : stretch - ((uint64_t)1 << 32))) {
            *index = is_own ? (int)(uint32_t)stretch : (int)(stretch >> 32) - 1;
            return true;
        }
    return false;
}

// Only an index that has been taken keeps the round, and so its task, in place.
static void work(Team *team, int member) {
    int done = 0;
    for (int other = 0, index; other < team->size; other++)
        for (; take(&team->members[(member + other) % team->size], !other, &index); done++)
            team->task(team->context, index, member);
    if (done)
        team->unfinished -= done;
}

// At first it only spins, and then it lets other threads have the core.
static void linger(int looks) {
    if (looks >= LOOKS_BEFORE_YIELDING)
        sched_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static unsigned await_round(Team *team, unsigned seen) {
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEP && team->round == seen; looks++)
        linger(looks);
    if (team->round == seen) {
        pthread_mutex_lock(&team->lock);
        team->sleepers++;
        while (team->round == seen)
            pthread_cond_wait(&team->next_round, &team->lock);
        team->sleepers--;
        pthread_mutex_unlock(&team->lock);
    }
    return team->round;
}

static void *serve(void *own) {
    Member *member = own;
    Team *team = member->team;
    for (unsigned seen = await_round(team, 0); !team->is_leaving; seen = await_round(team, seen))
        work(team, (int)(member - team->members));
    return NULL;
}

static void announce_round(Team *team) {
    team->round++;
    if (!team->sleepers)
        return;
    pthread_mutex_lock(&team->lock);
    pthread_cond_broadcast(&team->next_round);
    pthread_mutex_unlock(&team->lock);
}

Team *team_create(Arena *arena, int size) {
    Team *team = NEW(arena, Team, 1);
    team->size = size;
    team->members = NEW(arena, Member, size);
    for (int i = 0; i < size; i++)
        team->members[i].team = team;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->next_round, NULL);
    return team;
}

// A thread that cannot start costs only time.
static void start(Team *team) {
    team->has_started = true;
    for (Member *next = team->members + 1;
         next < team->members + team->size && pthread_create(&next->thread, NULL, serve, next) == 0; next++)
        team->started++;
}

void team_destroy(Team *team) {
    team->is_leaving = true;
    announce_round(team);
    for (int i = 1; i <= team->started; i++)
        pthread_join(team->members[i].thread, NULL);
    pthread_mutex_destroy(&team->lock);
    pthread_cond_destroy(&team->next_round);
}

int team_size(const Team *team) {
    return team->size;
}

void team_run(Team *team, int count, TeamTask *task, void *context) {
    if (team->size == 1 || count < 2) {
        for (int index = 0; index < count; index++)
            task(context, index, 0);
        return;
    }
    if (!team->has_started)
        start(team);
    team->task = task;
    team->context = context;
    team->unfinished = count;
    uint64_t size = (uint64_t)team->size;
    for (uint64_t i = 0; i < size; i++)
        team->members[i].stretch = (i + 1) * (uint64_t)count / size << 32 | i * (uint64_t)count / size;
    announce_round(team);
    work(team, 0);
    for (int looks = 0; team->unfinished && looks < LOOKS_BEFORE_SLEEP; looks++)
        linger(looks);
    while (team->unfinished)
        usleep(NAP_MICROSECONDS);
}
