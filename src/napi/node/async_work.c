/* Async work, which is a request of the pool. */
#include "host.h"
#include "steered_job.h"

#include "record/steer.h"
#include "record/watch.h"

struct napi_async_work__ {
    rondo_work request;
    napi_env env;
    resource resource;
    napi_async_execute_callback execute;
    napi_async_complete_callback complete;
    void *data;
    steered_job *unfinished_job;
    napi_status status;
    bool is_queued, is_deleted;
};

static _Thread_local size_t unfinished_count;

size_t async_work_unfinished(void)
{
    return unfinished_count;
}

napi_status napi_create_async_work(napi_env env, napi_value object, napi_value name,
                                   napi_async_execute_callback execute,
                                   napi_async_complete_callback complete, void *data,
                                   napi_async_work *result)
{
    ENTER(env);
    REQUIRE_ARG(env, execute && result);
    struct napi_async_work__ work = {.execute = execute, .complete = complete, .data = data};
    REQUIRE_OK(resource_begin(env, object, name, &work.resource));
    work.env = env_retain(env);
    *result = g_memdup2(&work, sizeof work);
    return napi_ok;
}

static void discard(napi_async_work work)
{
    resource_end(&work->resource);
    env_release(work->env);
    g_free(work);
}

napi_status napi_delete_async_work(napi_env env, napi_async_work work)
{
    ENTER(env);
    REQUIRE_ARG(env, work);
    env_status(env, napi_ok);
    work->is_deleted = true;
    if (!work->is_queued)
        discard(work);
    return napi_ok;
}

static void execute(void *data)
{
    napi_async_work work = data;
    work->execute(work->env, work->data);
}

static bool take_step(rondo_work *request)
{
    execute(request);
    return false;
}

static bool take_steered_step(rondo_work *request)
{
    ((napi_async_work)request)->unfinished_job = steered_job_run(execute, request);
    return false;
}

/* The addon may delete the work from here, or queue it again. */
static void call_complete(napi_env env, void *data)
{
    napi_async_work work = data;
    work->is_queued = false;
    if (work->is_deleted)
        discard(work);
    else if (work->complete)
        work->complete(env, work->status, work->data);
}

static void complete(void *data)
{
    napi_async_work work = data;
    unfinished_count--;
    env_callback(work->env, work->resource.cause, call_complete, work);
}

static void on_done(rondo_work *request, int status)
{
    napi_async_work work = (napi_async_work)request;
    work->status = status == 0 ? napi_ok : napi_cancelled;
    if (work->unfinished_job)
        steered_job_follow(g_steal_pointer(&work->unfinished_job), work->resource.name, complete);
    else
        complete(work);
}

napi_status napi_queue_async_work(node_api_basic_env basic, napi_async_work work)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, work);
    REQUIRE(env, !work->is_queued, napi_generic_failure);
    int status =
        rondo_work_submit(runtime_loop(), &work->request, source_kinds[KIND_ADDON_WORK].name,
                          steer_current() ? take_steered_step : take_step, on_done);
    REQUIRE(env, status == 0, napi_generic_failure);
    watch_set_resource(&work->request.source, ROLE_NONE,
                       &(source_resource){.type = RESOURCE_NAMED, .name = work->resource.name});
    work->is_queued = true;
    unfinished_count++;
    return env_status(env, napi_ok);
}

napi_status napi_cancel_async_work(node_api_basic_env basic, napi_async_work work)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, work);
    bool is_cancelled = work->is_queued && rondo_work_cancel(&work->request) == 0;
    return env_status(env, is_cancelled ? napi_ok : napi_generic_failure);
}
