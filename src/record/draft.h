/*
 * A draft is an editor's unsaved text of a source file. It runs under the file's own name, so it
 * imports what the file would. RONDO_DRAFT_OF has the file's real path, and RONDO_DRAFT the
 * draft's.
 */
#ifndef RONDO_RECORD_DRAFT_H
#define RONDO_RECORD_DRAFT_H

/* Where the source of the file at `path` is to be read: there, or in its draft. */
const char *draft_or_file(const char *path);

#endif
