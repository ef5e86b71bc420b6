/* Reading and counting the engine's C++ strings. */
#ifndef RONDO_ENGINE_WTF_STRING_H
#define RONDO_ENGINE_WTF_STRING_H

#include "unofficial.h"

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
