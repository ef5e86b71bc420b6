/* The pieces of JSON that events are made of. A JSON library would cost ten times an event's
 * time. */
#ifndef RONDO_TRACE_JSON_TEXT_H
#define RONDO_TRACE_JSON_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { JSON_MAX_COUNT_SIZE = 20 };

/* These two write no NUL, and return the end of what they wrote. */
char *json_put_count(char *out, uint64_t count);
/* NULL if the text needs escapes, or more than `room` bytes with its quotes. */
char *json_put_plain_string(char *out, const char *text, size_t room);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_append_string(GString *out, const char *text, size_t size);

#endif
