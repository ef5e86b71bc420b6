/* What a log entry, a departure or an arrival is about. It holds facts; wording.h words them. */
#ifndef RONDO_SUBJECT_H
#define RONDO_SUBJECT_H

#include "record/kinds.h"

#include <glib.h>
#include <stdint.h>

enum { SUBJECT_NAME_SIZE = 48, SUBJECT_FILE_SIZE = 80, SUBJECT_PEER_SIZE = 48 };

typedef enum { EXCHANGE_NONE, EXCHANGE_REQUEST, EXCHANGE_REPLY } exchange_part;
/* The line that opened the connection, wrote the request, or was resumed by the reply. */
typedef enum { LINE_OF_OPENER, LINE_OF_WRITER, LINE_OF_WAITER } exchange_line;

/* It has no pointers and no padding, so it can cross to another process, and compare as bytes. */
typedef struct {
    source_kind kind;
    source_role role; /* only one that schedules tell apart */
    gboolean is_timed;
    uint32_t delay_ms;
    uint32_t frame;         /* unless 0, it is no source but a page's frame of this number */
    int line;               /* 0 if it has no place */
    uint32_t actor_ordinal; /* which of the program's children or workers it is in, or 0 */
    gboolean is_in_worker;
    char name[SUBJECT_NAME_SIZE]; /* as in its record */
    char file[SUBJECT_FILE_SIZE]; /* without its folder */

    /* Of a client's socket. These are for the words alone. */
    exchange_part part;
    exchange_line whose_line;
    char peer[SUBJECT_PEER_SIZE]; /* a server's address, which no schedule keeps */
} event_subject;

/* One with no delay and no place. */
event_subject subject_named(const char *name, source_role role);
void subject_set_place(event_subject *about, const char *path, int line);
void subject_set_peer(event_subject *about, const char *address);

/* Whether they are equal but for their places, which an edit moves. */
bool subjects_are_alike(const event_subject *a, const event_subject *b);
/* A GEqualFunc. */
gboolean subjects_are_equal(gconstpointer a, gconstpointer b);

/* A copy that is never freed. On one thread, equal subjects give one pointer. */
const event_subject *subject_intern(const event_subject *about);

#endif
