// The timeline as Trace Event JSON: a process for each scheduler, and a thread for each warp slot. A cycle is
// shown as a microsecond, since viewers round to nanoseconds, which are longer than a cycle.
#include "base/text/json.h"
#include "report/report.h"
#include "report/timeline/timeline.h"

static void put_event(json_t *event, const char **separator, FILE *out) {
    fputs(*separator, out);
    json_dumpf(event, out, JSON_COMPACT);
    json_decref(event);
    *separator = ",\n";
}

// Numbers start at 1, since 0 is the idle task to Perfetto.
static json_t *naming(const char *what, int scheduler, int row, const char *name) {
    return json_pack("{s:s, s:s, s:i, s:i, s:{s:o}}", "ph", "M", "name", what, "pid", scheduler + 1, "tid",
                     SUBCORE_LIMIT + 1 + row, "args", "name", json_text(name));
}

static json_t *slice(const Span *span, int row) {
    const Instruction *in = span->code->ops[span->at].in;
    char pc[16];
    snprintf(pc, sizeof pc, "0x%04x", span->at * INSTRUCTION_BYTES);
    return json_pack("{s:s, s:s, s:i, s:i, s:I, s:I, s:{s:o, s:I, s:i, s:s, s:s}}", "ph", "X", "name",
                     STALL_NAMES[span->stall].key, "pid", span->scheduler + 1, "tid", SUBCORE_LIMIT + 1 + row,
                     "ts", (json_int_t)span->from, "dur", (json_int_t)(span->to - span->from), "args", "code",
                     json_text(span->code->program.name), "block", (json_int_t)span->block, "warp",
                     span->warp, "pc", pc, "instruction", in->text);
}

void timeline_write_trace(const Result *result, FILE *out) {
    Arena arena = {0};
    TimelineLayout layout = timeline_layout(&arena, result);
    const char *separator = "{\"traceEvents\":[\n";
    for (int row = 0; row < layout.count; row++) {
        int scheduler = layout.rows[row].scheduler;
        if (layout.rows[row].opens_scheduler)
            put_event(naming("process_name", scheduler, row,
                             arena_printf(&arena, "SM %d scheduler %d (1 us is 1 cycle)", result->timeline.sm,
                                          scheduler)),
                      &separator, out);
        put_event(naming("thread_name", scheduler, row, layout.rows[row].label), &separator, out);
    }
    EACH(span, result->timeline.spans)
        put_event(slice(span, layout.place[span->row]), &separator, out);
    fputs("\n]}\n", out);
    arena_free(&arena);
}
