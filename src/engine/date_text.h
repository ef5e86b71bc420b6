/* Reads the text of a date as Node does. It needs no engine, and any thread may call it. */
#ifndef RONDO_ENGINE_DATE_TEXT_H
#define RONDO_ENGINE_DATE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Milliseconds since 1970, or NaN. If `is_local` comes back true the text named no zone, and the
 * result is what a wall clock shows: the caller takes the local offset from it.
 */
double date_text_parse(const char *utf8, size_t size, bool *is_local);

#endif
