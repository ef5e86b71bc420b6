/* The signals and limits that the process was started with, and those that a program needs. */
#ifndef RONDO_CLI_INHERITED_STATE_H
#define RONDO_CLI_INHERITED_STATE_H

#include <stdbool.h>

/* Sets them as Node does. False with errno. */
bool inherited_state_replace(void);
/* Puts them back, for a command that is about to take this process over. */
void inherited_state_restore(void);

#endif
