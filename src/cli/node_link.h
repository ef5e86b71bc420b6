/*
 * rondo under the name `node`: a link in a folder that only this user can write to.
 *
 *     /tmp/rondo-UID/KEY/rondo/node            the link, and `nodejs` beside it
 *     /tmp/rondo-UID/KEY/{bin,etc,lib,...}     links into the prefix of the Node that it displaces
 *
 * Package managers look for their global packages and settings two levels above process.execPath,
 * hence the second row. KEY is a hash of both targets, so all runs share the folder, and none has
 * to stay behind to remove it.
 */
#ifndef RONDO_CLI_NODE_LINK_H
#define RONDO_CLI_NODE_LINK_H

#include <stdbool.h>

/* Where commands are looked for if PATH is not set. */
#define DEFAULT_PATH "/usr/local/bin:/usr/bin:/bin"

/* Notes whether this process was started through such a link, or one of the user's own. */
void node_link_detect(const char *argv0);
/* The absolute path by which this process is `node`, or NULL if it is plain rondo. */
const char *node_link_path(void);
/* Makes this process `node`, and puts the link first on PATH. False if it has complained. */
bool node_link_adopt(void);

/* Whether the last part of `path` is a name that Node goes by. */
bool is_named_node(const char *path);

#endif
