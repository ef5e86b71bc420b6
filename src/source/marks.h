/* The marks around inserted text. To the engine they are white space. Insertions may nest. */
#ifndef RONDO_SOURCE_MARKS_H
#define RONDO_SOURCE_MARKS_H

#include "source.h"

#define MARK_OPEN "\v\v\t"
#define MARK_CLOSE "\v\v\f"
enum { MARK_LENGTH = sizeof MARK_OPEN - 1 };

/*
 * Copies a piece of edited text without what was inserted, and returns its new length. The piece
 * may begin or end inside an insertion. `out` is as wide and as long as the piece.
 */
size_t marks_remove(source_text piece, void *out);

#endif
