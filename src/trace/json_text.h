/* The pieces of JSON that events are made of. A JSON library would cost ten times an event's
 * time. */
#ifndef RONDO_TRACE_JSON_TEXT_H
#define RONDO_TRACE_JSON_TEXT_H

#include <glib.h>
#include <stdint.h>

enum { JSON_MAX_COUNT_SIZE = 20 };

/* Writes no NUL, and returns the end of the digits. */
char *json_put_count(char *out, uint64_t count);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_append_string(GString *out, const char *text, size_t size);

#endif
