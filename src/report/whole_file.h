/*
 * How every command writes its output. A file is drafted with no name and takes its place once it
 * is whole, so a full disk or a kill leaves the old one and no litter. Only output of the same kind
 * is replaced (output_kind.h), and a link keeps pointing at the result. A stream is written
 * directly. Failures set errno, to EEXIST where some other file is in the way.
 */
#ifndef RONDO_REPORT_WHOLE_FILE_H
#define RONDO_REPORT_WHOLE_FILE_H

#include "output_kind.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path; /* past any links; NULL for a stream */
    output_kind kind;
} whole_file;

/* A character device, a pipe, or whatever standard output or standard error goes to. */
bool output_is_stream(const char *path);
/* Empties the file at once, for output that must survive rondo's own death. NULL if it fails. */
FILE *output_open_in_place(const char *path, output_kind kind);

/* If this succeeds, one of the next two must follow. */
bool whole_file_open(whole_file *file, const char *path, output_kind kind);
/* Also fails if any write to the stream did. */
bool whole_file_commit(whole_file *file);
void whole_file_abandon(whole_file *file);

bool whole_file_write(const char *path, output_kind kind, const char *bytes, size_t size);

#endif
