/*
 * A context's own queue of microtasks on JavaScriptCore 2.52, where a job is a number that the
 * engine switches on. A stand-in takes such a job before it joins the engine's queue, and a native
 * runs it later.
 */
#include "numbered_jobs.h"

#include "sandboxes.h"
#include "thenable_jobs.h"

enum { JOB_ARGUMENTS = 3 };

typedef struct numbered_job {
    uint64_t dispatcher : 48, kind : 8, detail : 8; /* only a host's job has a dispatcher */
    JSContextRef context;
    js_value arguments[JOB_ARGUMENTS]; /* NULL where there is none; some are the engine's own */
} job;

/* What the native is called with. A bit of PRESENT is set for each argument that is not NULL. */
enum { GLOBAL, KIND, DETAIL, PRESENT, FIRST_ARGUMENT, PARTS = FIRST_ARGUMENT + JOB_ARGUMENTS };

static _Thread_local struct {
    struct weak_map *globals; /* of the contexts that have a queue, by context */
    js_value run;
    JSContextRef watched;
    bool has_seen_job;
    uint8_t reaction_kind;
} jobs;

static js_value run_job(js_args args)
{
    js_value arguments[JOB_ARGUMENTS];
    int32_t present = js_to_int(js_arg(args, PRESENT));
    for (size_t i = 0; i < JOB_ARGUMENTS; i++)
        arguments[i] = present >> i & 1 ? js_arg(args, FIRST_ARGUMENT + i) : NULL;
    jsc_run_job(JSObjectGetGlobalContext((JSObjectRef)js_arg(args, GLOBAL)),
                (uint8_t)js_to_int(js_arg(args, KIND)), (uint8_t)js_to_int(js_arg(args, DETAIL)),
                arguments);
    return js_undefined();
}

static bool has_foreign_handler(const job *task)
{
    js_value handler = task->arguments[1];
    return task->kind == jobs.reaction_kind && js_is_function(handler) &&
           JSObjectGetGlobalContext((JSObjectRef)handler) != task->context;
}

static bool take_job(const job *task)
{
    js_value global = JSWeakObjectMapGet(engine.context, jobs.globals, (void *)task->context);
    if (!global || task->dispatcher)
        return false;
    js_value queue = sandboxes_jobs(task->context);
    /* Between runs, another context's handler must not wait for the next. */
    if (!js_is_true(js_get(queue, "isRunning")) && has_foreign_handler(task))
        return false;

    js_value call[1 + PARTS] = {jobs.run}, *parts = call + 1;
    int32_t present = 0;
    for (size_t i = 0; i < JOB_ARGUMENTS; i++) {
        present |= (task->arguments[i] != NULL) << i;
        parts[FIRST_ARGUMENT + i] = task->arguments[i] ? task->arguments[i] : js_undefined();
    }
    parts[GLOBAL] = global;
    parts[KIND] = js_int((uint8_t)task->kind);
    parts[DETAIL] = js_int((uint8_t)task->detail);
    parts[PRESENT] = js_int(present);
    return js_set_index(queue, js_length(queue), js_array(call, 1 + PARTS));
}

void jsc_enqueue(void *queue, job *task)
{
    if (G_UNLIKELY(jobs.watched)) {
        jobs.has_seen_job = task->context == jobs.watched && !task->dispatcher &&
                            task->arguments[2] == js_int(7) && js_is_function(task->arguments[1]);
        jobs.reaction_kind = task->kind;
    } else if ((!task->dispatcher &&
                !thenable_jobs_divert(task->context, GUINT_TO_POINTER(task->kind),
                                      task->arguments)) ||
               (G_UNLIKELY(jobs.globals) && task->context != engine.context && take_job(task))) {
        return;
    }
    ORIGINAL(jsc_enqueue)(queue, task);
}

/* Whether the stand-in is called, with a job that is laid out as above. */
static bool jobs_are_seen(void)
{
    JSGlobalContextRef scratch = unofficial_missing(FEATURE_NUMBERED_JOBS)
                                     ? NULL
                                     : JSGlobalContextCreateInGroup(engine.vm, NULL);
    if (!scratch)
        return false;
    JSStringRef source = JSStringCreateWithUTF8CString("Promise.resolve(7).then(() => {})");
    jobs.watched = scratch;
    JSEvaluateScript(scratch, source, NULL, NULL, 1, NULL);
    jobs.watched = NULL;
    JSStringRelease(source);
    JSGlobalContextRelease(scratch);
    return jobs.has_seen_job;
}

static void forget_globals(struct weak_map *map, void *data)
{
    (void)map, (void)data;
    jobs.globals = NULL;
}

bool numbered_jobs_attach(JSGlobalContextRef context, js_value queue)
{
    if (!jobs.globals) {
        if (!jobs_are_seen() || !(jobs.run = js_function("", run_job)))
            return false;
        jobs.globals = JSWeakObjectMapCreate(engine.context, NULL, forget_globals);
    }
    sandboxes_keep_jobs(context, queue);
    JSWeakObjectMapSet(engine.context, jobs.globals, (void *)context,
                       JSContextGetGlobalObject(context));
    return true;
}
