/* Starting and stopping a worker's thread. All else passes through its control port. */
#include "engine/wasm_halting.h"
#include "environment.h"
#include "fs/open_files.h"
#include "fs/request.h"
#include "handle.h"
#include "loop/embedding.h"
#include "port.h"
#include "runtime/binding.h"
#include "runtime/thread.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    owned_handle owned;
    rondo_wakeup ended;
    runtime_thread thread;
    bool is_running;
    _Atomic pid_t wasm_thread; /* 0 unless it may be running WebAssembly */
    js_wasm_halt wasm_halt;
    channel_end *control;
    environment *variables;
    runtime_options *options; /* NULL if it has its parent's */
    bool keeps_descriptors;
    js_value on_exit;
} worker;

/* The worker that this thread is. */
static _Thread_local worker *current;

static void on_thread_start(runtime_thread *thread)
{
    current = (worker *)((char *)thread - offsetof(worker, thread));
    environment_use(current->variables);
    if (current->keeps_descriptors)
        fs_leave_bare_descriptors();
}

static void stop_thread(worker *self)
{
    runtime_thread_stop(&self->thread, 1);
    if (self->wasm_thread)
        js_wasm_halt_begin(&self->wasm_halt, self->thread.id, self->wasm_thread);
}

static void join_thread(owned_handle *owned)
{
    worker *self = (worker *)owned;
    if (!self->is_running)
        return;
    stop_thread(self);
    if (current && current->thread.halt)
        watch_report_last_wait();
    runtime_thread_join(&self->thread);
    js_wasm_halt_end(&self->wasm_halt);
    self->is_running = false;
}

static void release_worker(owned_handle *owned)
{
    worker *self = (worker *)owned;
    if (self->control)
        channel_close(self->control);
    environment_release(self->variables);
    free(self->thread.file);
    if (self->options)
        self->options->release(self->options);
    js_release(self->on_exit);
}

static const owned_handle_kind worker_kind = {sizeof(worker), release_worker};

static void report_end(worker *self)
{
    owned_handle_close(&self->owned);
    owned_handle_callback(&self->owned, self->on_exit,
                          JS_ARGS(js_int(self->thread.exit_status), js_string(self->thread.problem),
                                  js_boolean(self->thread.has_reached_heap_limit)));
}

static void on_ended(rondo_wakeup *wakeup)
{
    worker *self = wakeup->handle.source.data;
    self->wasm_thread = 0;
    report_end(self);
}

/* Undefined gives NULL. The caller frees the list. */
static bool read_list(js_value list, GStrv *strings)
{
    if (!list || js_is_undefined(list))
        return list;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (uint32_t i = 0, count = js_length(list); i < count; i++) {
        js_value item = js_get_index(list, i);
        char *text = item ? js_to_c_string(item, NULL) : NULL;
        if (!text)
            return false;
        g_strv_builder_add(builder, text);
        free(text);
    }
    *strings = g_strv_builder_end(builder);
    return true;
}

/* Returns undefined, what is wrong with the options, or NULL if it threw. */
static js_value configure(worker *self, js_value settings)
{
    g_auto(GStrv) words = NULL, variables = NULL;
    if (!read_list(js_get(settings, "execArgv"), &words) ||
        !read_list(js_get(settings, "optionVariables"), &variables))
        return NULL;
    js_value file = watch_is_on() ? js_get(settings, "file") : NULL;
    if (file && js_is_string(file) && !(self->thread.file = js_to_c_string(file, NULL)))
        return NULL;
    self->keeps_descriptors = js_is_true(js_get(settings, "keepsDescriptors"));
    self->thread.heap_limit_mb = (size_t)js_to_int64(js_get(settings, "heapLimitMb"));
    self->thread.stack_size_kb = (uint64_t)js_to_int64(js_get(settings, "stackSizeKb"));
    const runtime_options *parent = self->thread.options = runtime_get_options();
    if (!variables)
        return js_undefined();
    g_autofree char *problem = NULL;
    self->thread.options = self->options =
        parent->read_for_worker(parent, words, variables, &problem);
    return problem ? js_string(problem) : js_undefined();
}

static js_value start(js_args args)
{
    worker *self = owned_handle_new(&worker_kind, js_arg(args, 0));
    if (!self)
        return NULL;
    self->owned.before_close = join_thread;
    self->on_exit = js_hold(js_arg(args, 3));
    self->thread.on_start = on_thread_start;
    rondo_wakeup_init(runtime_loop(), &self->ended, on_ended);
    js_value box = owned_handle_adopt(&self->owned, &self->ended.handle, "Worker");
    if ((self->thread.is_hidden = js_is_true(js_get(js_arg(args, 4), "isHidden")))) {
        rondo_hide(&self->ended.handle);
        rondo_unref(&self->ended.handle);
    }
    if (!environment_make(js_arg(args, 2), &self->variables)) {
        owned_handle_close(&self->owned);
        return NULL;
    }
    js_value problem = configure(self, js_arg(args, 4));
    if (!problem || !js_is_undefined(problem)) {
        owned_handle_close(&self->owned);
        return problem;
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
        stop_thread(self);
    return js_undefined();
}

static js_value report_if_stopped(js_args args)
{
    worker *self = owned_handle_of(js_arg(args, 0), &worker_kind);
    if (self && !self->thread.halt)
        return js_boolean(false);
    if (self)
        report_end(self);
    return js_boolean(true);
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

static js_value close_at_end(js_args args)
{
    fs_note_opened((int)js_to_int64(js_arg(args, 0)));
    return js_undefined();
}

static js_value expect_wasm(js_args args)
{
    (void)args;
    if (current)
        current->wasm_thread = gettid();
    return js_undefined();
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
    {"reportIfStopped", report_if_stopped},
    {"openControl", open_control},
    {"closeAtEnd", close_at_end},
    {"expectWasm", expect_wasm},
    {"nextThreadId", next_thread_id},
    {0},
};

BINDING("worker", functions, NULL);
