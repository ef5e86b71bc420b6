/* A program's life: start, the loop, beforeExit and exit. */
#include "runtime.h"

#include "binding.h"
#include "embedded.h"
#include "engine/collections.h"
#include "immediates.h"
#include "loading_memory.h"
#include "ordering.h"
#include "output.h"
#include "record/steer.h"
#include "record/watch.h"
#include "scope.h"
#include "stack_size.h"
#include "thread.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NS_PER_MS = 1000000,
    FIRST_TURN_STEP_NS = 20000,
    POOL_THREAD_WAIT_NS = 100 * NS_PER_MS,
    MB = 1 << 20
};

static _Thread_local struct {
    const runtime_options *options;
    const ordering *ordering;
    rondo_loop *loop;
    rondo_watcher chores;
    int expected_chores;
    runtime_times times;
    int exit_status;
    bool has_tasks;
    js_value booted; /* the function that runs the program, if lib/ was loaded before a fork */
    void (*at_end)(void);
    /* Of a worker alone. */
    runtime_thread *thread;
    rondo_wakeup stop;
    GSList *clean_ups;
} runtime;

const runtime_options *runtime_get_options(void)
{
    return runtime.options;
}

const ordering *runtime_ordering(void)
{
    return runtime.ordering;
}

rondo_loop *runtime_loop(void)
{
    return runtime.loop;
}

const runtime_times *runtime_get_times(void)
{
    return &runtime.times;
}

/* Taking the engine down first would only cost time, and other threads may still be using it. */
void runtime_exit(int status)
{
    watch_report_exit(status);
    fflush(NULL);
    quick_exit(status);
}

void runtime_stop(int status)
{
    if (!runtime.thread)
        runtime_exit(status);
    runtime_thread_stop(runtime.thread, status);
}

/* Returns only in a worker, whose parent reports the problem. */
static bool fail(const char *what, const char *why)
{
    if (runtime.thread)
        snprintf(runtime.thread->problem, sizeof runtime.thread->problem, "%s: %s", what, why);
    else
        fprintf(stderr, "rondo: %s: %s\n", what, why);
    runtime_stop(EXIT_FAILURE);
    return false;
}

static bool require_success(const char *what, int status)
{
    return status >= 0 || fail(what, strerror(-status));
}

/* Chores can run the program's finalizers and settle its promises, so they get a scope. */
static void on_chores(rondo_watcher *watcher, int events)
{
    (void)watcher;
    /* Chores come at no fixed time, so what an uncaught exception left queued does not run here. */
    if (js_is_halted())
        return;
    scope_open();
    require_success("cannot run the engine's chores", events < 0 ? events : js_run_chores());
    scope_close(scope_owes_drain());
}

void runtime_expect_chore(bool is_expected)
{
    runtime.expected_chores += is_expected ? 1 : -1;
    (runtime.expected_chores > 0 ? rondo_ref : rondo_unref)(&runtime.chores.handle);
}

static int watch_chores(void)
{
    int status = rondo_watcher_init(runtime.loop, &runtime.chores, js_chores_fd());
    if (status)
        return status;
    rondo_hide(&runtime.chores.handle);
    rondo_unref(&runtime.chores.handle);
    return rondo_watcher_start(&runtime.chores, on_chores, RONDO_READABLE);
}

/* As in Node, a worker ends alone and the main thread aborts. Tools look for the last words. */
static void on_heap_limit(void)
{
    if (runtime.thread) {
        runtime.thread->has_reached_heap_limit = true;
        runtime_stop(EXIT_FAILURE);
        return;
    }
    output_flush_all();
    fprintf(stderr,
            "rondo: the program holds more than the %zu MB that --max-old-space-size allows: "
            "JavaScript heap out of memory\n",
            js_heap_limit() / MB);
    abort();
}

static uint64_t number_option(const char *name, uint64_t number)
{
    for (const runtime_flag *flag = runtime.options->flags; flag->name; flag++)
        if (g_str_equal(flag->name, name))
            number = g_ascii_strtoull(flag->value, NULL, 10);
    return number;
}

static bool limit_heap(void)
{
    size_t limit_mb =
        number_option("max-old-space-size", runtime.thread ? runtime.thread->heap_limit_mb : 0);
    return !limit_mb || js_limit_heap(MIN(limit_mb, SIZE_MAX / MB) * MB, on_heap_limit) ||
           fail("cannot limit the heap", "this JavaScriptCore lays it out in an unknown way");
}

static bool start_engine(void)
{
    const char *problem =
        runtime.thread ? js_start(&embedded_layout)
                       : stack_size_start_main(number_option("stack-size", 0), &embedded_layout);
    if (problem)
        return fail("cannot use this system's JavaScriptCore", problem);
    if (!runtime.thread)
        js_after_each_collection(loading_memory_release);
    return limit_heap();
}

static bool resume_engine(void)
{
    const char *problem = js_resume_in_fork();
    return !problem || fail("cannot start", problem);
}

static void note_start(void)
{
    static uint64_t process_start_ns;
    uint64_t now_ns = rondo_loop_clock_ns(runtime.loop);
    if (!runtime.thread)
        process_start_ns = now_ns;
    runtime.times.start_ns = MIN(process_start_ns, now_ns);
}

static bool start(void)
{
    if (!(runtime.ordering = ordering_chosen_by(runtime.options->flags)))
        return fail("cannot start", "--loop names no loop");
    if (!require_success("cannot create the event loop", rondo_loop_create(&runtime.loop)))
        return false;
    rondo_loop_set_turn_order(runtime.loop, runtime.ordering->turn_order);
    watch_attach(runtime.loop);
    note_start();
    runtime.times.engine_start_ns = rondo_loop_clock_ns(runtime.loop);
    if (!(runtime.booted ? resume_engine() : start_engine()))
        return false;
    runtime.times.engine_ready_ns = rondo_loop_clock_ns(runtime.loop);
    runtime.ordering->timers->open(runtime.loop);
    const page_rules *page = runtime.ordering->page;
    if (page && !require_success("cannot set up the page", page->open(runtime.loop)))
        return false;
    runtime.has_tasks = true;
    return require_success("cannot set up immediates", immediates_open(runtime.loop)) &&
           require_success("cannot watch the engine's chores", watch_chores());
}

/* Loads lib/ and returns the function that runs the program. */
static js_value boot(void)
{
    js_value module = js_object();
    js_value load_binding = js_function("binding", binding_load);
    if (!js_call(embedded_compile("internal/builtins"),
                 JS_ARGS(js_undefined(), js_undefined(), module, load_binding)))
        return NULL;
    binding_set_require(js_get(js_get(module, "exports"), "requireBuiltin"));
    js_value booted = binding_require(runtime.ordering->boot_module);
    if (booted && watch_is_on())
        booted = binding_require("internal/record/origins") ? booted : NULL;
    for (size_t i = 0; booted && i < watch_listener_count; i++)
        if (watch_module(i) && !binding_require(watch_module(i)))
            return NULL;
    return js_get(booted, "runMain");
}

bool runtime_start_for_forks(const runtime_options *options)
{
    runtime.options = options;
    runtime.ordering = ordering_chosen_by(options->flags);
    /* A page's globals need its loop. */
    if (!runtime.ordering || runtime.ordering->page || !js_forgo_threads() || !start_engine())
        return false;
    js_value run_main = boot();
    return run_main && (runtime.booted = js_hold(run_main));
}

static js_value resume_lib(void)
{
    js_value resume = js_get(binding_require("internal/warm_start"), "resume");
    return js_call(resume, JS_NO_ARGS) ? runtime.booted : NULL;
}

/* On a busy machine, a new thread may wait some milliseconds for a processor. */
static void wait_for_pool_thread(void)
{
    rondo_loop *loop = runtime.loop;
    uint64_t limit_ns = rondo_loop_clock_ns(loop) + POOL_THREAD_WAIT_NS;
    while (rondo_work_is_stalled(loop) && rondo_loop_clock_ns(loop) < limit_ns)
        rondo_loop_sleep(loop, FIRST_TURN_STEP_NS);
}

/*
 * From a script, a 1 ms timer and a quick file request race the first immediate. Node starts so
 * slowly that they nearly always win, and the textbook outputs assume it, so they get that time.
 */
static void wait_before_first_turn(void)
{
    rondo_loop *loop = runtime.loop;
    uint64_t timer_due_ns = runtime.ordering->timers->shortest_deadline_ms() * NS_PER_MS;
    if (timer_due_ns > rondo_loop_clock_ns(loop) && steer_hurries_first_turn())
        return;
    if (!steer_current())
        wait_for_pool_thread();
    uint64_t limit_ns = rondo_loop_clock_ns(loop) + NS_PER_MS;
    for (uint64_t now_ns; (now_ns = rondo_loop_clock_ns(loop)) < limit_ns;) {
        if (now_ns < timer_due_ns)
            rondo_loop_sleep(loop, timer_due_ns - now_ns);
        else if (rondo_work_in_flight(loop) > 0 && !steer_current())
            rondo_loop_sleep(loop, FIRST_TURN_STEP_NS);
        else
            break;
    }
}

/* The parts of a program that no handle or request calls are sources too, to those who watch. */
static void enter_part(const char *name)
{
    rondo_source source = {0};
    watch_forget_origin();
    rondo_source_begin(runtime.loop, &source, name);
    rondo_source_queue(&source, QUEUE_MAIN);
    rondo_source_enter(&source);
    rondo_source_end(&source);
}

static void run_part(const char *name, scope_hook hook)
{
    if (!scope_get_hook(hook))
        return;
    enter_part(name);
    runtime_callback(scope_get_hook(hook), JS_NO_ARGS);
    rondo_loop_leave(runtime.loop);
}

static void run_loop_until_dead(void)
{
    wait_before_first_turn();
    runtime.times.loop_start_ns = rondo_loop_clock_ns(runtime.loop);
    do {
        require_success("the event loop failed", rondo_loop_run(runtime.loop, RONDO_RUN_DEFAULT));
        immediates_end_startup();
        run_part("beforeExit", HOOK_BEFORE_EXIT);
    } while (rondo_loop_is_alive(runtime.loop) && !js_is_halted());
}

static void run_program(void)
{
    /* The script's ticks run before the first timer even if it threw. */
    enter_part("script");
    scope_open();
    js_value run_main = runtime.booted ? resume_lib() : boot();
    runtime.times.booted_ns = rondo_loop_clock_ns(runtime.loop);
    runtime_callback(run_main, JS_NO_ARGS);
    scope_close(false);
    rondo_loop_leave(runtime.loop);
    run_loop_until_dead();
    runtime.times.loop_end_ns = rondo_loop_clock_ns(runtime.loop);
    run_part("exit", HOOK_EXIT);
}

int runtime_run(const runtime_options *options)
{
    runtime.options = options;
    if (start())
        js_run_in_one_entry(run_program);
    if (runtime.at_end)
        runtime.at_end();
    runtime_exit(runtime.exit_status);
}

void runtime_at_end(void (*finish)(void))
{
    runtime.at_end = finish;
}

void runtime_set_exit_status(int status)
{
    runtime.exit_status = status;
}

/* ---- A worker ---- */

bool runtime_is_worker(void)
{
    return runtime.thread != NULL;
}

const char *runtime_worker_file(void)
{
    return runtime.thread->file;
}

void runtime_at_worker_end(void (*clean_up)(void))
{
    void *data = (void *)(uintptr_t)clean_up;
    if (runtime.thread && !g_slist_find(runtime.clean_ups, data))
        runtime.clean_ups = g_slist_prepend(runtime.clean_ups, data);
}

static void on_stop(rondo_wakeup *wakeup)
{
    rondo_loop_stop(wakeup->handle.source.loop);
}

static bool listen_for_stop(runtime_thread *thread)
{
    rondo_wakeup_init(runtime.loop, &runtime.stop, on_stop);
    rondo_hide(&runtime.stop.handle);
    rondo_unref(&runtime.stop.handle);
    runtime_thread_set_wakeup(thread, &runtime.stop);
    /* A stop that came before this had no loop to wake. */
    return (js_halt_when(&thread->halt) || fail("cannot start", "out of memory")) &&
           !js_is_halted();
}

static void close_if_handle(rondo_source *source, void *data)
{
    (void)data;
    if (rondo_source_is_handle(source))
        rondo_close((rondo_handle *)source, NULL);
}

/* Requests on the pool are waited for, as they may be using the engine's memory. */
static void close_everything(void)
{
    for (GSList *link = runtime.clean_ups; link; link = link->next)
        ((void (*)(void))(uintptr_t)link->data)();
    g_slist_free(g_steal_pointer(&runtime.clean_ups));
    if (runtime.has_tasks) {
        runtime.ordering->timers->close();
        immediates_close();
        if (runtime.ordering->page)
            runtime.ordering->page->close();
    }
    if (runtime.at_end)
        runtime.at_end();
    rondo_handle *hidden[] = {&runtime.chores.handle, &runtime.stop.handle};
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++)
        if (hidden[i]->source.loop)
            rondo_close(hidden[i], NULL);
    do
        rondo_loop_walk(runtime.loop, close_if_handle, NULL);
    while (rondo_loop_run(runtime.loop, RONDO_RUN_ONCE) > 0);
}

void runtime_run_on_thread(runtime_thread *thread)
{
    runtime.thread = thread;
    runtime.options = thread->options;
    if (start() && listen_for_stop(thread)) {
        thread->on_start(thread);
        run_program();
    }
    runtime_stop(runtime.exit_status);
    watch_report_exit(thread->exit_status);
    runtime_thread_set_wakeup(thread, NULL);
    if (runtime.loop)
        close_everything();
    tasks_reset();
    js_stop();
    if (runtime.loop)
        require_success("cannot free the event loop", rondo_loop_destroy(runtime.loop));
}
