/*
 * A context's own queue of microtasks. Each global has a table of hooks, one of which takes its
 * jobs in place of the engine's queue. Where that table lies is not exported, so it is found by
 * trying each pointer of a scratch global that looks like it. numbered_jobs.c is for an engine
 * whose jobs are not functions.
 */
#include "job_queues.h"

#include "numbered_jobs.h"
#include "sandboxes.h"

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

static hook_table hooks;
static size_t hooks_place; /* in words from the start of a global; 0 until known */

/* A job's handler is its first or second argument. */
static bool has_foreign_handler(const job *task)
{
    js_value handler = task->arguments[0];
    if (!handler || !js_is_function(handler))
        handler = task->arguments[1];
    return handler && js_is_function(handler) &&
           JSObjectGetGlobalContext((JSObjectRef)handler) != task->context;
}

static void take_job(JSContextRef context, const job *task)
{
    js_value queue = sandboxes_jobs(context);
    js_value parts[1 + JOB_ARGUMENTS] = {task->function};
    for (size_t i = 0; i < JOB_ARGUMENTS; i++)
        parts[i + 1] = task->arguments[i] ? task->arguments[i] : js_undefined();
    /* Between runs, another context's handler must not wait for the next. */
    js_value is_running = js_get(queue, "isRunning");
    bool waits = (is_running && js_is_true(is_running)) || !has_foreign_handler(task);
    if (!waits || !js_set_index(queue, js_length(queue), js_array(parts, 1 + JOB_ARGUMENTS)))
        jsc_queue_job(engine.context, parts[0], parts[1], parts[2], parts[3], parts[4]);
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
    hooks.take_job = take_job;
}

bool job_queues_attach(JSGlobalContextRef context, js_value queue)
{
    static pthread_once_t found = PTHREAD_ONCE_INIT;
    pthread_once(&found, find_hooks);
    if (!hooks_place)
        return numbered_jobs_attach(context, queue);
    sandboxes_keep_jobs(context, queue);
    ((const hook_table **)context)[hooks_place] = &hooks;
    return true;
}
