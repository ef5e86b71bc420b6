/* The handles behind fs.watch and fs.watchFile. */
#include "record/watch.h"
#include "bindings/handle.h"
#include "runtime/binding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    owned_handle owned;
    rondo_file_watcher watcher;
    bool wants_text;
} js_file_watcher;

typedef struct {
    owned_handle owned;
    rondo_timer timer;
} js_poller;

static const owned_handle_kind watcher_kind = {sizeof(js_file_watcher), NULL};
static const owned_handle_kind poller_kind = {sizeof(js_poller), NULL};

static js_value create_watcher(js_args args)
{
    js_file_watcher *self = owned_handle_new(&watcher_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    rondo_file_watcher_init(runtime_loop(), &self->watcher);
    return owned_handle_adopt(&self->owned, &self->watcher.handle, "file watcher");
}

static js_value name_value(const char *name, bool as_text)
{
    if (!name)
        return js_null();
    return as_text ? js_string_from_utf8(name, strlen(name)) : js_buffer_copy(name, strlen(name));
}

static void on_change(rondo_file_watcher *watcher, const char *name, int events)
{
    js_file_watcher *self = watcher->handle.source.data;
    const owned_handle *owned = &self->owned;
    owned_handle_callback(owned, js_get(owned->owner, "onEvent"),
                          JS_ARGS(js_int(events), name_value(name, self->wants_text)));
}

static js_value start_watcher(js_args args)
{
    js_file_watcher *self = owned_handle_of(js_arg(args, 0), &watcher_kind);
    if (!self)
        return js_int(-EBADF);
    char *path = js_to_c_string(js_arg(args, 1), NULL);
    if (!path)
        return NULL;
    self->wants_text = js_is_true(js_arg(args, 2));
    watch_set_resource(
        &self->watcher.handle.source, ROLE_NONE,
        &(source_resource){.type = RESOURCE_FILE, .access = ACCESS_READ, .path = path});
    int status = rondo_file_watcher_start(&self->watcher, on_change, path);
    free(path);
    return js_int(status);
}

static void on_interval(rondo_timer *timer)
{
    const owned_handle *owned = timer->handle.source.data;
    owned_handle_callback(owned, js_get(owned->owner, "onInterval"), JS_NO_ARGS);
}

static js_value create_poller(js_args args)
{
    js_poller *self = owned_handle_new(&poller_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    rondo_timer_init(runtime_loop(), &self->timer);
    js_value box = owned_handle_adopt(&self->owned, &self->timer.handle, "file poller");
    int64_t asked_ms = js_to_int64(js_arg(args, 1));
    uint64_t interval_ms = asked_ms < 1 ? 1 : (uint64_t)asked_ms;
    if (rondo_timer_start(&self->timer, on_interval, interval_ms, interval_ms) != 0)
        return js_throw_out_of_memory();
    return box;
}

static const binding_function functions[] = {
    {"createWatcher", create_watcher},
    {"startWatcher", start_watcher},
    {"createPoller", create_poller},
    {0},
};

BINDING("fs_watch", functions, NULL);
