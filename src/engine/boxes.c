/* Opaque objects that stand for something in C. */
#include "internals.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    const js_box_class *class;
    void *data;
} box_contents;

static JSClassRef box_class;

/* The engine walks a chain of classes to find an object's data, so the last answers are kept. */
enum { RECENT_BITS = 9 };
typedef struct {
    uintptr_t hidden_box;
    box_contents *contents;
} recent_box;
static _Thread_local recent_box recent[1 << RECENT_BITS];

/* A worker's thread-local data is scanned as part of its stack, where a pointer keeps a box alive.
 */
static uintptr_t hide(js_value box)
{
    return -(uintptr_t)box;
}

static recent_box *recent_slot(js_value box)
{
    return &recent[(uintptr_t)box * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS)];
}

static void finalize_box(JSObjectRef box)
{
    box_contents *contents = JSObjectGetPrivate(box);
    *recent_slot(box) = (recent_box){0};
    if (contents->data && contents->class->finalize)
        contents->class->finalize(contents->data);
    free(contents);
}

static void define_box_class(void)
{
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.attributes = kJSClassAttributeNoAutomaticPrototype;
    definition.className = "Native";
    definition.finalize = finalize_box;
    box_class = JSClassCreate(&definition);
}

js_value js_box(const js_box_class *class, void *data)
{
    static pthread_once_t defined = PTHREAD_ONCE_INIT;
    pthread_once(&defined, define_box_class);

    box_contents *contents = malloc(sizeof *contents);
    if (!contents)
        return js_throw_out_of_memory();
    *contents = (box_contents){class, data};
    if (class->native_size > 0)
        JSReportExtraMemoryCost(engine.context, class->native_size);
    return JSObjectMake(engine.context, box_class, contents);
}

/* Boxes are the only objects here that have private data. */
static box_contents *contents_of(js_value box)
{
    recent_box *slot = recent_slot(box);
    if (slot->hidden_box == hide(box))
        return slot->contents;
    box_contents *contents = js_is_object(box) ? JSObjectGetPrivate((JSObjectRef)box) : NULL;
    if (contents)
        *slot = (recent_box){hide(box), contents};
    return contents;
}

void *js_unbox(js_value box, const js_box_class *class)
{
    box_contents *contents = contents_of(box);
    return contents && contents->class == class ? contents->data : NULL;
}

void js_empty_box(js_value box)
{
    box_contents *contents = contents_of(box);
    if (contents)
        contents->data = NULL;
}
