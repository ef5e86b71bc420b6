/*
 * JavaScript's tokens, told apart only as far as the scanner needs. Whether a slash begins a
 * regular expression, or a brace goes on with a template, is for the grammar to say.
 */
#ifndef RONDO_SOURCE_LEXER_H
#define RONDO_SOURCE_LEXER_H

#include "source.h"

/* One of ( ) [ ] { } ; , : ? . = * / ` is its own kind. */
enum {
    TOKEN_END,
    TOKEN_BAD,
    TOKEN_NAME,
    TOKEN_PRIVATE_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_ELLIPSIS,
    TOKEN_OPTIONAL_DOT,
    TOKEN_ARROW,
    TOKEN_STEP,   /* ++ -- */
    TOKEN_PREFIX, /* ! ~ */
    TOKEN_SIGN,
    TOKEN_POWER,
    TOKEN_POWER_UPDATE,
    TOKEN_OPERATOR, /* any other between two operands */
    TOKEN_UPDATE,   /* += and its kin, but for /= and **= */
    TOKEN_SLASH_EQUALS,
};

typedef enum {
    WORD_NONE,
    /* These may also name a variable. */
    WORD_AS,
    WORD_ASYNC,
    WORD_AWAIT,
    WORD_EVAL,
    WORD_FROM,
    WORD_GET,
    WORD_LET,
    WORD_OF,
    WORD_SET,
    WORD_STATIC,
    WORD_USING,
    WORD_YIELD,
    /* These may not. */
    FIRST_RESERVED_WORD,
    WORD_CASE = FIRST_RESERVED_WORD,
    WORD_CATCH,
    WORD_CLASS,
    WORD_CONST,
    WORD_DEFAULT,
    WORD_DO,
    WORD_ELSE,
    WORD_EXPORT,
    WORD_EXTENDS,
    WORD_FINALLY,
    WORD_FOR,
    WORD_FUNCTION,
    WORD_IF,
    WORD_IMPORT,
    WORD_INFIX, /* in, instanceof */
    WORD_JUMP,  /* break, continue */
    WORD_NEW,
    WORD_PREFIX, /* delete, typeof, void */
    WORD_RETURN,
    WORD_SWITCH,
    WORD_THROW,
    WORD_TRY,
    WORD_VAR,
    WORD_WHILE,
    WORD_WITH,
} word;

typedef struct {
    uint32_t start, end;
    uint8_t kind;
    uint8_t word; /* WORD_NONE unless it is a name */
    bool starts_line, has_escape;
} token;

typedef struct {
    /* A byte for each unit of the text, in the same class of characters, and then NULs. */
    uint8_t *bytes;
    uint32_t length;
    bool allows_html_comments;
} lexer;

static inline uint16_t unit_at(source_text text, size_t index)
{
    return text.is_wide ? ((const uint16_t *)text.units)[index]
                        : ((const uint8_t *)text.units)[index];
}

static inline void set_unit(void *units, bool is_wide, size_t index, uint16_t unit)
{
    if (is_wide)
        ((uint16_t *)units)[index] = unit;
    else
        ((uint8_t *)units)[index] = (uint8_t)unit;
}

bool lexer_open(lexer *self, source_text text, source_kind kind); /* false if it is too large */
void lexer_close(lexer *self);

token lexer_token_after(const lexer *self, uint32_t offset);
/* Each gives where it ends, or 0 if it does not. A part of a template ends with ` or ${. */
uint32_t lexer_regex_end(const lexer *self, uint32_t slash);
uint32_t lexer_template_part_end(const lexer *self, uint32_t start);

#endif
