/* Who is at the other end of a loop's handles: an actor of the run, or something that cannot be
 * steered. */
#ifndef RONDO_PEERS_H
#define RONDO_PEERS_H

#include "loop/embedding.h"

#include <glib.h>

typedef struct {
    size_t outside_count, runners_outside_count; /* children and peers outside that may answer */
    bool has_addon;
    bool is_listening;  /* for a connection, a datagram, a signal or a file's change */
    bool has_own_peers; /* a socket is connected to one of an actor */
} peer_survey;

/* A socket has begun to connect. It may be gone by the next survey, and its other end not. */
void peers_note_own(rondo_source *source);

/* Also waits until what this process has sent to itself has landed. */
peer_survey peers_survey(rondo_loop *loop);

/* As of the last survey. */
bool peers_is_outside(rondo_source *source);
/* True also if the other end cannot be known, as of a pipe. */
bool peers_lead_outside(int fd);
/* Whether a schedule may put it off. */
bool peers_can_be_late(rondo_source *source);
/* Of an outside source that is ready: whether waiting longer can bring no more. */
bool peers_has_said_all(rondo_source *source);
/* How many bytes a stream could read now; -1 for another kind of source. */
int peers_unread_size(rondo_source *source);

#endif
