/*
 * A fork shares what its descriptors stand for with its parent, and so with the next fork. This
 * gives it new ones, under the same numbers and in the same state.
 */
#ifndef RONDO_EXPLORE_DESCRIPTORS_H
#define RONDO_EXPLORE_DESCRIPTORS_H

#include <stdbool.h>

/* Before the run begins. What is open by now, any run shares with explore. */
void descriptors_note_inherited(void);
/* Before a fork. False if one, other than `spared`, cannot be made again: a file or a socket. */
bool descriptors_save(int spared);
/* In the fork. False with errno. */
bool descriptors_renew(void);

#endif
