/* The step of lib/internal/net/shared_text.js that a terminated worker must not leave half done. */
#include "runtime/binding.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    _Atomic uint32_t version; /* odd while the text is being replaced */
    uint32_t size;
    char text[];
} shared_text;

static js_value publish(js_args args)
{
    uint32_t version = (uint32_t)js_to_int(js_arg(args, 1));
    js_bytes memory = js_bytes_of(js_arg(args, 0)), text = js_bytes_of(js_arg(args, 2));
    if (memory.size < sizeof(shared_text) + text.size)
        return js_throw_error("RangeError", "The text does not fit its memory");
    shared_text *shared = (shared_text *)memory.data;
    if (!atomic_compare_exchange_strong(&shared->version, &version, version + 1))
        return js_undefined();
    shared->size = (uint32_t)text.size;
    if (text.size > 0)
        memcpy(shared->text, text.data, text.size);
    atomic_store(&shared->version, version + 2);
    return js_int((int32_t)(version + 2));
}

static const binding_function functions[] = {{"publish", publish}, {0}};

BINDING("shared_text", functions, NULL);
