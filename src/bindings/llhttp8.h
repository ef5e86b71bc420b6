/* Makes llhttp 8, which is all that Debian 12 has, accept and refuse what version 9 does. */
#ifndef RONDO_LLHTTP8_H
#define RONDO_LLHTTP8_H

#include <llhttp.h>
#include <stdbool.h>
#include <stddef.h>

/* Node's `httpValidation`. */
typedef enum { VALIDATION_STRICT, VALIDATION_RELAXED, VALIDATION_INSECURE } http_validation;

enum { MAX_CHUNK_EXTENSIONS_SIZE = 16 * 1024 };
/* The reason that goes with HPE_USER past that size. */
#define CHUNK_EXTENSIONS_OVERFLOW "Chunk extensions overflow"

/* Starts as zeroes, but for `validation`. */
typedef struct {
    http_validation validation;
    uint32_t column, extensions_size;
    uint8_t part, place, spaces, query_matched;
    bool is_after_cr, is_after_space, has_value;
} llhttp8;

/*
 * Like llhttp_execute, and leaves `*at` where it stopped. The callbacks must pause at the beginning
 * of a message, the end of its head, each piece of its body and its end, and call the note for it.
 */
llhttp_errno_t llhttp8_execute(llhttp8 *self, llhttp_t *http, const char **at, const char *end);

void llhttp8_note_begin(llhttp8 *self);
void llhttp8_note_head(llhttp8 *self);
void llhttp8_note_body(llhttp8 *self, const llhttp_t *http);
void llhttp8_note_end(llhttp8 *self);

/* Version 8 does not know this method, and is shown another in its place. */
bool llhttp8_is_query(const llhttp8 *self);

#endif
