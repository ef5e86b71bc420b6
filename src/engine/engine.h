/*
 * JavaScript, as the rest of rondo sees it. Each thread has at most one engine, and every function
 * here acts on the calling thread's.
 *
 * A function that can throw returns NULL (or false) and leaves the exception pending. Either pass
 * that on, as a native does by returning NULL, or call js_take_exception.
 *
 * The collector scans the C stack but not the C heap: a value stored anywhere else needs js_hold.
 */
#ifndef RONDO_ENGINE_H
#define RONDO_ENGINE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef const struct OpaqueJSValue *js_value;

/* ---- The engine's life ---- */

/* What checking one build of the engine has shown: the numbers that differ between versions. */
typedef struct {
    uint32_t engine_build;
    bool has_warnings; /* then the checks run, and warn, at each start */
    int string_type, object_type, promise_type;
    unsigned promise_flags_shift;
    uint8_t element_size[UINT8_MAX + 1]; /* by cell type; 0 for what is not a view */
} js_layout;

/*
 * Returns NULL, or why the engine cannot start. The first call is on the main thread. It checks the
 * engine, unless `known` is from this very build of it.
 */
const char *js_start(const js_layout *known);
const js_layout *js_checked_layout(void);
void js_stop(void);

/* Before the first js_start: optimize later, as suits a run of a second or so. */
void js_expect_short_run(void);

/* Before js_start: the engine is to compile and collect on the program's thread. False if it
 * cannot. */
bool js_forgo_threads(void);
/* Whether the process may now be forked. It must not use the engine again; one fork at a time may.
 */
bool js_prepare_forks(void);
/* NULL, or why the engine cannot go on. */
const char *js_resume_in_fork(void);

/*
 * Once any thread raises the flag, running JavaScript ends at its next native or within a few
 * milliseconds, and every call fails. WebAssembly needs wasm_halting.h too. False if it threw.
 */
bool js_halt_when(const atomic_bool *flag);
bool js_is_halted(void);
/*
 * Calls `function`, and asks `is_over` every few milliseconds of processor time. If it says yes,
 * the call alone is halted and gives undefined. `is_over` must not touch the engine.
 */
js_value js_call_until(js_value function, bool (*is_over)(void *data), void *data);

typedef struct {
    double interval_s; /* of the thread's processor time; `take` may change it */
    atomic_bool
        *is_wanted;     /* any thread raises it, to have a sample as the running native returns */
    void (*take)(void); /* may ask for a backtrace, and call code that the program cannot see */
} js_sampler;

/* Before js_start, on the main thread. The sampler must outlive the engine. */
void js_set_sampler(const js_sampler *sampler);
/*
 * Calls `run` from a native, on the main thread. Otherwise each callback and microtask would be an
 * outermost entry, at which the engine resets its date cache and its watchdog.
 */
void js_run_in_one_entry(void (*run)(void));

js_value js_global(void);
js_value js_evaluate(js_value source, const char *url, int first_line);
/* Parses without running; false with the SyntaxError pending. */
bool js_check_syntax(js_value source, const char *url, int first_line);
/* Whether the parser refuses a literal of these parts, though they are valid. All are strings. */
bool js_misjudges_regexp(js_value literal, js_value pattern, js_value flags);
void js_collect_garbage(void);

/* In bytes. `external` is the size of all ArrayBuffers, and is part of the other two. */
typedef struct {
    size_t used, capacity, external;
} js_heap_sizes;

bool js_measure_heap(js_heap_sizes *sizes);

/* In bytes: the whole process's compiled code, and this engine's references to held values. */
typedef struct {
    size_t code, holds;
} js_heap_details;

bool js_detail_heap(js_heap_details *details);
/*
 * Once for an engine. `on_reached` interrupts the program when more than `size` bytes outlive a
 * full collection, and must end the process or halt the engine. False if it threw.
 */
bool js_limit_heap(size_t size, void (*on_reached)(void));
size_t js_heap_limit(void); /* 0 for none */
/* Makes dates follow a changed TZ variable. */
bool js_reload_time_zone(void);
typedef struct {
    double from_ms, until_ms, offset_ms;
} js_zone_span;
/* The time around `time_ms` in which Intl gives a zone one offset. If unknown, NaN for all time. */
js_zone_span js_zone_span_at(const char *zone, double time_ms);
/* Makes the errors that the engine throws keep these properties under private symbols, and gives
 * each one's key from now on. `names` is as Object.keys gives it. */
js_value js_hide_error_keys(js_value names);

/* Whether its Promise.prototype.finally may take fewer microtasks than the standard's. */
bool js_hurries_finally(void);
/* Whether this engine can give up on a long match unseen, and the next function can tell. */
bool js_regexp_needs_guard(void);
/* For the strings of a valid pattern. False, with a RangeError, if the engine did give up. */
bool js_regexp_confirm_no_match(js_value source, js_value flags, js_value text, int32_t start);
/* Microtasks run here and nowhere else. */
void js_run_microtasks(void);
/* `listener(promise, reason)` hears of each rejection still unhandled when microtasks run out. */
void js_on_unhandled_rejection(js_value listener);

/* The engine's chores: collector timers, finalizers, WebAssembly compiled on other threads. */
int js_chores_fd(void);  /* readable when js_run_chores has something to do */
int js_run_chores(void); /* 0 or a negative errno */

/* ---- Values ---- */

js_value js_undefined(void);
js_value js_null(void);
js_value js_boolean(bool value);
js_value js_int(int32_t value);
js_value js_number(double value);
js_value js_object(void);
js_value js_array(const js_value *items, size_t count);

bool js_is_undefined(js_value value);
bool js_is_number(js_value value);
bool js_is_string(js_value value);
bool js_is_object(js_value value);
bool js_is_function(js_value value);

/* These never run JavaScript. Another type gives false, NaN or 0; a number too large saturates. */
bool js_is_true(js_value value);
double js_to_number(js_value value);
int32_t js_to_int(js_value value);
int64_t js_to_int64(js_value value); /* from a number or a BigInt */

/* The setters take a NULL value as a failure to pass on, so constructors can nest in them. */
js_value js_get(js_value object, const char *key);
js_value js_get_index(js_value object, uint32_t index);
bool js_set(js_value object, const char *key, js_value value);
bool js_set_index(js_value object, uint32_t index, js_value value);
uint32_t js_length(js_value array); /* 0 for what is not an array */

js_value js_hold(js_value value); /* returns its argument; holds are counted */
void js_release(js_value value);  /* accepts NULL */

/* ---- What a program cannot ask ---- */

typedef enum { JS_PENDING, JS_FULFILLED, JS_REJECTED } js_promise_state;

typedef struct {
    js_promise_state state;
    bool handled;
    js_value result; /* undefined while pending */
} js_promise_details;

bool js_inspect_promise(js_value value, js_promise_details *details); /* false: no promise */
js_value js_proxy_target(js_value value);                             /* undefined: no proxy */
/* A number shared by objects of one built-in kind (Map, Error, ...); -1 for a primitive. */
int js_cell_type(js_value value);
/* Whether it is a view whose length follows that of its buffer. */
bool js_view_tracks_length(js_value value);
/* The own enumerable string keys that are not indices; undefined if the engine cannot tell. */
js_value js_named_keys(js_value list);

/* ---- Calls and exceptions ---- */

typedef struct {
    const js_value *values;
    size_t count;
} js_args;

typedef js_value js_native(js_args args);

/* The function lives as long as the engine. */
js_value js_function(const char *name, js_native *native);

static inline js_value js_arg(js_args args, size_t index)
{
    return index < args.count ? args.values[index] : js_undefined();
}

#define JS_ARGS(...)                                                                               \
    ((js_args){(const js_value[]){__VA_ARGS__},                                                    \
               sizeof((const js_value[]){__VA_ARGS__}) / sizeof(js_value)})
#define JS_NO_ARGS ((js_args){NULL, 0})

/* A plain call, with no drain. A NULL argument is a failure to pass on. */
js_value js_call(js_value function, js_args args);
js_value js_call_method(js_value function, js_value receiver, js_args args);

/* Each makes an exception pending and returns NULL. `type` names a constructor: "RangeError". */
js_value js_throw(js_value exception);
js_value js_throw_error(const char *type, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
js_value js_throw_out_of_memory(void);
js_value js_take_exception(void);

/* ---- Strings ---- */

/* A view of a string's own characters, valid while the string is reachable. */
typedef struct {
    const void *chars; /* Latin-1 bytes, or UTF-16 units if wide */
    size_t length;
    bool wide;
} js_text;

js_text js_text_of(js_value string); /* empty for any other type */

/* Lone surrogates become U+FFFD. Writing stops at a whole character; `units_read` may be NULL. */
size_t js_text_utf8_size(js_text text);
size_t js_text_write_utf8(js_text text, char *out, size_t capacity, size_t *units_read);

js_value js_string(const char *utf8);
js_value js_string_from_utf8(const char *bytes, size_t size); /* bad bytes become U+FFFD */
js_value js_string_from_latin1(const char *bytes, size_t size);
js_value js_string_from_utf16(const uint16_t *units, size_t length);
/* These take over memory from malloc, also on failure, which spares a copy of a long text. */
js_value js_string_taking(js_text);
js_value js_string_taking_utf8(char *bytes, size_t size);

/* A string as UTF-8, or a copy of bytes, with a NUL after it. The caller frees; `size` may be NULL.
 */
char *js_to_c_string(js_value string_or_bytes, size_t *size);

/* ---- Bytes ---- */

typedef struct {
    uint8_t *data;
    size_t size;
} js_bytes;

/* Of a typed array, DataView or ArrayBuffer; empty for the rest. Valid until JavaScript next runs.
 */
js_bytes js_bytes_of(js_value value);
/* The same, but valid while the value is held: its buffer can never be detached again. */
js_bytes js_pin_bytes(js_value value);

js_value js_buffer_copy(const void *data, size_t size); /* an ArrayBuffer */
js_value js_buffer_adopt(void *data, size_t size);      /* owns malloc'd data, also on failure */
/* `release` may be NULL, and may be called on any thread. */
js_value js_buffer_over(void *data, size_t size, void (*release)(void *data, void *context),
                        void *context);

/* The memory of an ArrayBuffer, apart from any engine. Any thread that has one may use it. */
typedef struct js_parcel js_parcel;

js_parcel *js_parcel_pack(js_value buffer); /* detaches it, unless it is shared or pinned */
js_value js_parcel_open(js_parcel *parcel); /* once, unless it is shared */
void js_parcel_free(js_parcel *parcel);

/* ---- Boxes: opaque objects that stand for something in C ---- */

typedef struct {
    const char *name;
    void (*finalize)(void *data); /* may be NULL; must not touch the engine */
    size_t native_size;           /* tells the collector what an unreachable box costs */
} js_box_class;

js_value js_box(const js_box_class *class, void *data);
void *js_unbox(js_value box, const js_box_class *class); /* NULL if emptied, or not of that class */
void js_empty_box(js_value box);                         /* the finalizer will not run */

#endif
