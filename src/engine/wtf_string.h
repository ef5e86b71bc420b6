/* The engine's counted C++ string. internals_check proves this layout. */
#ifndef RONDO_ENGINE_WTF_STRING_H
#define RONDO_ENGINE_WTF_STRING_H

#include "engine.h"

typedef struct {
    uint32_t references;
    uint32_t length;
    const void *chars;
    uint32_t flags;
} wtf_string;

enum { WTF_STRING_REFERENCE = 2, WTF_STRING_IS_LATIN1 = 4 };

/* Too large for registers, so it is returned through memory, as a C++ String is. */
typedef struct {
    wtf_string *string; /* may be NULL */
    uintptr_t unused[3];
} wtf_string_result;

void wtf_string_destroy(wtf_string *) __asm__("_ZN3WTF10StringImpl7destroyEPS0_");

static inline js_text wtf_string_text(const wtf_string *string)
{
    return (js_text){string->chars, string->length, !(string->flags & WTF_STRING_IS_LATIN1)};
}

static inline wtf_string *wtf_string_retain(wtf_string *string)
{
    if (string)
        __atomic_add_fetch(&string->references, WTF_STRING_REFERENCE, __ATOMIC_RELAXED);
    return string;
}

static inline void wtf_string_release(wtf_string *string)
{
    if (string &&
        __atomic_sub_fetch(&string->references, WTF_STRING_REFERENCE, __ATOMIC_RELAXED) == 0)
        wtf_string_destroy(string);
}

#endif
