/*
 * Edits a program's text into what the engine can run: ES modules become functions, `using` becomes
 * `try`, and each await carries the context. It needs no engine, and any thread may call it.
 *
 * An edit only inserts text, between marks (marks.h) and with no line break, or blanks an import or
 * export. So the edited text is its own position map, and the text as written can be had back.
 */
#ifndef RONDO_SOURCE_H
#define RONDO_SOURCE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const void *units; /* bytes, or UTF-16 units if wide */
    size_t length;
    bool is_wide;
} source_text;

typedef enum {
    SOURCE_SCRIPT,
    SOURCE_COMMONJS,
    SOURCE_MODULE,
    SOURCE_MODULE_EVAL, /* what a module gives to a direct eval */
    SOURCE_BUILT_IN,    /* a script of rondo's own, which keeps the engine's `**` */
} source_kind;

typedef enum {
    SOURCE_ACCEPTED, /* which does not make it valid: the engine has the last word */
    SOURCE_INVALID,
    SOURCE_HAS_MODULE_SYNTAX, /* though it was not given as a module */
    SOURCE_TOO_DEEP,
    SOURCE_TOO_LARGE, /* for the offsets, or for the memory that is left */
} source_status;

typedef struct {
    uint32_t start, end;
} source_range;

/* The names of a statement come before its request, and the request's attributes after. */
typedef enum {
    LINK_REQUEST,           /* from: the specifier */
    LINK_ATTRIBUTE,         /* from: the key; to: the value */
    LINK_IMPORT,            /* import { from as to } */
    LINK_IMPORT_DEFAULT,    /* import to */
    LINK_IMPORT_NAMESPACE,  /* import * as to */
    LINK_IMPORT_SOURCE,     /* import source to */
    LINK_FORWARD,           /* export { from as to } from */
    LINK_FORWARD_NAMESPACE, /* export * as to from */
    LINK_FORWARD_ALL,       /* export * from */
    LINK_EXPORT,            /* export { from as to }, or a declaration */
    LINK_EXPORT_VALUE,      /* export default, of an expression or a class with no name */
    LINK_EXPORT_FUNCTION,   /* export default, of a function with no name */
} source_link_kind;

typedef struct {
    uint32_t kind;
    source_range from, to; /* of names or string literals, as written */
} source_link;

typedef struct {
    source_status status;
    void *units; /* as wide as the source's; NULL if nothing had to change */
    size_t length;
    /* For source_edit_again. NULL unless a scan has accepted the text, with no need of the judge.
     */
    GByteArray *packed;

    /* Of a module. */
    GArray *links;
    GString *open, *close; /* what must go around its body */
    bool awaits;
} edited_source;

/* Whether the engine refuses a regular expression's literal, though it is valid. */
typedef bool source_judge(source_text literal, source_text pattern, source_text flags);

/*
 * `host` is an expression in ASCII for the object that serves import() and eval to this text.
 * `misjudges` may be NULL.
 */
edited_source source_edit(source_text text, source_kind kind, const char *host,
                          source_judge *misjudges);
/* The same with no scan, from what this very scanner packed for this very text and kind. */
edited_source source_edit_again(source_text text, const char *host, const void *packed,
                                size_t size);
void edited_source_clear(edited_source *edited);

typedef enum {
    GLOBAL_VAR,
    GLOBAL_FUNCTION,
    GLOBAL_BLOCK_FUNCTION, /* which sloppy code hoists, unless its name is taken */
    GLOBAL_LEXICAL,
    GLOBAL_DIRECTIVES, /* not a name, but all that could make the script strict */
} source_global_kind;

typedef struct {
    uint32_t kind;
    source_range name;
} source_global;

/* What a valid script declares outside its functions. The caller frees it. NULL if it cannot tell.
 */
GArray *source_list_globals(source_text text);

typedef struct {
    uint32_t is_loop; /* or else a function */
    source_range range;
} source_extent;

/* Each function and loop, by its end, an inner one first. The caller frees it. */
GArray *source_list_extents(source_text text);

/* Whether a file that does not say what it is must be an ES module. */
bool source_is_module(source_text text);

#endif
