/*
 * Values, strings and calls by JavaScriptCore's C++ symbols and layouts. The public API drops and
 * retakes the engine's lock around each native (136 ns against 7 here), cannot run microtasks on
 * demand, copies each string twice, and pins a buffer for good to read it. internals_check proves
 * each assumption for each build of the engine, so a changed engine gives a message and not a wrong
 * result.
 */
#include "internals.h"

#include "bytecode.h"
#include "wtf_string.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(js_value) == sizeof(uint64_t), "values are NaN-boxed in 64 bits");

void internals_initialize_main_thread(void)
{
    wtf_initialize_main_thread();
    regexp_limits_configure();
}

void *internals_throw(js_value exception)
{
    return jsc_throw(engine.vm, engine.context, exception);
}

void internals_drain_microtasks(void)
{
    jsc_drain_microtasks(engine.vm);
}

/* ---- Values that are not objects ---- */

#define INT_TAG UINT64_C(0xfffe000000000000)
#define DOUBLE_OFFSET (UINT64_C(1) << 49)
enum { BITS_NULL = 2, BITS_FALSE = 6, BITS_TRUE = 7, BITS_UNDEFINED = 10, NOT_A_CELL = 2 };

static uint64_t bits_of(js_value value)
{
    return (uintptr_t)value;
}

static js_value from_bits(uint64_t bits)
{
    return (js_value)(uintptr_t)bits;
}

js_value js_undefined(void)
{
    return from_bits(BITS_UNDEFINED);
}

js_value js_null(void)
{
    return from_bits(BITS_NULL);
}

js_value js_boolean(bool value)
{
    return from_bits(value ? BITS_TRUE : BITS_FALSE);
}

js_value js_int(int32_t value)
{
    return from_bits(INT_TAG | (uint32_t)value);
}

js_value js_number(double value)
{
    if (value >= INT32_MIN && value <= INT32_MAX) {
        int32_t whole = (int32_t)value;
        if (whole == value && (whole != 0 || !signbit(value)))
            return js_int(whole);
    }
    /* Any other NaN could be taken for a pointer. */
    double canonical = isnan(value) ? NAN : value;
    uint64_t bits;
    memcpy(&bits, &canonical, sizeof bits);
    return from_bits(bits + DOUBLE_OFFSET);
}

bool js_is_number(js_value value)
{
    return (bits_of(value) & INT_TAG) != 0;
}

bool internals_read_int(js_value value, int32_t *whole)
{
    *whole = (int32_t)(uint32_t)bits_of(value);
    return (bits_of(value) & INT_TAG) == INT_TAG;
}

double js_to_number(js_value value)
{
    int32_t whole;
    if (internals_read_int(value, &whole))
        return whole;
    if (!js_is_number(value))
        return NAN;
    double number;
    uint64_t bits = bits_of(value) - DOUBLE_OFFSET;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* ---- Cells ---- */

enum { CELL_TYPE_BYTE = 5, STRING_IS_ROPE = 1 };

typedef struct {
    uint64_t header;
    uintptr_t impl_or_rope;
} string_cell;

typedef struct {
    uint64_t header, properties, flags;
    js_value result;
} promise_cell;

enum { PROMISE_STATE = 3, PROMISE_HANDLED = 4 };

enum { VIEW_TRACKS_LENGTH = 1, VIEW_IS_RESIZABLE = 7 };

static _Thread_local js_layout layout;

const js_layout *js_checked_layout(void)
{
    return &layout;
}

int js_cell_type(js_value value)
{
    if (bits_of(value) & (INT_TAG | NOT_A_CELL))
        return -1;
    return ((const uint8_t *)value)[CELL_TYPE_BYTE];
}

bool js_is_string(js_value value)
{
    return js_cell_type(value) == layout.string_type;
}

bool js_is_object(js_value value)
{
    return js_cell_type(value) >= layout.object_type;
}

wtf_string *internals_string_of(js_value string)
{
    uintptr_t word = ((const string_cell *)string)->impl_or_rope;
    return word & STRING_IS_ROPE ? *jsc_flatten(string, engine.context) : (wtf_string *)word;
}

js_text js_text_of(js_value string)
{
    const wtf_string *impl = js_is_string(string) ? internals_string_of(string) : NULL;
    /* Flattening that runs out of memory has thrown, and the native's caller will see that. */
    return impl ? wtf_string_text(impl) : (js_text){"", 0, false};
}

static wtf_string *copy_text(js_text text)
{
    wtf_span chars = {text.chars, text.length};
    return text.wide ? wtf_utf16(chars).string : wtf_latin1(chars).string;
}

js_value internals_adopt_string(wtf_string *impl)
{
    js_value string = jsc_string(engine.vm, impl);
    wtf_string_release(impl);
    return string;
}

js_value internals_make_string(const void *chars, size_t length, bool wide)
{
    return internals_adopt_string(copy_text((js_text){chars, length, wide}));
}

bool js_inspect_promise(js_value value, js_promise_details *details)
{
    if (js_cell_type(value) != layout.promise_type)
        return false;
    const promise_cell *promise = (const promise_cell *)value;
    uint64_t flags = promise->flags >> layout.promise_flags_shift;
    details->state = (js_promise_state)(flags & PROMISE_STATE);
    details->handled = flags & PROMISE_HANDLED;
    details->result = details->state == JS_PENDING ? js_undefined() : promise->result;
    return true;
}

void internals_mark_handled(js_value promise)
{
    ((promise_cell *)promise)->flags |= (uint64_t)PROMISE_HANDLED << layout.promise_flags_shift;
}

static size_t element_size_of(js_value value)
{
    int type = js_cell_type(value);
    return type < 0 ? 0 : layout.element_size[type];
}

bool internals_is_view(js_value value)
{
    return element_size_of(value) > 0;
}

bool js_view_tracks_length(js_value value)
{
    return internals_is_view(value) && ((const view_cell *)value)->mode & VIEW_TRACKS_LENGTH;
}

uint8_t *internals_view_start(js_value view)
{
    return ((const view_cell *)view)->data;
}

bool internals_view_bytes(js_value value, js_bytes *bytes)
{
    size_t element_size = element_size_of(value);
    const view_cell *view = (const view_cell *)value;
    if (element_size == 0 || view->mode & VIEW_IS_RESIZABLE)
        return false;
    *bytes = (js_bytes){view->data, view->length * element_size};
    return true;
}

/* ---- Natives ---- */

static inline js_args begin_native(const call_frame *frame)
{
    /* A wish from before the call is not about it, and is left to the watchdog. */
    if (engine.sampler)
        atomic_store_explicit(engine.sampler->is_wanted, false, memory_order_relaxed);
    return (js_args){frame->arguments, frame->count_with_receiver - 1};
}

static inline js_value end_native(JSContextRef global, js_value result)
{
    if (engine_is_halted()) {
        halting_throw();
        return NULL;
    }
    if (!result)
        jsc_throw(engine.vm, global, js_take_exception());
    else if (engine.sampler && *engine.sampler->is_wanted)
        sampling_take();
    return result;
}

static js_value enter_native(JSContextRef global, const call_frame *frame)
{
    return end_native(global, natives_find(frame->callee)(begin_native(frame)));
}

static js_value enter_closure(JSContextRef global, const call_frame *frame)
{
    return end_native(global, closures_call(frame->callee, frame->receiver, begin_native(frame)));
}

/* Under `new`, the receiver's place holds new.target. */
static js_value enter_constructor(JSContextRef global, const call_frame *frame)
{
    return end_native(global,
                      closures_construct(frame->callee, frame->receiver, begin_native(frame)));
}

static js_value make_host_function(js_text name, host_function *body, host_function *constructor)
{
    wtf_string *impl = copy_text(name);
    js_value function =
        jsc_host_function(engine.vm, engine.context, 0, &impl, body, 0, 0, constructor, NULL);
    wtf_string_release(impl);
    return function;
}

js_value internals_make_function(const char *name)
{
    return make_host_function((js_text){name, strlen(name), false}, enter_native,
                              jsc_not_a_constructor);
}

js_value internals_make_closure(js_text name)
{
    return make_host_function(name, enter_closure, enter_constructor);
}

/* ---- The self-check ---- */

static const char samples_source[] =
    "(() => { const rejected = Promise.reject(9); rejected.catch(() => {});"
    "const buffer = new ArrayBuffer(16, { maxByteLength: 32 });"
    "return ['\\u3042b', Symbol(), new Promise(() => {}), Promise.resolve(7), rejected,"
    "new Uint8Array(buffer), new Uint16Array(new Uint16Array([1, 2, 3, 4]).buffer, 2, 3),"
    "new DataView(buffer, 0, 1), new Int8Array(), 1n << 64n] })()";

enum {
    WIDE,
    SYMBOL,
    PENDING,
    FULFILLED,
    REJECTED,
    RESIZABLE,
    PART,
    DATA_VIEW,
    INT8,
    BIGINT,
    COUNT
};

static bool values_hold(void)
{
    JSContextRef context = engine.context;
    return JSValueMakeUndefined(context) == js_undefined() &&
           JSValueMakeNull(context) == js_null() &&
           JSValueMakeBoolean(context, true) == js_boolean(true) &&
           JSValueMakeBoolean(context, false) == js_boolean(false) &&
           JSValueMakeNumber(context, -3) == js_int(-3) &&
           JSValueMakeNumber(context, 0.5) == js_number(0.5);
}

static bool strings_hold(const js_value *samples)
{
    layout.string_type = js_cell_type(samples[WIDE]);
    /* Strings, symbols and BigInts come before every kind of object. */
    int last = layout.string_type;
    last = js_cell_type(samples[SYMBOL]) > last ? js_cell_type(samples[SYMBOL]) : last;
    last = js_cell_type(samples[BIGINT]) > last ? js_cell_type(samples[BIGINT]) : last;
    layout.object_type = last + 1;

    js_text wide = js_text_of(samples[WIDE]);
    js_text narrow = js_text_of(internals_make_string("abc", 3, false));
    return js_is_object(js_object()) && wide.wide && wide.length == 2 &&
           ((const uint16_t *)wide.chars)[0] == 0x3042 && !narrow.wide && narrow.length == 3 &&
           memcmp(narrow.chars, "abc", 3) == 0;
}

static bool promises_hold(const js_value *samples)
{
    layout.promise_type = js_cell_type(samples[PENDING]);
    /* The flags are a JavaScript integer up to 2.52, and the top of a pointer from 2.54. */
    uint64_t flags = ((const promise_cell *)samples[FULFILLED])->flags;
    layout.promise_flags_shift = (flags & INT_TAG) == INT_TAG ? 0 : 48;

    js_promise_details pending, fulfilled, rejected;
    return js_inspect_promise(samples[PENDING], &pending) && pending.state == JS_PENDING &&
           js_inspect_promise(samples[FULFILLED], &fulfilled) && fulfilled.state == JS_FULFILLED &&
           fulfilled.result == js_int(7) && !fulfilled.handled &&
           js_inspect_promise(samples[REJECTED], &rejected) && rejected.state == JS_REJECTED &&
           rejected.result == js_int(9) && rejected.handled;
}

static bool views_hold(const js_value *samples)
{
    /* From Int8Array to DataView, in the engine's order. */
    static const uint8_t element_sizes[] = {1, 1, 1, 2, 2, 4, 4, 2, 4, 8, 8, 8, 1};
    int first = js_cell_type(samples[INT8]);
    if (js_cell_type(samples[DATA_VIEW]) - first != sizeof element_sizes - 1)
        return false;
    memcpy(&layout.element_size[first], element_sizes, sizeof element_sizes);

    js_bytes bytes;
    return !internals_view_bytes(samples[RESIZABLE], &bytes) &&
           js_view_tracks_length(samples[RESIZABLE]) &&
           !js_view_tracks_length(samples[DATA_VIEW]) &&
           internals_view_bytes(samples[PART], &bytes) && bytes.size == 6 &&
           memcmp(bytes.data, (const uint16_t[]){2, 3, 4}, 6) == 0;
}

static js_value second_of_two(js_args args)
{
    return args.count == 2 ? args.values[1] : js_null();
}

static bool natives_hold(void)
{
    js_value function = js_function("check", second_of_two);
    return function && js_call(function, JS_ARGS(js_int(1), js_int(2))) == js_int(2);
}

const char *internals_check(const js_layout *known)
{
    layout.engine_build = js_bytecode_version();
    if (known && known->engine_build == layout.engine_build && !known->has_warnings) {
        layout = *known;
        return NULL;
    }
    if (!values_hold())
        return "it encodes numbers in an unknown way";

    JSStringRef source = JSStringCreateWithUTF8CString(samples_source);
    JSObjectRef list = (JSObjectRef)JSEvaluateScript(engine.context, source, NULL, NULL, 1, NULL);
    JSStringRelease(source);
    if (!list)
        return "it cannot run a simple script";
    js_value samples[COUNT];
    for (unsigned i = 0; i < COUNT; i++)
        samples[i] = JSObjectGetPropertyAtIndex(engine.context, list, i, NULL);

    if (!strings_hold(samples))
        return "it lays out strings in an unknown way";
    if (!promises_hold(samples))
        return "it lays out promises in an unknown way";
    if (!views_hold(samples))
        return "it lays out typed arrays in an unknown way";
    if (!natives_hold())
        return "it passes arguments in an unknown way";
    if (!parcels_hold())
        return "it lays out ArrayBuffers in an unknown way";
    layout.has_warnings = !unofficial_check();
    layout.has_warnings |= !regexp_limits_check();
    return NULL;
}
