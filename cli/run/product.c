// The files that a run leaves.
#include "cli/overwrite.h"
#include "cli/run/run.h"
#include "report/format.h"
#include "report/gnuplot.h"
#include "report/host/host.h"
#include "report/report.h"
#include "report/sharing/sharing.h"
#include "report/timeline/timeline.h"

#include <stdlib.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16 };

bool product_check(Product *product, Wsim *sim, Error *error) {
    uint64_t size;
    if (product->buffer && wsim_result(sim)->workload->replay)
        return BAD_INPUT(error, (Origin){"--dump", 0}, "a trace has no values, and so no buffers");
    if (product->kind == PRODUCT_PAGING_PICTURE && !wsim_result(sim)->workload->managed_room &&
        !wsim_result(sim)->workload->is_program)
        return BAD_INPUT(error, (Origin){"--pages", 0},
                         "no buffer is managed; add 'managed = yes' to one, or --set host.buffers=managed");
    if (product->kind == PRODUCT_GANTT && !wsim_result(sim)->workload->is_shared)
        return BAD_INPUT(
            error, (Origin){"--gantt", 0},
            "these launches run one after another; give a kernel a 'stream', a 'context' or an 'arrival'");
    return (!product->buffer || wsim_succeeded(sim, wsim_buffer_size(sim, product->buffer, &size), error)) &&
           check_replaceable(product->path, error) && output_check(&product->output, product->path, error);
}

static void write_buffer(Wsim *sim, const char *name, FILE *out) {
    uint64_t size;
    wsim_buffer_size(sim, name, &size);
    for (uint64_t offset = 0; offset < size && !ferror(out); offset += CHUNK_BYTES) {
        uint8_t chunk[CHUNK_BYTES];
        size_t part = MIN(size - offset, CHUNK_BYTES);
        wsim_buffer_read(sim, name, offset, part, chunk);
        fwrite(chunk, 1, part, out);
    }
}

static bool check_timeline(const Result *result, const char *path, Error *error) {
    const Timeline *timeline = &result->timeline;
    Origin origin = {path, 0};
    if (!timeline->busy_to)
        return BAD_INPUT(error, origin,
                         "no timeline: SM %d gets no block; without --sm, wsim takes one that does",
                         timeline->sm);
    return timeline->spans.count ||
           BAD_INPUT(
               error, origin,
               "no timeline: SM %d has no warps in this window; its first is in cycle %s, and its last in %s",
               timeline->sm, grouped((uint64_t)timeline->busy_from).text,
               grouped((uint64_t)timeline->busy_to - 1).text);
}

// The script holds the data, so a picture that cannot be drawn here need not be simulated again.
static bool draw(ScriptWriter *write, const Result *result, const Product *product, Error *error) {
    const char *format = picture_format(product->path);
    if (gnuplot_draw(write, result, format, product->output.stream, (Origin){product->path, 0}, error))
        return true;
    Arena arena = {0};
    Output script;
    Error unused;
    if (output_open(&script, arena_printf(&arena, "%s.gp", product->path), &unused)) {
        write(script.stream, result, format);
        if (output_close(&script, &unused))
            error_append(error, "; the data is in the script %s", script.path);
    }
    arena_free(&arena);
    return false;
}

static bool takes_colour(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return isatty(fileno(out)) && !(refusal && *refusal);
}

bool product_write(Product *product, Wsim *sim, Error *error) {
    const Result *result = wsim_result(sim);
    if (product->kind == PRODUCT_PAGING_PICTURE && !result->workload->managed_room)
        return BAD_INPUT(error, (Origin){product->path, 0},
                         "no picture: the program has used no managed memory");
    bool needs_spans = is_timeline(product->kind);
    if ((needs_spans && !check_timeline(result, product->path, error)) ||
        !output_resume(&product->output, error))
        return false;
    FILE *out = product->output.stream;
    ScriptWriter *script = NULL;
    switch (product->kind) {
    case PRODUCT_JSON: report_json(result, out); break;
    case PRODUCT_BUFFER: write_buffer(sim, product->buffer, out); break;
    case PRODUCT_PAGE: report_page(result, out); break;
    case PRODUCT_TIMELINE_TEXT: timeline_print(result, takes_colour(out), out); break;
    case PRODUCT_TIMELINE_TRACE: timeline_write_trace(result, out); break;
    case PRODUCT_PAGING_PICTURE: script = pages_write_script; break;
    case PRODUCT_GANTT: script = gantt_write_script; break;
    case PRODUCT_TIMELINE_PICTURE: script = timeline_write_script; break;
    }
    if (script && !draw(script, result, product, error))
        return false;
    return (product->kind == PRODUCT_JSON ? close_result : output_close)(&product->output, error) &&
           (product->kind != PRODUCT_PAGE || check_timeline(result, product->path, error));
}
