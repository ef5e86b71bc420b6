#include "mock_engine.h"

#include <glib.h>
#include <string.h>

typedef struct OpaqueJSValue {
    double number;
    js_bytes bytes;
    GPtrArray *items;
    const js_box_class *class;
    void *boxed;
} mock;

static const mock undefined, booleans[] = {{.number = 0}, {.number = 1}};
static GPtrArray *values;
static long allocations_left;
static bool has_thrown;

static void free_value(void *data)
{
    mock *self = data;
    if (self->boxed)
        self->class->finalize(self->boxed);
    if (self->items)
        g_ptr_array_unref(self->items);
    g_free(self->bytes.data);
    g_free(self);
}

static js_value keep(mock made)
{
    mock *kept = g_memdup2(&made, sizeof made);
    g_ptr_array_add(values, kept);
    return kept;
}

static bool may_allocate(void)
{
    return allocations_left-- != 0 || js_throw_out_of_memory();
}

void mock_fail_each_allocation(void (*scene)(const uint8_t *bytes, size_t size),
                               const uint8_t *bytes, size_t size)
{
    long failing = 0;
    do {
        values = g_ptr_array_new_with_free_func(free_value);
        allocations_left = failing++;
        scene(bytes, size);
        g_ptr_array_unref(values);
    } while (allocations_left < 0);
}

js_value mock_checked(js_value result)
{
    g_assert_true(has_thrown == !result);
    has_thrown = false;
    return result;
}

js_value mock_bytes(const void *data, size_t size)
{
    return keep((mock){.bytes = {g_memdup2(data, size), size}});
}

js_value mock_list(js_args items)
{
    GPtrArray *list = g_ptr_array_new();
    for (size_t i = 0; i < items.count; i++) {
        g_assert_nonnull(items.values[i]);
        g_ptr_array_add(list, (void *)items.values[i]);
    }
    return keep((mock){.items = list});
}

js_value js_throw_out_of_memory(void)
{
    has_thrown = true;
    return NULL;
}

js_value js_throw_error(const char *type, const char *format, ...)
{
    g_error("%s: %s", type, format);
}

js_value js_undefined(void)
{
    return &undefined;
}

bool js_is_undefined(js_value value)
{
    return value == &undefined;
}

js_value js_boolean(bool value)
{
    return &booleans[value];
}

bool js_is_true(js_value value)
{
    return value == js_boolean(true);
}

js_value js_number(double value)
{
    return keep((mock){.number = value});
}

js_value js_int(int32_t value)
{
    return js_number(value);
}

int64_t js_to_int64(js_value value)
{
    return (int64_t)value->number;
}

int32_t js_to_int(js_value value)
{
    return (int32_t)js_to_int64(value);
}

js_value js_buffer_copy(const void *data, size_t size)
{
    return may_allocate() ? mock_bytes(data, size) : NULL;
}

js_value js_buffer_adopt(void *data, size_t size)
{
    g_autofree void *adopted = data;
    return js_buffer_copy(adopted, size);
}

js_bytes js_bytes_of(js_value value)
{
    return value->bytes;
}

js_value js_string_from_latin1(const char *bytes, size_t size)
{
    return js_buffer_copy(bytes, size);
}

js_value js_string(const char *utf8)
{
    return js_buffer_copy(utf8, strlen(utf8));
}

js_text js_text_of(js_value string)
{
    return (js_text){string->bytes.data, string->bytes.size, false};
}

js_value js_array(const js_value *items, size_t count)
{
    return may_allocate() ? mock_list((js_args){items, count}) : NULL;
}

uint32_t js_length(js_value array)
{
    return array->items ? array->items->len : 0;
}

js_value js_get_index(js_value object, uint32_t index)
{
    return index < js_length(object) ? object->items->pdata[index] : js_undefined();
}

/* The bindings only ever append. */
bool js_set_index(js_value object, uint32_t index, js_value value)
{
    if (!value || !may_allocate())
        return false;
    g_assert_cmpuint(index, ==, object->items->len);
    g_ptr_array_add(object->items, (void *)value);
    return true;
}

js_value js_object(void)
{
    return js_array(NULL, 0);
}

bool js_set(js_value object, const char *key, js_value value)
{
    (void)key;
    return object && js_set_index(object, js_length(object), value);
}

js_value js_box(const js_box_class *class, void *data)
{
    return may_allocate() ? keep((mock){.class = class, .boxed = data}) : NULL;
}

void *js_unbox(js_value box, const js_box_class *class)
{
    return box->class == class ? box->boxed : NULL;
}

void js_empty_box(js_value box)
{
    ((mock *)box)->boxed = NULL;
}
