// The H100's own placement, as far as validate/placement/ shows it. The dispatcher goes round a fixed order,
// in which a few SMs come three times. It passes over an SM that holds its share of the grid.
#include "sched/block/placement.h"

static bool lacks_share(const PlacementView *view, int sm) {
    uint64_t sms = (uint64_t)view->sms;
    return (uint64_t)view->held[sm] <
           view->blocks / sms + ((uint64_t)view->precedence[sm] < view->blocks % sms);
}

// The state is the place in the order at which the search goes on. Other launches may leave no room for the
// shares.
static int choose(const PlacementView *view, const void *state) {
    int other = NO_SM;
    for (int i = 0, at = *(const int *)state; i < view->order_length;
         i++, at = at + 1 == view->order_length ? 0 : at + 1) {
        int sm = view->order[at];
        if (view->room[sm] && lacks_share(view, sm))
            return sm;
        other = other == NO_SM && view->room[sm] ? sm : other;
    }
    return other;
}

static void sent(const PlacementView *view, void *state) {
    int *place = state, at = *place;
    while (view->order[at % view->order_length] != view->last)
        at++;
    *place = (at + 1) % view->order_length;
}

const BlockPolicy PLACEMENT_h100 = {
    .name = "h100", .state_size = sizeof(int), .choose = choose, .sent = sent};
