/* The language's operations on any value. Unlike engine.h's, they may run the program's code. */
#ifndef RONDO_ENGINE_REFLECTION_H
#define RONDO_ENGINE_REFLECTION_H

#include "engine.h"

bool js_is_symbol(js_value value);
bool js_is_key(js_value value); /* a string or a symbol */
bool js_is_bigint(js_value value);
bool js_is_array(js_value value); /* a proxy is not one */
bool js_is_date(js_value value);
bool js_is_constructor(js_value value);
bool js_is_strictly_equal(js_value left, js_value right);

bool js_coerce_to_boolean(js_value value);
js_value js_coerce_to_object(js_value value);

/* As js_string, but a recent name gives the same string, which is quicker to look up. */
js_value js_key(const char *name);

/* `object` must be one, and a key is any value. A question gives a boolean. */
js_value js_get_key(js_value object, js_value key);
bool js_set_key(js_value object, js_value key, js_value value); /* as in sloppy code */
js_value js_has_key(js_value object, js_value key);
js_value js_delete_key(js_value object, js_value key);
js_value js_prototype_of(js_value object);
js_value js_object_with_prototype(js_value object_or_null);

js_value js_construct(js_value constructor, js_args args);

js_value js_date(double time_ms);
js_value js_bigint(int64_t value);
js_value js_unsigned_bigint(uint64_t value);
uint64_t js_bigint_low_bits(js_value bigint); /* in two's complement */
js_value js_promise(js_value *resolve, js_value *reject);

/* Memory outside the heap that only a collection can free. */
void js_report_external_memory(size_t size);

#endif
