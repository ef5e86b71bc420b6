/*
 * The engine gives the errors that it throws a `stack` with no message, and has no hook to format
 * it. It takes that property's name from a table, though. With another key there, the frames are
 * kept under that key, and `stack` is left to an accessor on Error.prototype.
 */
#include "internals.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The VM's pointer to its table of names lies a few words before its empty string. */
enum { VM_SEARCH_WORDS = 16 * 1024, MAX_DISTANCE_WORDS = 4, TABLE_WORDS = 512 };

/* The second word of a flat string or a symbol is its C++ string, which starts with a count. */
static uint32_t *impl_of(js_value cell)
{
    return ((uint32_t *const *)cell)[1];
}

enum { STRING_REFERENCE = 2 };

/*
 * `table` may be any word, so the kernel reads it, and gives an error where a load would crash. The
 * call is raw, as a sanitizer would check the range of a `write`.
 */
static uint32_t **find_name(const int ends[2], uint32_t **table, const uint32_t *name)
{
    uint32_t *copy[TABLE_WORDS];
    if (syscall(SYS_write, ends[1], table, sizeof copy) <= 0)
        return NULL;
    ssize_t words = read(ends[0], (void *)copy, sizeof copy) / (ssize_t)sizeof *copy;
    for (ssize_t i = 0; i < words; i++)
        if (copy[i] == name)
            return table + i;
    return NULL;
}

static uint32_t **find_slot(const uint32_t *name)
{
    void *const *words = (void *const *)engine.vm;
    js_value empty = js_string("");
    size_t place = MAX_DISTANCE_WORDS;
    while (place < VM_SEARCH_WORDS && words[place] != empty)
        place++;

    int ends[2];
    if (place == VM_SEARCH_WORDS || pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0)
        return NULL;
    uint32_t **slot = NULL;
    for (size_t distance = 1; !slot && distance <= MAX_DISTANCE_WORDS; distance++)
        slot = find_name(ends, (uint32_t **)words[place - distance], name);
    close(ends[0]);
    close(ends[1]);
    return slot;
}

bool js_move_error_frames(js_value name, js_value symbol)
{
    if (!js_is_string(name) || !JSValueIsSymbol(engine.context, symbol))
        return false;
    uint32_t **slot = find_slot(impl_of(name));
    if (!slot)
        return false;
    *slot = impl_of(symbol);
    JSObjectRef proof = JSObjectMakeError(engine.context, 0, NULL, NULL);
    if (!proof || !JSObjectHasPropertyForKey(engine.context, proof, symbol, NULL)) {
        *slot = impl_of(name);
        return false;
    }
    /* The table holds a reference, and `name` keeps the old one above zero. */
    __atomic_add_fetch(impl_of(symbol), STRING_REFERENCE, __ATOMIC_RELAXED);
    __atomic_sub_fetch(impl_of(name), STRING_REFERENCE, __ATOMIC_RELAXED);
    return true;
}
