/*
 * The engine gives the errors that it throws a `stack` with no message, and a `line`, `column` and
 * `sourceURL` that V8's lack, and has no hook to change that. It takes those names from a table,
 * though. With private symbols there, programs cannot see the properties, and `stack` is left to an
 * accessor on Error.prototype.
 */
#include "internals.h"
#include "wtf_string.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The VM's pointer to its table of names lies a few words before its empty string. */
enum { VM_SEARCH_WORDS = 16 * 1024, MAX_DISTANCE_WORDS = 4, TABLE_WORDS = 512 };

/* The second word of a flat string is its C++ string. */
static wtf_string *impl_of(js_value cell)
{
    return ((wtf_string *const *)cell)[1];
}

typedef struct {
    wtf_string **slots;
    wtf_string *copy[TABLE_WORDS];
    ssize_t count;
} name_table;

/*
 * `slots` may be any word, so the kernel reads it, and gives an error where a load would crash. The
 * call is raw, as a sanitizer would check the range of a `write`.
 */
static void read_table(const int ends[2], name_table *table)
{
    table->count = 0;
    if (syscall(SYS_write, ends[1], table->slots, sizeof table->copy) > 0)
        table->count =
            read(ends[0], (void *)table->copy, sizeof table->copy) / (ssize_t)sizeof *table->copy;
}

static wtf_string **slot_of(const name_table *table, js_value name)
{
    for (ssize_t i = 0; js_is_string(name) && i < table->count; i++)
        if (table->copy[i] == impl_of(name))
            return table->slots + i;
    return NULL;
}

static bool find_table(name_table *table, js_value name)
{
    void *const *words = (void *const *)engine.vm;
    js_value empty = js_string("");
    size_t place = MAX_DISTANCE_WORDS;
    while (place < VM_SEARCH_WORDS && words[place] != empty)
        place++;

    int ends[2];
    if (place == VM_SEARCH_WORDS || pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0)
        return false;
    bool is_found = false;
    for (size_t distance = 1; !is_found && distance <= MAX_DISTANCE_WORDS; distance++) {
        table->slots = (wtf_string **)words[place - distance];
        read_table(ends, table);
        is_found = slot_of(table, name) != NULL;
    }
    close(ends[0]);
    close(ends[1]);
    return is_found;
}

/* The name itself if the table does not govern it. */
static js_value hide_name(const name_table *table, js_value name)
{
    wtf_string **slot = slot_of(table, name);
    if (!slot)
        return name;
    /* The table keeps the symbol's first reference. */
    *slot = wtf_private_symbol(impl_of(name)).string;
    js_value symbol = jsc_symbol(engine.vm, *slot);
    JSObjectRef proof = JSObjectMakeError(engine.context, 0, NULL, NULL);
    if (!proof || !JSObjectHasPropertyForKey(engine.context, proof, symbol, NULL)) {
        *slot = impl_of(name);
        return name;
    }
    /* `name` keeps the old one above zero. */
    wtf_string_release(impl_of(name));
    return symbol;
}

js_value js_hide_error_keys(js_value names)
{
    name_table table;
    if (!find_table(&table, js_get_index(names, 0)))
        return names;
    js_value keys = js_array(NULL, 0);
    for (uint32_t i = 0; keys && i < js_length(names); i++)
        if (!js_set_index(keys, i, hide_name(&table, js_get_index(names, i))))
            return NULL;
    return keys;
}
