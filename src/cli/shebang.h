/* Reads how a command's file would start Node. */
#ifndef RONDO_CLI_SHEBANG_H
#define RONDO_CLI_SHEBANG_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GStrv settings; /* NAME=VALUE, for the environment */
    GStrv words;    /* what Node is given: its options, then the script */
} node_start;

/*
 * False if `file` is no Node script. It knows a #! line that names Node, directly or through `env`,
 * and the shell script that pnpm writes in place of a link.
 */
bool shebang_read(const char *file, node_start *start);
void node_start_clear(node_start *start);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(node_start, node_start_clear)

#endif
