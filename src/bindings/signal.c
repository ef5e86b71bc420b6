/* Signals, for lib/internal/process/signals.js. */
#include "handle.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

typedef struct {
    owned_handle owned;
    rondo_signal listener;
} js_signal;

static const owned_handle_kind signal_kind = {sizeof(js_signal), NULL};

static js_value create(js_args args)
{
    js_signal *self = owned_handle_new(&signal_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    rondo_signal_init(runtime_loop(), &self->listener);
    return owned_handle_adopt(&self->owned, &self->listener.handle, "signal");
}

static void on_signal(rondo_signal *listener, int number)
{
    const owned_handle *owned = listener->handle.source.data;
    owned_handle_callback(owned, js_get(owned->owner, "onSignal"), JS_ARGS(js_int(number)));
}

static js_value start(js_args args)
{
    js_signal *self = owned_handle_of(js_arg(args, 0), &signal_kind);
    int number = js_to_int(js_arg(args, 1));
    if (self && sigabbrev_np(number))
        watch_set_resource(&self->listener.handle.source, ROLE_NONE,
                           &(source_resource){.type = RESOURCE_SIGNAL, .number = number});
    return js_int(self ? rondo_signal_start(&self->listener, on_signal, number) : -EBADF);
}

static js_value send_signal(js_args args)
{
    steer_note_kill();
    return js_int(kill(js_to_int(js_arg(args, 0)), js_to_int(js_arg(args, 1))) == 0 ? 0 : -errno);
}

static const binding_function functions[] = {
    {"create", create},
    {"start", start},
    {"kill", send_signal},
    {0},
};

BINDING("signal", functions, NULL);
