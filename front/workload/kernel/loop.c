// The [loop] section. One whose rounds differ, or that leaves kernels out, is unrolled into plain launches.
#include "base/text/nearest.h"
#include "front/workload/reader.h"

#include <string.h>

static bool read_members(Reader *r, const IniEntry *entry) {
    TextList names = text_words(r->arena, entry->value, ", \t");
    int next = 0;
    Nearest nearest = {.word = names.count ? names.items[0] : ""};
    EACH(section, r->ini) {
        if (strcmp(section->kind, "kernel") != 0)
            continue;
        nearest_offer(&nearest, section->name);
        if (next < names.count && strcmp(section->name, names.items[next]) == 0)
            next++;
        else if (next)
            break;
        else
            r->loop.first++;
    }
    r->loop.end = r->loop.first + names.count;
    if (!next)
        return UNKNOWN_NAME(&nearest, "kernel", entry->origin, r->error);
    return next == names.count ||
           BAD_INPUT(
               r->error, entry->origin,
               "'%.200s' is not the kernel after '%.200s'; a loop takes neighbours, in the file's order",
               names.items[next], names.items[next - 1]);
}

bool read_loop(Reader *r, const IniSection *section) {
    static const char *const KEYS[] = {"repeat", "counter", "kernels", NULL};
    const IniEntry *counter = ini_entry(section, "counter"), *members = ini_entry(section, "kernels");
    if (!ini_check_keys(section, KEYS, r->error) ||
        !read_integer(r, section, "repeat", (Range){1, LAUNCH_LIMIT}, &r->workload->rounds))
        return false;
    if (!counter && !members)
        return true;
    r->loop =
        (Loop){.end = INT32_MAX, .rounds = r->workload->rounds, .counter = counter ? counter->value : NULL};
    r->workload->rounds = 1;
    return (!counter || check_variable_name(r, counter->value, counter->origin)) &&
           (!members || read_members(r, members));
}

static bool read_in_round(Reader *r, const IniSection *section, int round) {
    if (r->loop.counter)
        *APPEND(r->arena, r->variables) = (Variable){.name = r->loop.counter, .value = round};
    bool valid = read_kernel(r, section);
    if (!r->loop.counter)
        return valid;
    r->variables.count--;
    if (!valid && round)
        error_append(r->error, " (with %s = %d)", r->loop.counter, round);
    return valid;
}

bool read_first_round(Reader *r, const IniSection *section) {
    int place = r->workload->launches.count;
    return place >= r->loop.first && place < r->loop.end ? read_in_round(r, section, 0)
                                                         : read_kernel(r, section);
}

// The launch runs the first round's code, so that all rounds are tallied together, with constants of its own.
static bool add_later_round(Reader *r, const Launch *first, int round) {
    r->loop.repeated = first;
    if (!read_in_round(r, ini_section(&r->ini, "kernel", first->name), round))
        return false;
    Launch *launch = &r->workload->launches.items[r->workload->launches.count - 1];
    launch->later_banks = launch->code_of_warp[0]->banks;
    launch->warmup = 0;
    launch->sharing.arrival += launch->sharing.period * round * first->repeat;
    launch->codes = first->codes;
    memcpy(launch->code_of_warp, first->code_of_warp, sizeof launch->code_of_warp);
    return true;
}

bool unroll_loop(Reader *r) {
    const Loop *loop = &r->loop;
    Workload *workload = r->workload;
    if (loop->rounds < 2)
        return true;
    int count = workload->launches.count, end = MIN(loop->end, count);
    Launch *once =
        memcpy(NEW(r->arena, Launch, count), workload->launches.items, (size_t)count * sizeof *once);
    workload->launches.count = end;
    // Past the limit, the count of the launches refuses the workload.
    for (int round = 1; round < loop->rounds && workload->launches.count <= LAUNCH_LIMIT; round++)
        for (int i = loop->first; i < end; i++)
            if (!add_later_round(r, &once[i], round))
                return false;
    for (int i = end; i < count; i++)
        *APPEND(r->arena, workload->launches) = once[i];
    return true;
}
