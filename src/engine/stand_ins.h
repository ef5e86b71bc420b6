/*
 * The dynamic loader looks in the program before any library. So a function of rondo's that has the
 * name of one that the engine imports is called in its place: in every thread, context and
 * compiler tier, with no cost at start and nothing for a program to see.
 */
#ifndef RONDO_ENGINE_STAND_INS_H
#define RONDO_ENGINE_STAND_INS_H

#include <dlfcn.h>
#include <glib.h>

#define STAND_IN __attribute__((used, visibility("default")))

/* Declares `original` as the library's own `function`, whose symbol is `name`. */
#define FIND_ORIGINAL(original, function, name)                                                    \
    static void *_Atomic found;                                                                    \
    if (!found)                                                                                    \
        found = dlsym(RTLD_NEXT, name);                                                            \
    __typeof__(function) *const(original) = (__typeof__(function) *)found;                         \
    g_assert(original)

/* Makes each Date of the main thread work out its local fields again. */
void dates_forget_local_fields(void);
/* Before the first context is made. */
void locale_follow_environment(void);

#endif
