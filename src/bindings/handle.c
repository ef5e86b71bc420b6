#include "handle.h"

#include "record/watch.h"
#include "runtime/binding.h"

#include <stdlib.h>

static const js_box_class box_class = {"handle", NULL, 0};

static _Thread_local GQueue adopted;

static void close_all(void)
{
    for (GList *link = adopted.head; link; link = link->next)
        owned_handle_close(link->data);
}

void *owned_handle_new(const owned_handle_kind *kind, js_value owner)
{
    owned_handle *owned = calloc(1, kind->size);
    if (!owned)
        return (void *)js_throw_out_of_memory();
    js_value box = js_box(&box_class, owned);
    if (!box) {
        free(owned);
        return NULL;
    }
    *owned = (owned_handle){.kind = kind, .owner = js_hold(owner), .box = js_hold(box)};
    return owned;
}

js_value owned_handle_adopt(owned_handle *owned, rondo_handle *handle, const char *name)
{
    owned->handle = handle;
    owned->link.data = owned;
    g_queue_push_tail_link(&adopted, &owned->link);
    runtime_at_worker_end(close_all);
    handle->source.data = owned;
    handle->source.name = name;
    owned->cause = cause_begin(name, owned->owner);
    return owned->box;
}

void owned_handle_discard(owned_handle *owned)
{
    if (owned->link.data)
        g_queue_unlink(&adopted, &owned->link);
    js_empty_box(owned->box);
    if (owned->kind->release)
        owned->kind->release(owned);
    cause_end(&owned->cause);
    js_release(owned->on_close);
    js_release(owned->box);
    js_release(owned->owner);
    free(owned);
}

static owned_handle *open_handle_in(js_value box)
{
    owned_handle *owned = js_unbox(box, &box_class);
    return owned && owned->handle && !rondo_is_closing(owned->handle) ? owned : NULL;
}

void *owned_handle_of(js_value box, const owned_handle_kind *kind)
{
    owned_handle *owned = open_handle_in(box);
    return owned && owned->kind == kind ? owned : NULL;
}

js_value owned_handle_callback(const owned_handle *owned, js_value function, js_args args)
{
    return runtime_callback_for(owned->cause, function, owned->owner, args);
}

static void on_closed(rondo_handle *handle)
{
    owned_handle *owned = handle->source.data;
    if (owned->on_close)
        owned_handle_callback(owned, owned->on_close, JS_NO_ARGS);
    owned_handle_discard(owned);
}

void owned_handle_close(owned_handle *owned)
{
    if (rondo_is_closing(owned->handle))
        return;
    if (owned->before_close)
        owned->before_close(owned);
    rondo_close(owned->handle, on_closed);
}

static js_value close_handle(js_args args)
{
    owned_handle *owned = open_handle_in(js_arg(args, 0));
    if (!owned)
        return js_undefined();
    if (js_is_function(js_arg(args, 1)))
        owned->on_close = js_hold(js_arg(args, 1));
    owned_handle_close(owned);
    return js_undefined();
}

static js_value set_referenced(js_args args)
{
    owned_handle *owned = open_handle_in(js_arg(args, 0));
    if (owned)
        (js_is_true(js_arg(args, 1)) ? rondo_ref : rondo_unref)(owned->handle);
    return js_undefined();
}

static js_value set_close_listener(js_args args)
{
    owned_handle *owned = open_handle_in(js_arg(args, 0));
    if (owned && !owned->on_close)
        owned->on_close = js_hold(js_arg(args, 1));
    return js_undefined();
}

static js_value renew_cause(js_args args)
{
    owned_handle *owned = open_handle_in(js_arg(args, 0));
    if (owned) {
        cause_end(&owned->cause);
        owned->cause = cause_begin(owned->handle->source.name, owned->owner);
    }
    return js_undefined();
}

static js_value has_ref(js_args args)
{
    owned_handle *owned = open_handle_in(js_arg(args, 0));
    return js_boolean(owned && rondo_has_ref(owned->handle));
}

/* In the order of Use in lib/internal/handle.js. */
static const struct {
    source_role role;
    resource_type type;
    resource_access access;
} uses[] = {
    {ROLE_CHILD_STDIN, RESOURCE_PROCESS, ACCESS_WRITE},
    {ROLE_CHILD_STDOUT, RESOURCE_PROCESS, ACCESS_READ},
    {ROLE_CHILD_STDERR, RESOURCE_PROCESS, ACCESS_READ},
    {ROLE_CHILD_STDIO, RESOURCE_PROCESS, ACCESS_NONE},
    {ROLE_CHILD_IPC, RESOURCE_PROCESS, ACCESS_NONE},
    {ROLE_PARENT_IPC, RESOURCE_NONE, ACCESS_NONE},
    {ROLE_NONE, RESOURCE_THREAD, ACCESS_NONE},
    {ROLE_TO_WORKER, RESOURCE_THREAD, ACCESS_NONE},
    {ROLE_NONE, RESOURCE_FILE, ACCESS_READ},
};

static js_value describe(js_args args)
{
    owned_handle *owned = watch_is_on() ? open_handle_in(js_arg(args, 0)) : NULL;
    uint32_t use = js_to_int(js_arg(args, 1));
    if (!owned || use >= G_N_ELEMENTS(uses))
        return js_undefined();
    js_value name = js_arg(args, 2);
    g_autofree char *text = NULL;
    if (js_is_string(name) && !(text = js_to_c_string(name, NULL)))
        return NULL;
    source_resource touched = {.type = uses[use].type, .access = uses[use].access, .name = text};
    if (touched.type == RESOURCE_PROCESS) {
        touched.pid = js_to_int(js_arg(args, 3));
        touched.fd = js_to_int(js_arg(args, 4));
    } else {
        touched.number = js_to_int(js_arg(args, 3));
    }
    watch_set_resource(&owned->handle->source, uses[use].role, &touched);
    return js_undefined();
}

static const binding_function functions[] = {
    {"close", close_handle},
    {"setReferenced", set_referenced},
    {"setCloseListener", set_close_listener},
    {"renewCause", renew_cause},
    {"hasRef", has_ref},
    {"describe", describe},
    {0},
};

BINDING("handle", functions, NULL);
