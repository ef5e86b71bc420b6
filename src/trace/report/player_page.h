/* The player's page: its template, with traces in place of a marker. Failure is left to ferror. */
#ifndef RONDO_TRACE_PLAYER_PAGE_H
#define RONDO_TRACE_PLAYER_PAGE_H

#include "repeats.h"
#include "trace_reader.h"

void player_page_begin(FILE *out, const char *template);
/*
 * The page checks nothing, so repeats_add takes only a line that the recorder has just written.
 * Runs side by side are compared callback by callback if they have several actors, and so stay
 * whole.
 */
repeats *player_page_begin_trace(FILE *out, const char *label, bool is_alone);
/* Any other comes through the reader. */
void player_page_add_event(repeats *trace, const trace_event *event);
void player_page_end_trace(FILE *out, repeats *trace);
/* `partings` is JSON, as compare/page_stops.h gives it. */
void player_page_end(FILE *out, const char *template, const char *partings);

#endif
