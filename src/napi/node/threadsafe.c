/*
 * Thread-safe functions: a queue that any thread adds to, and a wake-up that empties it.
 *
 * One is freed when its handle has closed and every thread has let go, in either order, so a thread
 * that outlives its loop is told so and touches no freed memory.
 */
#include "host.h"
#include "steered_job.h"

#include "record/steer.h"
#include "record/watch.h"

/* Of one wake-up, as in Node, so that a busy thread cannot starve the loop. */
enum { MAX_CALLS = 1000 };
/* An addon for an earlier version gets a warning where this one gets an uncaught exception. */
enum { VERSION_THAT_THROWS = 10 };

struct napi_threadsafe_function__ {
    rondo_wakeup wakeup;
    GList link;
    napi_env env; /* NULL once it is finalized */
    resource resource;
    js_value function; /* held; may be NULL */
    napi_threadsafe_function_call_js call_js;
    napi_finalize finalize;
    void *finalize_data, *context;
    size_t max_queue_size; /* 0 for no limit */
    pthread_t loop_thread;

    GMutex lock; /* of the rest */
    GCond has_room;
    GQueue queue;
    size_t thread_count;
    bool is_closing, is_closed;
};

typedef struct napi_threadsafe_function__ threadsafe;

static _Thread_local GQueue unfinalized;

static void unlock_or_free(threadsafe *self)
{
    bool is_unused = self->is_closed && self->thread_count == 0;
    g_mutex_unlock(&self->lock);
    if (!is_unused)
        return;
    g_mutex_clear(&self->lock);
    g_cond_clear(&self->has_room);
    g_free(self);
}

/* With the lock held. */
static void refuse_calls(threadsafe *self)
{
    self->is_closing = true;
    g_cond_broadcast(&self->has_room);
}

/* ---- On the loop's thread ---- */

static void excuse_exception(napi_env env)
{
    if (!env->exception || env->is_ending || env->version >= VERSION_THAT_THROWS)
        return;
    js_value is_excused = host_call("excuseException", JS_NO_ARGS);
    napi_value ignored;
    if (!is_excused)
        js_take_exception();
    else if (js_is_true(is_excused))
        napi_get_and_clear_last_exception(env, &ignored);
}

typedef struct {
    threadsafe *self;
    void *data;
} queued_call;

static void make_call(napi_env env, void *data)
{
    const queued_call *call = data;
    const threadsafe *self = call->self;
    if (self->call_js)
        self->call_js(env, to_napi(self->function), self->context, call->data);
    else
        napi_call_function(env, to_napi(js_undefined()), to_napi(self->function), 0, NULL, NULL);
    excuse_exception(env);
}

static void call_finalizer(napi_env env, void *data)
{
    const threadsafe *self = data;
    self->finalize(env, self->finalize_data, self->context);
    excuse_exception(env);
}

static void finalize(threadsafe *self)
{
    g_queue_unlink(&unfinalized, &self->link);
    /* No thread adds to the queue now. With no environment, the addon only frees the data. */
    while (self->queue.length > 0) {
        void *data = g_queue_pop_head(&self->queue);
        if (self->call_js)
            self->call_js(NULL, NULL, self->context, data);
    }
    if (self->finalize)
        env_callback(self->env, self->resource.cause, call_finalizer, self);
    js_release(self->function);
    resource_end(&self->resource);
    g_clear_pointer(&self->env, env_release);
}

static void on_closed(rondo_handle *handle)
{
    threadsafe *self = (threadsafe *)handle;
    if (self->env)
        finalize(self);
    g_mutex_lock(&self->lock);
    self->is_closed = true;
    unlock_or_free(self);
}

/* Takes the next call, or closes the handle if no more can come. */
static bool take_call(threadsafe *self, void **data)
{
    g_mutex_lock(&self->lock);
    bool has_call = !self->is_closing && self->queue.length > 0;
    if (has_call) {
        *data = g_queue_pop_head(&self->queue);
        g_cond_signal(&self->has_room);
    } else if (self->thread_count == 0) {
        refuse_calls(self);
    }
    bool closes = self->is_closing;
    g_mutex_unlock(&self->lock);
    if (closes)
        rondo_close(&self->wakeup.handle, on_closed);
    return has_call;
}

static void on_wake(rondo_wakeup *wakeup)
{
    threadsafe *self = (threadsafe *)wakeup;
    queued_call call = {.self = self};
    /* A replay could not tell how many calls came together. */
    for (int left = steer_current() ? 1 : MAX_CALLS; left > 0; left--) {
        if (!take_call(self, &call.data))
            return;
        env_callback(self->env, self->resource.cause, make_call, &call);
    }
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&self->lock);
    if (self->queue.length > 0 || self->thread_count == 0 || self->is_closing)
        rondo_wakeup_send(wakeup);
}

napi_status napi_create_threadsafe_function(napi_env env, napi_value function, napi_value object,
                                            napi_value name, size_t max_queue_size,
                                            size_t thread_count, void *finalize_data,
                                            napi_finalize finalizer, void *context,
                                            napi_threadsafe_function_call_js call_js,
                                            napi_threadsafe_function *result)
{
    static const atomic_bool hears_threads = true;
    ENTER(env);
    REQUIRE_ARG(env, thread_count > 0 && result);
    REQUIRE_ARG(env, function ? js_is_function(from_napi(function)) : call_js != NULL);
    resource begun;
    REQUIRE_OK(resource_begin(env, object, name, &begun));
    threadsafe *self = *result = g_new(threadsafe, 1);
    *self = (threadsafe){.link.data = self,
                         .env = env_retain(env),
                         .resource = begun,
                         .function = function ? js_hold(from_napi(function)) : NULL,
                         .call_js = call_js,
                         .finalize = finalizer,
                         .finalize_data = finalize_data,
                         .context = context,
                         .max_queue_size = max_queue_size,
                         .loop_thread = pthread_self(),
                         .thread_count = thread_count};
    g_mutex_init(&self->lock);
    g_cond_init(&self->has_room);
    g_queue_push_head_link(&unfinalized, &self->link);
    rondo_wakeup_init(runtime_loop(), &self->wakeup, on_wake);
    rondo_source *source = &self->wakeup.handle.source;
    source->name = source_kinds[KIND_ADDON_FUNCTION].name;
    watch_set_resource(source, ROLE_NONE,
                       &(source_resource){.type = RESOURCE_NAMED, .name = begun.name});
    watch_set_outside_flag(source, &hears_threads);
    return napi_ok;
}

static napi_status set_referenced(threadsafe *self, void (*set)(rondo_handle *handle))
{
    if (!self)
        return napi_invalid_arg;
    if (!rondo_is_closing(&self->wakeup.handle))
        set(&self->wakeup.handle);
    return napi_ok;
}

napi_status napi_ref_threadsafe_function(node_api_basic_env env, napi_threadsafe_function self)
{
    (void)env;
    return set_referenced(self, rondo_ref);
}

napi_status napi_unref_threadsafe_function(node_api_basic_env env, napi_threadsafe_function self)
{
    (void)env;
    return set_referenced(self, rondo_unref);
}

void threadsafe_refuse_all(void)
{
    for (GList *link = unfinalized.head; link; link = link->next) {
        threadsafe *self = link->data;
        g_mutex_lock(&self->lock);
        refuse_calls(self);
        g_mutex_unlock(&self->lock);
        rondo_close(&self->wakeup.handle, on_closed);
    }
}

bool threadsafe_finalize_all(void)
{
    bool had_any = unfinalized.length > 0;
    threadsafe_refuse_all();
    /* A finalizer may make another, which goes in front. */
    for (guint left = unfinalized.length; left > 0; left--)
        finalize(unfinalized.tail->data);
    return had_any;
}

/* ---- On any thread ---- */

napi_status napi_get_threadsafe_function_context(napi_threadsafe_function self, void **result)
{
    if (!self || !result)
        return napi_invalid_arg;
    *result = self->context;
    return napi_ok;
}

/* With the lock held. */
static napi_status add_call(threadsafe *self, void *data, bool may_block)
{
    while (!self->is_closing && self->max_queue_size > 0 &&
           self->queue.length >= self->max_queue_size) {
        if (!may_block)
            return napi_queue_full;
        if (pthread_equal(self->loop_thread, pthread_self()))
            return napi_would_deadlock;
        g_cond_wait(&self->has_room, &self->lock);
    }
    if (!self->is_closing) {
        g_queue_push_tail(&self->queue, data);
        rondo_wakeup_send(&self->wakeup);
        return napi_ok;
    }
    if (self->thread_count == 0)
        return napi_invalid_arg;
    /* A thread that is turned away has let go. */
    self->thread_count--;
    return napi_closing;
}

napi_status napi_call_threadsafe_function(napi_threadsafe_function self, void *data,
                                          napi_threadsafe_function_call_mode mode)
{
    if (!self)
        return napi_invalid_arg;
    steered_job_note_call();
    g_mutex_lock(&self->lock);
    napi_status status = add_call(self, data, mode == napi_tsfn_blocking);
    unlock_or_free(self);
    return status;
}

napi_status napi_acquire_threadsafe_function(napi_threadsafe_function self)
{
    if (!self)
        return napi_invalid_arg;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&self->lock);
    if (self->is_closing)
        return napi_closing;
    self->thread_count++;
    return napi_ok;
}

napi_status napi_release_threadsafe_function(napi_threadsafe_function self,
                                             napi_threadsafe_function_release_mode mode)
{
    if (!self)
        return napi_invalid_arg;
    g_mutex_lock(&self->lock);
    if (self->thread_count == 0) {
        g_mutex_unlock(&self->lock);
        return napi_invalid_arg;
    }
    self->thread_count--;
    if (!self->is_closing && (self->thread_count == 0 || mode == napi_tsfn_abort))
        rondo_wakeup_send(&self->wakeup);
    if (mode == napi_tsfn_abort)
        refuse_calls(self);
    unlock_or_free(self);
    return napi_ok;
}
