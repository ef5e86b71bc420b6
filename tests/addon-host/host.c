/* An addon that uses what its host gives: Buffers, the pool, threads, contexts and clean-up. */
#include <node_api.h>

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MUST(holds) ((holds) ? (void)0 : napi_fatal_error(__FILE__, -1, #holds, -1))
#define OK(call) MUST((call) == napi_ok)
#define NATIVE(name)                                                                               \
    static napi_value name##_body(napi_env env, napi_value *args);                                 \
    static napi_value name(napi_env env, napi_callback_info info)                                  \
    {                                                                                              \
        napi_value args[4];                                                                        \
        OK(napi_get_cb_info(env, info, &(size_t){4}, args, NULL, NULL));                           \
        return name##_body(env, args);                                                             \
    }                                                                                              \
    static napi_value name##_body(napi_env env, __attribute__((unused)) napi_value *args)

static napi_value text(napi_env env, const char *bytes)
{
    napi_value value;
    OK(napi_create_string_utf8(env, bytes, NAPI_AUTO_LENGTH, &value));
    return value;
}

static napi_value number(napi_env env, int given)
{
    napi_value value;
    OK(napi_create_int32(env, given, &value));
    return value;
}

static int int_of(napi_env env, napi_value value)
{
    int32_t result;
    OK(napi_get_value_int32(env, value, &result));
    return result;
}

static void call(napi_env env, napi_value function, napi_value argument)
{
    napi_value receiver;
    OK(napi_get_undefined(env, &receiver));
    napi_call_function(env, receiver, function, 1, &argument, NULL);
}

static void say(void *line)
{
    MUST(dprintf(STDOUT_FILENO, "%s\n", (const char *)line) > 0);
}

/* ---- Buffers ---- */

NATIVE(reversed)
{
    char *bytes, *copy;
    size_t size;
    napi_value result;
    if (napi_get_buffer_info(env, args[0], (void **)&bytes, &size) != napi_ok)
        return text(env, "no buffer");
    OK(napi_create_buffer_copy(env, size, bytes, (void **)&copy, &result));
    for (size_t i = 0; i < size; i++)
        copy[i] = bytes[size - 1 - i];
    return result;
}

/* Experimental, so the header does not declare it. */
napi_status node_api_create_external_sharedarraybuffer(napi_env, void *data, size_t size,
                                                       void (*finalize)(void *data, void *hint),
                                                       void *hint, napi_value *result);

NATIVE(lendShared)
{
    static char memory[] = "lent";
    napi_value result = NULL;
    node_api_create_external_sharedarraybuffer(env, memory, strlen(memory), NULL, NULL, &result);
    return result;
}

static void free_external(napi_env env, void *data, void *hint)
{
    (void)env;
    free(data);
    say(hint);
}

NATIVE(external)
{
    napi_value result;
    OK(napi_create_external_buffer(env, 3, strdup("abc"), free_external, "buffer freed", &result));
    return result;
}

/* ---- Work and threads ---- */

typedef struct {
    napi_async_work work;
    napi_ref on_done;
    napi_threadsafe_function on_call;
    pthread_t thread;
    sem_t answered;
    int count, delay_ms;
} job;

static job *new_job(int count, int delay_ms)
{
    job *made = calloc(1, sizeof *made);
    MUST(made && sem_init(&made->answered, 0, 0) == 0);
    made->count = count;
    made->delay_ms = delay_ms;
    return made;
}

static void deliver(napi_env env, napi_value function, void *context, void *data)
{
    if (env)
        call(env, function, number(env, (int)(intptr_t)data));
    sem_post(&((job *)context)->answered);
}

/* Makes its calls through a queue of one, and waits until the last has been answered. */
static void *count_aloud(void *data)
{
    job *self = data;
    usleep(self->delay_ms * 1000);
    for (intptr_t i = 1; i <= self->count; i++)
        if (napi_call_threadsafe_function(self->on_call, (void *)i, napi_tsfn_blocking) != napi_ok)
            return NULL;
    for (int i = 0; i < self->count; i++)
        sem_wait(&self->answered);
    if (self->on_call)
        OK(napi_release_threadsafe_function(self->on_call, napi_tsfn_release));
    return NULL;
}

static void execute(napi_env env, void *data)
{
    (void)env;
    count_aloud(data);
}

static void complete(napi_env env, napi_status status, void *data)
{
    job *self = data;
    napi_value function;
    if (napi_get_reference_value(env, self->on_done, &function) == napi_ok)
        call(env, function, text(env, status == napi_cancelled ? "cancelled" : "done"));
    OK(napi_delete_reference(env, self->on_done));
    OK(napi_delete_async_work(env, self->work));
    free(self);
}

static _Thread_local napi_async_work last_work;

static napi_value queue(napi_env env, job *self, napi_value on_done,
                        napi_async_execute_callback run)
{
    OK(napi_create_reference(env, on_done, 1, &self->on_done));
    OK(napi_create_async_work(env, NULL, text(env, "test:work"), run, complete, self, &self->work));
    OK(napi_queue_async_work(env, last_work = self->work));
    return NULL;
}

/* (delay, onDone) */
NATIVE(work)
{
    return queue(env, new_job(0, int_of(env, args[0])), args[1], execute);
}

NATIVE(cancelLast)
{
    return number(env, napi_cancel_async_work(env, last_work));
}

/* (count, onCall, onDone) */
NATIVE(workThatCalls)
{
    job *self = new_job(int_of(env, args[0]), 0);
    OK(napi_create_threadsafe_function(env, args[1], NULL, text(env, "test:progress"), 1, 1, NULL,
                                       NULL, self, deliver, &self->on_call));
    return queue(env, self, args[2], execute);
}

static sem_t gate;

static void wait_at_gate(napi_env env, void *data)
{
    (void)env;
    (void)data;
    sem_wait(&gate);
}

/* (onDone) */
NATIVE(workAtGate)
{
    MUST(sem_init(&gate, 0, 0) == 0);
    return queue(env, new_job(0, 0), args[0], wait_at_gate);
}

NATIVE(openGate)
{
    return number(env, sem_post(&gate));
}

static void join(napi_env env, void *data, void *context)
{
    (void)env;
    (void)data;
    MUST(pthread_join(((job *)context)->thread, NULL) == 0);
    free(context);
    say("thread joined");
}

/* (count, delay, onCall) */
NATIVE(thread)
{
    job *self = new_job(int_of(env, args[0]), int_of(env, args[1]));
    OK(napi_create_threadsafe_function(env, args[2], NULL, text(env, "test:thread"), 1, 1, NULL,
                                       join, self, deliver, &self->on_call));
    MUST(pthread_create(&self->thread, NULL, count_aloud, self) == 0);
    return NULL;
}

static void release(void *function)
{
    OK(napi_release_threadsafe_function(function, napi_tsfn_release));
}

/* (function, isReferenced) makes one that is never called. */
NATIVE(idleFunction)
{
    napi_threadsafe_function function;
    OK(napi_create_threadsafe_function(env, args[0], NULL, text(env, "test:idle"), 0, 1, NULL, NULL,
                                       NULL, NULL, &function));
    OK(napi_add_env_cleanup_hook(env, release, function));
    if (!int_of(env, args[1]))
        OK(napi_unref_threadsafe_function(env, function));
    return NULL;
}

/* ---- Contexts and errors ---- */

static napi_async_context kept;

NATIVE(keepContext)
{
    OK(napi_async_init(env, args[0], text(env, "test:context"), &kept));
    return NULL;
}

NATIVE(dropContext)
{
    OK(napi_async_destroy(env, kept));
    return NULL;
}

NATIVE(makeCallback)
{
    napi_value result = NULL;
    napi_make_callback(env, kept, args[0], args[0], 0, NULL, &result);
    return result;
}

NATIVE(inScope)
{
    napi_callback_scope scope;
    OK(napi_open_callback_scope(env, NULL, kept, &scope));
    call(env, args[0], args[0]);
    OK(napi_close_callback_scope(env, scope));
    return NULL;
}

NATIVE(fatalException)
{
    return number(env, napi_fatal_exception(env, args[0]));
}

NATIVE(fatalError)
{
    (void)env;
    napi_fatal_error("here and no further", 4, "it broke", NAPI_AUTO_LENGTH);
}

NATIVE(uvLoop)
{
    struct uv_loop_s *loop;
    napi_get_uv_event_loop(env, &loop);
    return NULL;
}

/* Makes a weak reference to its first argument, and later gives what is left of that. */
NATIVE(weakly)
{
    static napi_ref reference;
    napi_value value = NULL;
    OK(reference ? napi_get_reference_value(env, reference, &value)
                 : napi_create_reference(env, args[0], 0, &reference));
    return value;
}

/* ---- Clean-up ---- */

typedef struct {
    napi_env env;
    napi_async_work work;
    napi_async_cleanup_hook_handle handle;
} late_hook;

static void pause_briefly(napi_env env, void *data)
{
    (void)env;
    (void)data;
    usleep(20000);
}

static void finish_hook(napi_env env, napi_status status, void *data)
{
    late_hook *hook = data;
    OK(status);
    say("asynchronous hook ends");
    OK(napi_delete_async_work(env, hook->work));
    OK(napi_remove_async_cleanup_hook(hook->handle));
    free(hook);
}

static void start_hook(napi_async_cleanup_hook_handle handle, void *data)
{
    late_hook *hook = data;
    hook->handle = handle;
    say("asynchronous hook starts");
    OK(napi_queue_async_work(hook->env, hook->work));
}

NATIVE(addHooks)
{
    static char removed[] = "removed hook";
    late_hook *hook = calloc(1, sizeof *hook);
    MUST(hook);
    hook->env = env;
    OK(napi_create_async_work(env, NULL, text(env, "test:hook"), pause_briefly, finish_hook, hook,
                              &hook->work));
    OK(napi_set_instance_data(env, NULL, free_external, "instance data freed"));
    OK(napi_add_env_cleanup_hook(env, say, "older hook"));
    OK(napi_add_env_cleanup_hook(env, say, removed));
    OK(napi_add_async_cleanup_hook(env, start_hook, hook, NULL));
    OK(napi_add_env_cleanup_hook(env, say, "newer hook"));
    OK(napi_remove_env_cleanup_hook(env, say, removed));
    return NULL;
}

/* For a tenth of a second of processor time. */
NATIVE(keepsErrno)
{
    volatile int *place = &errno;
    *place = EEXIST;
    for (clock_t end = clock() + CLOCKS_PER_SEC / 10; clock() < end;)
        continue;
    return text(env, *place == EEXIST ? "kept" : strerror(*place));
}

#define METHOD(name)                                                                               \
    {                                                                                              \
        .utf8name = #name, .method = (name)                                                        \
    }

NAPI_MODULE_INIT()
{
    const napi_property_descriptor methods[] = {
        METHOD(reversed),      METHOD(external),    METHOD(work),           METHOD(cancelLast),
        METHOD(workThatCalls), METHOD(workAtGate),  METHOD(openGate),       METHOD(thread),
        METHOD(idleFunction),  METHOD(keepContext), METHOD(dropContext),    METHOD(makeCallback),
        METHOD(inScope),       METHOD(fatalError),  METHOD(fatalException), METHOD(uvLoop),
        METHOD(addHooks),      METHOD(weakly),      METHOD(lendShared),     METHOD(keepsErrno),
    };
    OK(napi_define_properties(env, exports, sizeof methods / sizeof *methods, methods));
    return exports;
}
