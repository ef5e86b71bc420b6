/* Tells a program's file from a COMMAND such as `npm`, and finds the command. */
#ifndef RONDO_CLI_LOOKUP_H
#define RONDO_CLI_LOOKUP_H

#include "options.h"

/* Whether the line's first operand stands for a command, be there one of that name or not. */
bool lookup_is_command(const command_line *line);
/* The command's file, to free, or NULL having said where it looked. Node is found as "node". */
char *lookup_find(const char *word);

/*
 * Whether another user has put a node_modules in `folder`, as anyone can in /tmp, which lies above
 * every project in it.
 */
bool lookup_is_planted(const char *folder);

#endif
