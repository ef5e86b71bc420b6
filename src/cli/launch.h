/* Runs a COMMAND, with rondo as the `node` of all that it starts. */
#ifndef RONDO_CLI_LAUNCH_H
#define RONDO_CLI_LAUNCH_H

#include "options.h"

/* Replaces this process with the line's command. Returns a status if it cannot, and has said why.
 */
int launch_command(const command_line *line, const option *const *tables);

#endif
