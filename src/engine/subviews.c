/*
 * Makes views of one subclass of Uint8Array. The engine's constructor spends most of its time on
 * its arguments and on finding the subclass's structure. The step that follows is not exported, but
 * its parts are, except for taking a cell from the allocator's current run of free ones. When that
 * run is used up, the caller turns to the constructor, which starts the next.
 */
#include "views.h"

#include "method_tables.h"

#include <string.h>

/* The start of a C++ LocalAllocator. */
typedef struct cell_allocator {
    const void *previous, *next, *directory;
    uintptr_t free_start, free_end;
} cell_allocator;

/* Room to spare for a C++ ConstructionContext. */
typedef struct view_plan {
    uintptr_t words[16];
} view_plan;

/* An engine asks for this once, with its first Uint8Array. */
cell_allocator *jsc_make_view_allocator(void *heap)
{
    return engine.subviews.allocator = ORIGINAL(jsc_make_view_allocator)(heap);
}

static uint32_t structure_id_of(const void *cell)
{
    return *(const uint32_t *)cell;
}

/* A view that has an ArrayBuffer keeps its address just before its properties. */
static void *buffer_of(const view_cell *view)
{
    return ((void *const *)(uintptr_t)view->properties)[-1];
}

static view_cell *make_view(void *structure, void *buffer, size_t offset, size_t length)
{
    /* This may collect, so it comes before the look at the allocator. */
    view_plan plan;
    jsc_plan_view(&plan, engine.vm, structure, &buffer, offset, (optional_size){length, true});
    cell_allocator *allocator = engine.subviews.allocator;
    if (allocator->free_start >= allocator->free_end)
        return NULL;
    view_cell *view = (view_cell *)allocator->free_start;
    allocator->free_start += sizeof *view;
    jsc_construct_view(view, engine.vm, &plan);
    jsc_finish_view(view, engine.vm);
    return view;
}

js_value js_subview(js_value whole, size_t start, size_t length)
{
    const view_cell *view = (const view_cell *)whole;
    bool is_suitable = engine.subviews.structure && js_cell_type(whole) >= 0 &&
                       structure_id_of(view) == engine.subviews.structure_id &&
                       view->mode == engine.subviews.mode && view->data && start <= view->length &&
                       length <= view->length - start;
    return is_suitable ? (js_value)make_view(engine.subviews.structure, buffer_of(view),
                                             view->offset + start, length)
                       : NULL;
}

/* ---- The self-check ---- */

enum { SAMPLE_OFFSET = 2, SAMPLE_LENGTH = 3, BLOCK_SIZE = 16 * 1024, MOST_TRIES = 64 };

/* A view by the engine that was seen to take one cell of the run, and left another. Or NULL. */
static const view_cell *watch_allocation(js_value buffer)
{
    const cell_allocator *allocator = engine.subviews.allocator;
    /* An engine's first few cells come from elsewhere, and any may be the last of a run. */
    for (int i = 0; i < MOST_TRIES; i++) {
        uintptr_t start = allocator->free_start, end = allocator->free_end;
        const view_cell *view = (const view_cell *)JSObjectMakeTypedArrayWithArrayBufferAndOffset(
            engine.context, kJSTypedArrayTypeUint8Array, (JSObjectRef)buffer, SAMPLE_OFFSET,
            SAMPLE_LENGTH, NULL);
        bool is_run = end - start > sizeof *view && end - start < BLOCK_SIZE &&
                      (end - start) % sizeof *view == 0;
        if (is_run && (uintptr_t)view == start && allocator->free_start == start + sizeof *view &&
            allocator->free_end == end)
            return view;
    }
    return NULL;
}

static void *structure_of(const void *cell)
{
    JSGlobalContextRef scratch = JSGlobalContextCreateInGroup(engine.vm, NULL);
    uintptr_t start = method_tables_first_structure(scratch);
    JSGlobalContextRelease(scratch);
    return start ? (void *)(start + structure_id_of(cell)) : NULL;
}

static bool are_alike(const view_cell *a, const view_cell *b)
{
    return js_cell_type((js_value)a) == js_cell_type((js_value)b) && a->data == b->data &&
           a->length == b->length && a->offset == b->offset && a->mode == b->mode &&
           buffer_of(a) == buffer_of(b);
}

bool js_start_subviews(js_value subclass)
{
    if (!engine.subviews.allocator || !js_is_object(subclass) ||
        unofficial_missing(FEATURE_SUBVIEWS) || unofficial_missing(FEATURE_CONTEXTS))
        return true;
    js_value buffer = js_buffer_copy("sample", strlen("sample"));
    if (!buffer)
        return false;
    const view_cell *model = watch_allocation(buffer);
    void *base = model && model->properties ? structure_of(model) : NULL;
    if (!base || buffer_of(model) != ((const buffer_cell *)buffer)->buffer)
        return true;

    void *structure = jsc_subclass_structure(engine.context, subclass, base);
    const view_cell *made = NULL;
    for (int i = 0; structure && !made && i < MOST_TRIES && watch_allocation(buffer); i++)
        made = make_view(structure, buffer_of(model), SAMPLE_OFFSET, SAMPLE_LENGTH);
    if (!made || !are_alike(made, model))
        return true;
    /* It keeps the structure alive. */
    js_hold((js_value)made);
    engine.subviews.structure = structure;
    engine.subviews.structure_id = structure_id_of(made);
    engine.subviews.mode = made->mode;
    return true;
}
