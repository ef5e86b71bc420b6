#include "previews.h"

typedef struct {
    uint64_t header, properties;
    js_value target, handler;
} proxy_cell;

typedef struct {
    js_value position, collection, storage, kind;
} iterator_state;

typedef struct {
    uint64_t header, properties;
    iterator_state state;
} iterator_cell;

enum { ITERATOR_KINDS = 3 };

js_value js_proxy_handler(js_value proxy)
{
    js_value target = js_proxy_target(proxy);
    const proxy_cell *cell = (const proxy_cell *)proxy;
    return js_is_object(target) && cell->target == target ? cell->handler : js_undefined();
}

/* Compares bits alone, as the word may be no value at all. */
static int small_integer(js_value word, int limit)
{
    for (int number = 0; number < limit; number++) {
        if (word == js_int(number))
            return number;
    }
    return -1;
}

int js_copy_iterator(js_value iterator, js_value twin)
{
    if (!js_is_object(twin) || js_cell_type(iterator) != js_cell_type(twin))
        return -1;
    const iterator_state *from = &((const iterator_cell *)iterator)->state;
    iterator_state *to = &((iterator_cell *)twin)->state;
    if (to->position != js_int(0) || small_integer(to->kind, ITERATOR_KINDS) < 0)
        return -1;
    /* The collector need not be told: `iterator` keeps all of this alive. */
    *to = *from;
    return small_integer(to->kind, ITERATOR_KINDS);
}
