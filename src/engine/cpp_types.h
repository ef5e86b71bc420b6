/* The C++ types that the engine's unofficial functions take and give, as C sees them. */
#ifndef RONDO_ENGINE_CPP_TYPES_H
#define RONDO_ENGINE_CPP_TYPES_H

#include "engine.h"

/* The engine's counted string. internals_check proves this layout. */
typedef struct {
    uint32_t references;
    uint32_t length;
    const void *chars;
    uint32_t flags;
} wtf_string;

enum { WTF_STRING_REFERENCE = 2, WTF_STRING_IS_LATIN1 = 4 };

/* Too large for registers, so it is returned through memory, as a Ref<> or a String is. */
typedef struct {
    union {
        void *object;
        wtf_string *string; /* may be NULL */
    };
    uintptr_t unused[3];
} wtf_ref;

typedef struct {
    const void *chars;
    size_t length;
} wtf_span;

typedef struct {
    const void *chars;
    uint32_t length;
    bool is_latin1;
} wtf_string_view;

typedef struct {
    wtf_string **strings;
    uint32_t capacity, size;
} wtf_string_vector;

typedef struct {
    size_t value;
    bool is_set;
} optional_size;

typedef struct {
    uint32_t line, column;
} line_and_column;

/* A stack grows down from its origin. */
typedef struct {
    uintptr_t origin, bound;
} stack_bounds;

typedef struct call_frame {
    const struct call_frame *caller;
    const void *return_address, *code;
    js_value callee;
    uint32_t count_with_receiver, offset;
    js_value receiver;
    js_value arguments[];
} call_frame;

typedef struct {
    js_value value, getter, setter;
    unsigned attributes, seen;
} descriptor;

typedef const struct property_name *property_name;

/* Each of these is laid out by the one file that uses it, or not at all. */
struct buffer_contents;
struct cell_allocator;
struct date_cell;
struct marker;
struct numbered_job;
struct OpaqueJSWeak;
struct property_slot;
struct provider;
struct put_slot;
struct releaser;
struct source_code;
struct source_key;
struct weak_map;
struct view_plan;

#endif
