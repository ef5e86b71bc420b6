/*
 * Writes a file beside its place and renames it, so that a full disk or a kill leaves the old one
 * whole. A device or a pipe is written directly, and a link keeps pointing at the result. Failures
 * set errno.
 */
#ifndef RONDO_REPORT_WHOLE_FILE_H
#define RONDO_REPORT_WHOLE_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path, *draft_path;
} whole_file;

/* If this succeeds, one of the next two must follow. */
bool whole_file_open(whole_file *file, const char *path);
/* Also fails if any write to the stream did. */
bool whole_file_commit(whole_file *file);
void whole_file_abandon(whole_file *file);

bool whole_file_write(const char *path, const char *bytes, size_t size);

#endif
