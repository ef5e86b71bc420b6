/*
 * Folds callbacks that repeat, on their way into the player's page. A row of them becomes one
 * event:
 *
 *   {"t", "e": "fold", "actor", "callbacks": COUNT, "events": COUNT, "changes": [EVENT...]}
 *
 * `changes` leave the loop and the console as the row did.
 */
#ifndef RONDO_TRACE_REPEATS_H
#define RONDO_TRACE_REPEATS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct repeats repeats;
typedef void line_sink(void *data, const char *json, size_t size);

/* Without `folds_trees`, folding stops once there is a second actor. */
repeats *repeats_new(line_sink *sink, void *data, bool folds_trees);
/* An event's JSON, which is known to be valid. */
void repeats_add(repeats *self, const char *line, size_t size);
/* Hands over what it still holds, and frees it. */
void repeats_finish(repeats *self);

#endif
