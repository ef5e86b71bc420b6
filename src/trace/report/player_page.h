/* The player's page: its template, with traces in place of a marker. Failure is left to ferror. */
#ifndef RONDO_REPORT_PLAYER_PAGE_H
#define RONDO_REPORT_PLAYER_PAGE_H

#include <stdio.h>

void player_page_begin(FILE *out, const char *template);
void player_page_begin_trace(FILE *out, const char *label);
/* A line of valid JSON, with no line break. */
void player_page_add_line(FILE *out, const char *json, size_t size);
void player_page_end_trace(FILE *out);
void player_page_end(FILE *out, const char *template);

#endif
