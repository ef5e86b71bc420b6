/* Starting and stopping a worker's thread. All else passes through its control port. */
#include "environment.h"
#include "handle.h"
#include "port.h"
#include "runtime/binding.h"
#include "runtime/thread.h"

#include <errno.h>

typedef struct {
    owned_handle owned;
    rondo_wakeup ended;
    runtime_thread thread;
    bool is_running;
    channel_end *control;
    environment *variables;
    js_value on_exit;
} worker;

/* The worker that this thread is. */
static _Thread_local worker *current;

static void on_thread_start(runtime_thread *thread)
{
    current = (worker *)((char *)thread - offsetof(worker, thread));
    environment_use(current->variables);
}

static void join_thread(owned_handle *owned)
{
    worker *self = (worker *)owned;
    if (self->is_running)
        runtime_thread_join(&self->thread);
    self->is_running = false;
}

static void release_worker(owned_handle *owned)
{
    worker *self = (worker *)owned;
    if (self->control)
        channel_close(self->control);
    environment_release(self->variables);
    js_release(self->on_exit);
}

static const owned_handle_kind worker_kind = {sizeof(worker), release_worker};

static void on_ended(rondo_wakeup *wakeup)
{
    worker *self = wakeup->handle.source.data;
    owned_handle_close(&self->owned);
    runtime_callback_method(self->on_exit, self->owned.owner,
                            JS_ARGS(js_int(self->thread.exit_status),
                                    js_string(self->thread.problem),
                                    js_boolean(self->thread.has_reached_heap_limit)));
}

static js_value start(js_args args)
{
    worker *self = owned_handle_new(&worker_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    self->owned.before_close = join_thread;
    self->on_exit = js_hold(js_arg(args, 3));
    self->thread.on_start = on_thread_start;
    self->thread.heap_limit_mb = (size_t)js_to_int64(js_arg(args, 4));
    rondo_wakeup_init(runtime_loop(), &self->ended, on_ended);
    js_value box = owned_handle_adopt(&self->owned, &self->ended.handle, "Worker");
    if (!environment_make(js_arg(args, 2), &self->variables)) {
        owned_handle_close(&self->owned);
        return NULL;
    }
    self->control = port_detach(js_arg(args, 1));
    int status = self->control ? runtime_thread_start(&self->thread, &self->ended) : -EINVAL;
    self->is_running = status == 0;
    if (status)
        owned_handle_close(&self->owned);
    return status ? js_int(status) : box;
}

static js_value stop(js_args args)
{
    worker *self = owned_handle_of(js_arg(args, 0), &worker_kind);
    if (self)
        runtime_thread_stop(&self->thread, 1);
    return js_undefined();
}

static js_value open_control(js_args args)
{
    (void)args;
    if (!current || !current->control)
        return js_undefined();
    channel_end *end = current->control;
    current->control = NULL;
    return port_open(end);
}

static js_value next_thread_id(js_args args)
{
    (void)args;
    static atomic_int last;
    return js_int(++last);
}

static const binding_function functions[] = {
    {"start", start},
    {"stop", stop},
    {"openControl", open_control},
    {"nextThreadId", next_thread_id},
    {0},
};

BINDING("worker", functions, NULL);
