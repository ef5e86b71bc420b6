/*
 * A system library that is opened on first use, so that start-up does not pay for it. Its functions
 * are called through a table that has their types from the library's own header:
 *
 *     #define ZLIB_FUNCTIONS(X) X(deflate) X(inflate)
 *     static SHARED_LIBRARY_TABLE(ZLIB_FUNCTIONS) zlib;
 *     SHARED_LIBRARY(zlib_library, "libz.so.1", zlib, ZLIB_FUNCTIONS);
 *
 * Once shared_library_open(&zlib_library) has succeeded, any thread may call zlib.deflate(...).
 */
#ifndef RONDO_SHARED_LIBRARY_H
#define RONDO_SHARED_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *file;
    const char *const *names; /* ends with NULL */
    void *table;              /* one function pointer for each name, in their order */
    bool is_open;             /* private */
} shared_library;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the member's name. */
#define SHARED_LIBRARY_MEMBER(name) __typeof__(name) *name;
#define SHARED_LIBRARY_NAME(name) #name,

#define SHARED_LIBRARY_TABLE(FUNCTIONS)                                                            \
    struct {                                                                                       \
        FUNCTIONS(SHARED_LIBRARY_MEMBER)                                                           \
    }

#define SHARED_LIBRARY(library, file, table, FUNCTIONS)                                            \
    static shared_library library = {                                                              \
        file, (const char *const[]){FUNCTIONS(SHARED_LIBRARY_NAME) NULL}, &(table), false}

/*
 * Fills the table, once for the process; the library is never closed. Any thread that has an engine
 * may call this, as a binding's `extend` does. False if it threw.
 */
bool shared_library_open(shared_library *library);

#endif
