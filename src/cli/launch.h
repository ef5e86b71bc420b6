/* Runs a COMMAND, with rondo as the `node` of all that it starts. */
#ifndef RONDO_CLI_LAUNCH_H
#define RONDO_CLI_LAUNCH_H

#include "options.h"

/* Replaces this process with the line's command. Returns a status if it cannot, and has said why.
 */
int launch_command(const command_line *line, const option *const *tables);

/* The same for the script that --run names. */
int launch_script(const command_line *line, const option *const *tables);

/*
 * For a tool, which needs the command's first process to be this one: calls `run` with the line
 * that Node would have been given, and the tool's own options. What is no Node script gets a
 * program that starts it and waits. A line that names no command is passed as it is.
 */
int launch_within(const command_line *line, const option *const *tables,
                  int (*run)(const command_line *line));

#endif
