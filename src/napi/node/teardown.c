/*
 * Clean-up hooks, and the order in which a thread's addons end: work that is under way, then the
 * hooks, newest first, then thread-safe functions, then each environment's finalizers.
 */
#include "host.h"

#include "loop/embedding.h"

typedef struct ending ending;

struct napi_async_cleanup_hook_handle__ {
    GList link;
    ending *owner;
    napi_cleanup_hook plain; /* NULL for an asynchronous one */
    napi_async_cleanup_hook start;
    void *data;
    bool has_started;
};

typedef struct napi_async_cleanup_hook_handle__ hook;

struct ending {
    GQueue envs, hooks; /* newest first */
    GHashTable *plain_hooks;
    size_t started_count; /* of asynchronous hooks that have yet to finish */
    rondo_wakeup hook_finished;
};

static _Thread_local ending own;
/* Of started_count, as an addon may say from a thread of its own that it has finished. */
static GMutex finishing;

static guint hash_hook(gconstpointer key)
{
    return g_direct_hash(((const hook *)key)->data);
}

static gboolean are_same_hook(gconstpointer first, gconstpointer second)
{
    const hook *a = first, *b = second;
    return a->plain == b->plain && a->data == b->data;
}

static hook *add_hook(hook given)
{
    hook *added = g_memdup2(&given, sizeof given);
    added->link.data = added;
    added->owner = &own;
    g_queue_push_head_link(&own.hooks, &added->link);
    return added;
}

napi_status napi_add_env_cleanup_hook(node_api_basic_env basic, napi_cleanup_hook run, void *data)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    hook wanted = {.plain = run, .data = data};
    REQUIRE_ARG(env, run && !g_hash_table_contains(own.plain_hooks, &wanted));
    g_hash_table_add(own.plain_hooks, add_hook(wanted));
    return env_status(env, napi_ok);
}

napi_status napi_remove_env_cleanup_hook(node_api_basic_env basic, napi_cleanup_hook run,
                                         void *data)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, run);
    hook *found = g_hash_table_lookup(own.plain_hooks, &(hook){.plain = run, .data = data});
    if (found) {
        g_queue_unlink(&own.hooks, &found->link);
        g_hash_table_remove(own.plain_hooks, found);
    }
    return env_status(env, napi_ok);
}

napi_status napi_add_async_cleanup_hook(node_api_basic_env basic, napi_async_cleanup_hook start,
                                        void *data, napi_async_cleanup_hook_handle *result)
{
    napi_env env = (napi_env)basic;
    ENTER_BASIC(env);
    REQUIRE_ARG(env, start);
    hook *added = add_hook((hook){.start = start, .data = data});
    if (result)
        *result = added;
    return env_status(env, napi_ok);
}

napi_status napi_remove_async_cleanup_hook(napi_async_cleanup_hook_handle removed)
{
    if (!removed)
        return napi_invalid_arg;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&finishing);
    if (removed->has_started) {
        removed->owner->started_count--;
        rondo_wakeup_send(&removed->owner->hook_finished);
    } else {
        g_queue_unlink(&removed->owner->hooks, &removed->link);
    }
    g_free(removed);
    return napi_ok;
}

static void run_hook(hook *next)
{
    if (next->plain) {
        hook copy = *next;
        g_hash_table_remove(own.plain_hooks, next);
        copy.plain(copy.data);
        return;
    }
    g_mutex_lock(&finishing);
    next->has_started = true;
    own.started_count++;
    g_mutex_unlock(&finishing);
    next->start(next, next->data);
}

static bool is_waiting(void)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&finishing);
    return own.started_count > 0 || async_work_unfinished() > 0;
}

/* The program is over, so none of its own callbacks may run in these turns. */
static void wait_for_addons(void)
{
    static const atomic_bool halted = true;
    if (is_waiting() && !js_is_halted() && !js_halt_when(&halted))
        return;
    while (is_waiting() && rondo_loop_run(runtime_loop(), RONDO_RUN_ONCE) >= 0)
        continue;
}

static void run_hooks(void)
{
    do {
        wait_for_addons();
        threadsafe_refuse_all();
        for (GList *link; (link = g_queue_pop_head_link(&own.hooks));)
            run_hook(link->data);
        wait_for_addons();
    } while (threadsafe_finalize_all() || own.hooks.length > 0);
}

static void end_addons(void)
{
    for (GList *link = own.envs.head; link; link = link->next)
        ((napi_env)link->data)->is_ending = true;
    rondo_wakeup_init(runtime_loop(), &own.hook_finished, NULL);
    rondo_hide(&own.hook_finished.handle);
    run_hooks();
    for (napi_env env; (env = g_queue_pop_head(&own.envs));) {
        env_retain(env);
        env_end(env);
        /* Its finalizers may have added some. */
        run_hooks();
        env_release(env);
    }
    rondo_close(&own.hook_finished.handle, NULL);
    g_clear_pointer(&own.plain_hooks, g_hash_table_unref);
}

void teardown_adopt(napi_env env)
{
    if (!own.plain_hooks)
        own.plain_hooks = g_hash_table_new_full(hash_hook, are_same_hook, g_free, NULL);
    g_queue_push_head(&own.envs, env);
    runtime_at_end(end_addons);
}
