/*
 * A second matcher for regular expressions, which has no limit on steps. regexp_limits.c says when
 * it runs. A program belongs to one thread, and is made only from a pattern that the engine took.
 */
#ifndef RONDO_ENGINE_REGEXP_PROGRAM_H
#define RONDO_ENGINE_REGEXP_PROGRAM_H

#include "cpp_types.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Laid out as the engine's StringView. */
typedef wtf_string_view regexp_text;

static inline uint32_t regexp_unit(regexp_text text, int32_t index)
{
    return text.is_latin1 ? ((const uint8_t *)text.chars)[index]
                          : ((const uint16_t *)text.chars)[index];
}

/* The engine's bits, for "dgimsuvy" in that order. */
enum {
    REGEXP_IGNORE_CASE = 4,
    REGEXP_MULTILINE = 8,
    REGEXP_DOT_ALL = 16,
    REGEXP_UNICODE = 32,
    REGEXP_SETS = 64,
    REGEXP_STICKY = 128,
};

/* UTF-16 units of a pattern that the engine matches as it should match this one. NULL if this will
 * do. */
GArray *regexp_respell(regexp_text source, uint16_t flags);

/* Corrects how newly compiled code, still in the engine's LinkBuffer, finds surrogate pairs. */
void regexp_mend_pair_masks(const void *buffer, const void *entry);

/* ---- Atoms: parts of a pattern that cannot backtrack far, and so are left to the engine ---- */

enum { REGEXP_UNKNOWN, REGEXP_NO, REGEXP_YES };

typedef struct {
    GArray *source; /* of UTF-16 units */
    uint16_t flags;
    void *compiled;      /* on first use */
    uint8_t latin1[256]; /* what the engine has said of each character */
    uint8_t *others;
} regexp_atom;

/* `before` and `after` are ASCII. */
regexp_atom *regexp_atom_new(const char *before, regexp_text body, const char *after,
                             uint16_t flags);
void regexp_atom_free(void *data);
/* The length of the first match, or -1. */
int32_t regexp_atom_match(regexp_atom *atom, regexp_text text);
bool regexp_atom_learn(regexp_atom *atom, uint32_t character);
/* Whether the engine has all that atoms call, and numbers its flags as above. */
bool regexp_atoms_work(void);

static inline bool regexp_atom_has(regexp_atom *atom, uint32_t character)
{
    if (character < sizeof atom->latin1 && atom->latin1[character] != REGEXP_UNKNOWN)
        return atom->latin1[character] == REGEXP_YES;
    return regexp_atom_learn(atom, character);
}

/* ---- Programs ---- */

typedef enum {
    STEP_NOTHING,
    STEP_CHARACTERS, /* from `min` to `max` of `atom` */
    STEP_STRINGS,    /* a class that may hold strings, of at most `max` units */
    STEP_LINE_START,
    STEP_LINE_END,
    STEP_BOUNDARY,
    STEP_REFERENCE, /* to the first of the groups `min` to `max` that is set and has `name` */
    STEP_EITHER,    /* `next`, or else `other` */
    STEP_OPEN,
    STEP_CLOSE,      /* of group `min` */
    STEP_LOOP_START, /* a loop's `slot` has its count, and the one after where this round began */
    STEP_LOOP,       /* a round at `other`, or on to `next` */
    STEP_ROUND,      /* unsets the groups `min` to `max` */
    STEP_ROUND_END,
    STEP_LOOK, /* the body is at `other` */
    STEP_LOOK_END,
    STEP_MATCH,
} regexp_step_kind;

#define REGEXP_UNBOUNDED INT32_MAX

typedef struct {
    regexp_step_kind kind;
    bool is_backward, is_lazy, is_negated, is_multiline;
    int32_t next, other, min, max, slot;
    GQuark name;
    regexp_atom *atom;
} regexp_step;

typedef struct {
    GArray *steps;
    GArray *names; /* a GQuark or 0 for each group, counting the whole match as group 0 */
    GPtrArray *atoms;
    int32_t entry;
    int32_t slot_count; /* the first are each group's start and end */
    uint16_t flags;
} regexp_program;

/* False if the pattern nests too deeply. The program must be freed either way. */
bool regexp_compile(regexp_program *program, regexp_text source, uint16_t flags);
void regexp_program_free(regexp_program *program);

typedef enum { REGEXP_MATCHED, REGEXP_FAILED, REGEXP_TOO_LARGE, REGEXP_STOPPED } regexp_outcome;

/* A match fills `offsets` with each group's start and end, or -1. */
regexp_outcome regexp_search(const regexp_program *program, regexp_text text, int32_t start,
                             int32_t *offsets, bool (*should_stop)(void));

/* Escapes for what is not in `\p{…}` or `\P{…}`, but differs only in case from something in it. */
const char *regexp_other_cases(const char *property);

/* How many groups capture. The pattern need not be valid. */
int32_t regexp_count_groups(regexp_text source, uint16_t flags);

#endif
