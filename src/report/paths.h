/* Paths as saved files hold them. */
#ifndef RONDO_REPORT_PATHS_H
#define RONDO_REPORT_PATHS_H

/* The way from `folder` to `path`. Both are absolute, with no links, dots or doubled slashes. */
char *path_from(const char *folder, const char *path);

#endif
