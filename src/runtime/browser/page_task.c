#include "page_task.h"

#include "runtime/scope.h"

static _Thread_local struct {
    GHashTable *by_id;
    uint64_t last_id;
} tasks;

void page_tasks_open(void)
{
    tasks.by_id = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
}

void page_tasks_close(void)
{
    g_hash_table_unref(tasks.by_id);
}

uint64_t page_now_ns(void)
{
    return rondo_loop_clock_ns(runtime_loop());
}

page_task *page_task_new(const char *kind)
{
    page_task *task = g_new(page_task, 1);
    *task = (page_task){.id = ++tasks.last_id, .priority = PRIORITY_NORMAL, .link.data = task};
    g_hash_table_insert(tasks.by_id, &task->id, task);
    rondo_source_begin(runtime_loop(), &task->source, kind);
    return task;
}

page_task *page_task_find(uint64_t id)
{
    return g_hash_table_lookup(tasks.by_id, &id);
}

void page_task_free(page_task *task)
{
    if (task->place)
        g_sequence_remove(task->place);
    if (task->line)
        g_queue_unlink(task->line, &task->link);
    rondo_source_end(&task->source);
    g_hash_table_remove(tasks.by_id, &task->id);
}

void page_task_join(page_task *task, GQueue *line, int queue)
{
    task->line = line;
    g_queue_push_tail_link(line, &task->link);
    rondo_source_queue(&task->source, queue);
}

void page_task_report_deadline(page_task *task, uint32_t delay_ms, uint64_t deadline_ns)
{
    uint64_t deadline_ms = (deadline_ns + NS_PER_MS - 1) / NS_PER_MS;
    watch_set_timer(&task->source, (timer_facts){deadline_ms, delay_ms, task->repeats});
}

static void call(uint64_t id, uint64_t time_ns)
{
    double time_ms = (double)(time_ns - runtime_get_times()->start_ns) / NS_PER_MS;
    js_value time = time_ns == NEVER_NS ? js_undefined() : js_number(time_ms);
    runtime_callback(scope_get_hook(HOOK_RUN_PAGE_TASK), JS_ARGS(js_number((double)id), time));
    rondo_loop_leave(runtime_loop());
}

void page_task_run(page_task *task, uint64_t time_ns)
{
    uint64_t id = task->id;
    rondo_source_enter(&task->source);
    page_task_free(task);
    call(id, time_ns);
}

void page_task_run_again(page_task *task, void (*requeue)(page_task *task))
{
    const source_record *subject = watch_find(&task->source);
    const char *function = subject ? subject->function : NULL;
    rondo_source_enter(&task->source);
    rondo_source_end(&task->source);
    if (function)
        watch_name_function(function);
    rondo_source_begin(runtime_loop(), &task->source, task->source.name);
    requeue(task);
    call(task->id, NEVER_NS);
}
