/* What naming a page means for the rest of a command line. */
#ifndef RONDO_CLI_PAGE_OPTIONS_H
#define RONDO_CLI_PAGE_OPTIONS_H

#include "options.h"

/* Whether the line's program is an HTML file. Where rondo stands for `node`, none is. */
bool command_line_has_page(const command_line *line);

/* Gives a page the browser's loop. Returns what is wrong with the line, for g_free, or NULL. */
char *page_options_apply(command_line *line);

#endif
