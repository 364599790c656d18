// The asynchronous units in a timeline, and what its warps sleep for at mbarriers.
#include "report/format.h"
#include "report/timeline/timeline.h"

#include <stdlib.h>

enum { LISTED_SLEEPS = 12 };

const char *const UNIT_NAMES[UNIT_MBARRIERS] = {"WGMMA", "TMA loads", "TMA stores"};

const char *issuer_text(Arena *arena, const Issuer *issuer) {
    return arena_printf(arena, "block %u warp %d, %04x %s", issuer->block, issuer->warp,
                        (unsigned)(issuer->op - issuer->code->ops) * INSTRUCTION_BYTES, issuer->op->in->text);
}

const Issuer *timeline_waker(const Timeline *timeline, const Span *span) {
    if (span->stall != STALL_LONG_SCOREBOARD && span->stall != STALL_SLEEPING)
        return NULL;
    EACH(sleep, timeline->unit_spans)
        if (sleep->unit == UNIT_MBARRIERS && sleep->to == span->to && sleep->sleeper.block == span->block &&
            sleep->sleeper.warp == span->warp)
            return &sleep->issuer;
    return NULL;
}

static int longest_first(const void *a, const void *b) {
    const UnitSpan *first = *(const UnitSpan *const *)a, *second = *(const UnitSpan *const *)b;
    Cycle lead = (first->to - first->from) - (second->to - second->from);
    return lead ? (lead < 0) - (lead > 0) : (first > second) - (first < second);
}

void timeline_print_sleeps(const Timeline *timeline, FILE *out) {
    Arena arena = {0};
    LIST(const UnitSpan *) sleeps = {0};
    EACH(span, timeline->unit_spans)
        if (span->unit == UNIT_MBARRIERS)
            *APPEND(&arena, sleeps) = span;
    if (sleeps.count) {
        qsort(sleeps.items, (size_t)sleeps.count, sizeof *sleeps.items, longest_first);
        fputs("\nThe longest waits at mbarriers, and what ended each\n", out);
    }
    for (int i = 0; i < MIN(sleeps.count, LISTED_SLEEPS); i++) {
        const UnitSpan *sleep = sleeps.items[i];
        fprintf(out, "  %s to %s  block %u warp %d waits for ", grouped((uint64_t)sleep->from).text,
                grouped((uint64_t)sleep->to - 1).text, sleep->sleeper.block, sleep->sleeper.warp);
        print_name(out, issuer_text(&arena, &sleep->issuer), 0);
        fputc('\n', out);
    }
    arena_free(&arena);
}
