/*
 * The latest writes of all actors to pipes and Unix sockets, and the short ones to TCP. The kernel
 * tells a reader neither where one write ends nor who made it, so the reader finds them here by
 * their content.
 */
#ifndef RONDO_WRITES_H
#define RONDO_WRITES_H

#include "cuts.h"

void writes_note(int fd, const void *bytes, size_t size);
/* Adds the cuts that the writes of the list's bytes allow. False if those are not known. */
bool writes_add_cuts(cut_list *list);
/* That of the first write of the list's bytes; 0 if those are not known. */
size_t writes_first_size(const cut_list *list);

#endif
