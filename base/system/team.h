// Threads that share rounds of work, however short.
#ifndef BASE_SYSTEM_TEAM_H
#define BASE_SYSTEM_TEAM_H

#include "base/arena.h"

typedef struct Team Team;

// `member` is below the team's size, and no two tasks with the same one run at once.
typedef void TeamTask(void *context, int index, int member);

// The caller is member 0. The others start with the first round that has work for them.
Team *team_create(Arena *arena, int size);
void team_destroy(Team *team);
int team_size(const Team *team);

// Returns when the task has run for every index below `count`. Each member begins with its own stretch of the
// indices, which thus stays in its cache from round to round, and then helps the others.
void team_run(Team *team, int count, TeamTask *task, void *context);

#endif
