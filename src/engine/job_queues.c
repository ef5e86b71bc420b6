/*
 * Takes a context's microtasks, to queue them apart or to divert those of thenables. Each global
 * has a table of hooks, one of which takes its jobs in place of the engine's queue. Where that
 * table lies is not exported, so it is found by trying each pointer of a scratch global that looks
 * like it. numbered_jobs.c is for an engine whose jobs are not functions.
 */
#include "job_queues.h"

#include "numbered_jobs.h"
#include "sandboxes.h"
#include "thenable_jobs.h"

#include <dlfcn.h>
#include <pthread.h>

enum { JOB_ARGUMENTS = 4 };

typedef struct {
    void *dispatcher;
    uint64_t identifier;
    JSContextRef context;
    js_value function;
    js_value arguments[JOB_ARGUMENTS]; /* NULL where there is none */
} job;

enum { HOOKS_BEFORE = 3, HOOKS_AFTER = 36, GLOBAL_SEARCH_WORDS = 512 };

typedef struct {
    void *before[HOOKS_BEFORE];
    void (*take_job)(JSContextRef, const job *);
    void *after[HOOKS_AFTER];
} hook_table;

static const hook_table *engine_hooks;
static hook_table hooks;
static size_t hooks_place; /* in words from the start of a global; 0 until known */

/* A job's handler is its first or second argument. */
static bool has_foreign_handler(const job *task, bool is_diverted)
{
    js_value handler = task->arguments[0];
    js_promise_details adopted;
    /* Its `then` is a patch from the main context. */
    if (is_diverted && js_inspect_promise(handler, &adopted))
        return JSObjectGetGlobalContext((JSObjectRef)handler) != task->context;
    if (!handler || !js_is_function(handler))
        handler = task->arguments[1];
    return handler && js_is_function(handler) &&
           JSObjectGetGlobalContext((JSObjectRef)handler) != task->context;
}

static void take_job(JSContextRef context, const job *given)
{
    job diverted = *given, *task = &diverted;
    if (!thenable_jobs_divert(context, task->function, task->arguments))
        return;
    js_value queue = sandboxes_jobs(context);
    js_value parts[1 + JOB_ARGUMENTS] = {task->function};
    for (size_t i = 0; i < JOB_ARGUMENTS; i++)
        parts[i + 1] = task->arguments[i] ? task->arguments[i] : js_undefined();
    js_value is_running = js_get(queue, "isRunning");
    /* These calls fail while a run is being stopped, and its job must not outlive it. */
    if (!is_running)
        return;
    bool is_diverted = task->arguments[1] != given->arguments[1];
    /* Between runs, another context's handler must not wait for the next. */
    if (js_is_true(is_running) || !has_foreign_handler(given, is_diverted))
        (void)js_set_index(queue, js_length(queue), js_array(parts, 1 + JOB_ARGUMENTS));
    else
        jsc_queue_job(engine.context, parts[0], parts[1], parts[2], parts[3], parts[4]);
}

/* ---- Thenables ---- */

static hook_table thenable_hooks;

static void divert_thenable(JSContextRef context, const job *task)
{
    job next = *task;
    if (!thenable_jobs_divert(context, next.function, next.arguments))
        return;
    for (size_t i = 0; i < JOB_ARGUMENTS; i++)
        if (!next.arguments[i])
            next.arguments[i] = js_undefined();
    /* Or the job would come back here. */
    const hook_table **place = (const hook_table **)context + hooks_place;
    *place = engine_hooks;
    jsc_queue_job(context, next.function, next.arguments[0], next.arguments[1], next.arguments[2],
                  next.arguments[3]);
    *place = &thenable_hooks;
}

/* ---- Finding the hooks ---- */

static bool has_seen_job;

static void watch_job(JSContextRef context, const job *task)
{
    has_seen_job = task->context == context && task->arguments[2] == js_int(7) &&
                   js_is_function(task->function) && js_is_function(task->arguments[1]);
}

static bool is_in_engine(const void *address)
{
    Dl_info found, own;
    return (uintptr_t)address % sizeof(void *) == 0 && dladdr(address, &found) &&
           dladdr((const void *)jsc_queue_job, &own) && found.dli_fbase == own.dli_fbase;
}

static bool try_hooks(JSGlobalContextRef scratch, const hook_table **place)
{
    const hook_table *original = *place;
    if (!is_in_engine(original) || original->take_job || !is_in_engine(original->before[0]))
        return false;
    engine_hooks = original;
    hooks = *original;
    hooks.take_job = watch_job;
    *place = &hooks;
    JSStringRef source = JSStringCreateWithUTF8CString("Promise.resolve(7).then(() => {})");
    JSEvaluateScript(scratch, source, NULL, NULL, 1, NULL);
    JSStringRelease(source);
    *place = original;
    return has_seen_job;
}

static void find_hooks(void)
{
    JSGlobalContextRef scratch = unofficial_missing(FEATURE_JOB_QUEUES)
                                     ? NULL
                                     : JSGlobalContextCreateInGroup(engine.vm, NULL);
    if (!scratch)
        return;
    for (size_t i = 1; !hooks_place && i < GLOBAL_SEARCH_WORDS; i++)
        if (try_hooks(scratch, (const hook_table **)scratch + i))
            hooks_place = i;
    JSGlobalContextRelease(scratch);
    thenable_hooks = hooks;
    thenable_hooks.take_job = divert_thenable;
    hooks.take_job = take_job;
}

static bool has_hooks(void)
{
    static pthread_once_t found = PTHREAD_ONCE_INIT;
    pthread_once(&found, find_hooks);
    return hooks_place != 0;
}

void job_queues_watch(JSGlobalContextRef context)
{
    if (has_hooks() && !((const hook_table **)context)[hooks_place]->take_job)
        ((const hook_table **)context)[hooks_place] = &thenable_hooks;
}

bool job_queues_attach(JSGlobalContextRef context, js_value queue)
{
    if (!has_hooks())
        return numbered_jobs_attach(context, queue);
    sandboxes_keep_jobs(context, queue);
    ((const hook_table **)context)[hooks_place] = &hooks;
    return true;
}
