// Where a cluster goes. As on the H100, the groups of SMs take turns, and within one the SMs with most room
// come first.
#include "sim/chip/dispatcher.h"

#include <string.h>

ClusterGroups cluster_groups(Arena *arena, const Config *config) {
    int count = config->gpu.gpcs;
    for (int sm = 0; sm < config->gpu.sms; sm++)
        count = MAX(count, sm_cluster_group(config, sm) + 1);
    ClusterGroups groups = {NEW(arena, IntegerList, count), count, count};
    for (int sm = 0; sm < config->gpu.sms; sm++)
        *APPEND(arena, groups.items[sm_cluster_group(config, sm)]) = sm;
    return groups;
}

static bool choose_in(const IntegerList *group, const int *room, int size, uint16_t *sms) {
    int count = 0, most = 0;
    EACH(sm, *group)
        most = MAX(most, room[*sm]);
    for (int level = most; level > 0; level--)
        EACH(sm, *group)
            if (room[*sm] == level && count < size)
                sms[count++] = (uint16_t)*sm;
    return count == size;
}

// Of the groups that have room, one whose fullest chosen SM has most.
bool cluster_choose(Dispatcher *dispatcher, const Grid *grid) {
    int size = launch_cluster_blocks(grid->job->launch), groups = dispatcher->groups.count, best_room = 0;
    for (int turn = 1; turn <= groups; turn++) {
        int group = (grid->last_group + turn) % groups;
        uint16_t sms[CLUSTER_LIMIT] = {0};
        if (!choose_in(&dispatcher->groups.items[group], grid->room, size, sms) ||
            grid->room[sms[size - 1]] <= best_room)
            continue;
        best_room = grid->room[sms[size - 1]];
        dispatcher->chosen_group = group;
        memcpy(dispatcher->chosen_sms, sms, sizeof sms);
    }
    return best_room > 0;
}

// Clusters count along x first, and so do the blocks in one.
uint64_t cluster_block(const Launch *launch, uint64_t cluster, uint32_t rank) {
    uint64_t number = 0, stride = 1;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t side = launch->cluster[axis], across = launch->grid[axis] / side;
        number += (cluster % across * side + rank % side) * stride;
        cluster /= across;
        rank /= side;
        stride *= launch->grid[axis];
    }
    return number;
}
