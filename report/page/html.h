// The parts of the report's page. It has no script, and loads nothing.
#ifndef REPORT_PAGE_HTML_H
#define REPORT_PAGE_HTML_H

#include "front/result.h"

#include <stdio.h>

// html.c
void html_begin(FILE *out, const char *title);
// Escapes `text`, so that it stays text.
void html_text(FILE *out, const char *before, const char *text, const char *after);
// A bar with a part for each state. It is full at `whole` warp-cycles.
void html_stall_bar(FILE *out, const Tally *tally, uint64_t whole);
void html_swatch(FILE *out, Stall stall);

// timeline.c and listing.c
void page_timeline(const Result *result, FILE *out);
void page_listing(const Result *result, FILE *out);

#endif
