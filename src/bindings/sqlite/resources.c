/* The lives of databases, statements and sessions. */
#include "runtime/runtime.h"
#include "sqlite.h"

#include <stdlib.h>

typedef struct {
    sql_kind kind;
    void *handle; /* NULL once it is closed */
    void (*close)(void *handle);
    GQueue parts, *siblings;
    GList link;
} resource;

static _Thread_local GQueue databases;
/* Closing may touch the engine, which a finalizer must not. */
static _Thread_local GSList *collected;

static void close_resource(resource *self)
{
    if (!self->handle)
        return;
    while (self->parts.head)
        close_resource(self->parts.head->data);
    g_queue_unlink(self->siblings, &self->link);
    sql_is_mute = true;
    self->close(g_steal_pointer(&self->handle));
    sql_is_mute = false;
}

static void finalize(void *data)
{
    if (((resource *)data)->handle)
        collected = g_slist_prepend(collected, data);
    else
        g_free(data);
}

static const js_box_class box_class = {"sqlite", finalize, 4096};

void sql_sweep(void)
{
    g_autoptr(GSList) list = g_steal_pointer(&collected);
    for (GSList *item = list; item; item = item->next) {
        close_resource(item->data);
        g_free(item->data);
    }
}

/* Closing moves a write-ahead log into its database's file. */
static void close_all(void)
{
    sql_sweep();
    while (databases.head)
        close_resource(databases.head->data);
}

/* A statement that is running cannot be closed. Its log stays, and the next to open it reads that.
 */
static void close_at_exit(void)
{
    if (sql_hook_depth == 0)
        close_all();
}

js_value sql_box(sql_kind kind, void *handle, void (*close)(void *handle), js_value database)
{
    resource *owner = database ? js_unbox(database, &box_class) : NULL;
    resource *self = g_new(resource, 1);
    *self = (resource){
        kind, handle, close, G_QUEUE_INIT, owner ? &owner->parts : &databases, {.data = self}};
    g_queue_push_tail_link(self->siblings, &self->link);
    runtime_at_worker_end(close_all);
    static atomic_flag is_registered = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&is_registered) && at_quick_exit(close_at_exit) != 0)
        atomic_flag_clear(&is_registered);
    js_value box = js_box(&box_class, self);
    if (!box)
        finalize(self);
    return box;
}

void *sql_handle(js_args args, sql_kind kind)
{
    const resource *self = js_unbox(js_arg(args, 0), &box_class);
    if (self && self->kind == kind && self->handle)
        return self->handle;
    return (void *)js_throw_error("Error", "This object of SQLite's is closed");
}

static js_value close_box(js_args args)
{
    resource *self = js_unbox(js_arg(args, 0), &box_class);
    if (self)
        close_resource(self);
    return js_undefined();
}

static js_value is_open(js_args args)
{
    const resource *self = js_unbox(js_arg(args, 0), &box_class);
    return js_boolean(self && self->handle);
}

static js_value close_statements(js_args args)
{
    resource *self = js_unbox(js_arg(args, 0), &box_class);
    for (GList *link = self ? self->parts.head : NULL; link;) {
        resource *part = link->data;
        link = link->next;
        if (part->kind == SQL_STATEMENT)
            close_resource(part);
    }
    return js_undefined();
}

static js_value sweep(js_args args)
{
    (void)args;
    sql_sweep();
    return js_undefined();
}

const binding_function sql_resource_natives[] = {
    {"close", close_box},
    {"isOpen", is_open},
    {"closeStatements", close_statements},
    {"sweep", sweep},
    {0},
};
