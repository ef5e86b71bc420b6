/*
 * The changes to one text. What meets at one place nests: a later edit goes around an earlier one,
 * which suits a grammar that edits a construct once it has read all of it.
 */
#ifndef RONDO_SOURCE_EDITS_H
#define RONDO_SOURCE_EDITS_H

#include "source.h"

typedef struct {
    GArray *list;
    GStringChunk *texts;
} edits;

/* At the start of a text, this stands for the host's expression. */
#define EDITS_HOST "\1"

void edits_open(edits *self);
void edits_close(edits *self);

/* A text must outlive the edits, as a literal does, or what this returns. */
const char *edits_text(edits *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

void edits_prepend(edits *self, uint32_t start, const char *text);
void edits_append(edits *self, uint32_t end, const char *text);
void edits_wrap(edits *self, source_range range, const char *before, const char *after);
/* For one token, and inside all other edits of it. Either text may be NULL. */
void edits_wrap_token(edits *self, source_range range, const char *before, const char *after);
/* Makes a comment of a word, so that it can be had back. */
void edits_hide(edits *self, source_range range);
/* Leaves a semicolon and the line breaks, for good. No other edit may lie inside. */
void edits_blank(edits *self, source_range range);

bool edits_last_appends_at(const edits *self, uint32_t end);

/* Leaves `edited` alone if there are none. False if memory has run out. */
bool edits_apply(edits *self, source_text text, const char *host, edited_source *edited);

void edits_pack(const edits *self, GByteArray *packed);
/* Adds what edits_pack wrote, which must outlive the edits. */
void edits_unpack(edits *self, const char *packed, const char *end);

#endif
