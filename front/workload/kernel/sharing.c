// A kernel's stream, context, priority and times.
#include "base/text/text.h"
#include "front/workload/reader.h"

#include <string.h>

enum { STREAM_LIMIT = 256, CONTEXT_LIMIT = 16, PRIORITY_LIMIT = 1000 };
// Over eight minutes, and small enough to be multiplied by the most launches.
#define TIME_LIMIT ((Cycle)1e12)

static const char UNNAMED[] = "default";

// Two contexts' streams are two streams, even under one name.
static int stream_named(Reader *r, const char *name, int context) {
    Workload *workload = r->workload;
    EACH(stream, workload->streams)
        if (stream->context == context && strcmp(stream->name, name) == 0)
            return (int)(stream - workload->streams.items);
    *APPEND(r->arena, workload->streams) = (Stream){name, context};
    return workload->streams.count - 1;
}

static bool read_name(Reader *r, const IniSection *section, const char *key, const char **name) {
    const IniEntry *entry = ini_entry(section, key);
    if (!entry)
        return true;
    *name = entry->value;
    return (**name && text_is_utf8(*name)) ||
           BAD_INPUT(r->error, entry->origin, "'%s' needs a name, in UTF-8", key);
}

// Cycles, or a number or a variable with a unit of time.
static bool read_time(Reader *r, const IniSection *section, const char *key, Cycle least, Cycle *cycles) {
    static const struct {
        const char *name;
        double microseconds;
    } UNITS[] = {{"ns", 1e-3}, {"us", 1}, {"µs", 1}, {"μs", 1}, {"ms", 1e3}, {"s", 1e6}};
    const IniEntry *entry = ini_entry(section, key);
    if (!entry)
        return true;
    for (int i = 0; i < COUNT_OF(UNITS); i++) {
        int length = (int)strlen(entry->value) - (int)strlen(UNITS[i].name);
        if (length < 1 || strcasecmp(entry->value + length, UNITS[i].name) != 0)
            continue;
        char *number = text_trim(arena_copy(r->arena, entry->value, (size_t)length));
        bool is_plain = !number[strspn(number, "0123456789.eE")] && strchr("0123456789.", *number);
        if (!is_plain && !strchr(" \t)", entry->value[length - 1]))
            continue; // a variable's name that ends so
        double amount;
        if (!read_real(r, number, entry, &amount))
            return false;
        double exact = amount * UNITS[i].microseconds * r->config->gpu.clock;
        if (!(exact >= (double)least && exact <= (double)TIME_LIMIT))
            return BAD_INPUT(r->error, entry->origin, "'%s' comes to %g cycles, and must be from %g to %g",
                             key, exact, (double)least, (double)TIME_LIMIT);
        *cycles = llround(exact);
        return true;
    }
    return read_wide(r, entry->value, entry, (Range){least, TIME_LIMIT}, cycles);
}

bool read_sharing(Reader *r, const IniSection *section, Sharing *sharing) {
    const char *context = UNNAMED;
    if (!read_name(r, section, "context", &context))
        return false;
    const char *stream = context;
    if (!read_name(r, section, "stream", &stream) ||
        !read_integer(r, section, "priority", (Range){-PRIORITY_LIMIT, PRIORITY_LIMIT}, &sharing->priority) ||
        !read_time(r, section, "arrival", 0, &sharing->arrival) ||
        !read_time(r, section, "period", 1, &sharing->period))
        return false;
    sharing->deadline = sharing->period;
    sharing->is_timed = ini_entry(section, "arrival") || sharing->period;
    sharing->context = text_place(r->arena, &r->workload->contexts, context);
    sharing->stream = stream_named(r, stream, sharing->context);
    if (sharing->context == CONTEXT_LIMIT || sharing->stream == STREAM_LIMIT)
        return BAD_INPUT(r->error, section->origin, "a workload has at most %d contexts and %d streams",
                         CONTEXT_LIMIT, STREAM_LIMIT);
    return read_time(r, section, "deadline", 1, &sharing->deadline);
}

void settle_sharing(Reader *r) {
    Workload *workload = r->workload;
    if (workload->is_mix)
        stream_named(r, UNNAMED, text_place(r->arena, &workload->contexts, UNNAMED));
    workload->is_shared = workload->streams.count > 1;
    EACH(launch, workload->launches) {
        workload->is_shared |= launch->sharing.is_timed || launch->sharing.deadline;
        if (workload->contexts.count > 1 && r->config->mechanism->may_flush)
            code_forbid_running_ahead(launch->code_of_warp[0]);
    }
}
