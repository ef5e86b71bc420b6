/* The player's page: its template, with traces in place of a marker. Failure is left to ferror. */
#ifndef RONDO_TRACE_PLAYER_PAGE_H
#define RONDO_TRACE_PLAYER_PAGE_H

#include "trace_reader.h"

void player_page_begin(FILE *out, const char *template);
void player_page_begin_trace(FILE *out, const char *label);
/* The page checks nothing. So a line is one that the recorder has just written, with no break. */
void player_page_add_line(FILE *out, const char *json, size_t size);
/* Any other comes through the reader. A trace_visitor. */
void player_page_add_event(void *out, const trace_event *event);
void player_page_end_trace(FILE *out);
/* `partings` is JSON, as compare/page_stops.h gives it. */
void player_page_end(FILE *out, const char *template, const char *partings);

#endif
