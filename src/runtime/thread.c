#include "thread.h"

#include <errno.h>

static void *run(void *data)
{
    runtime_thread *thread = data;
    watch_enter_worker(&thread->tickets);
    (void)sem_post(&thread->has_entered);
    runtime_run_on_thread(thread);
    rondo_wakeup_send(thread->on_end);
    watch_end_thread();
    return NULL;
}

/* A tool knows of the thread by the time that its parent goes on. */
static int create(runtime_thread *thread, const pthread_attr_t *attributes)
{
    if (sem_init(&thread->has_entered, false, 0) != 0)
        return -errno;
    if (!thread->is_hidden)
        thread->tickets = watch_report_launch(true);
    int status = -pthread_create(&thread->id, attributes, run, thread);
    while (!status && thread->tickets.count > 0 && sem_wait(&thread->has_entered) != 0)
        continue;
    watch_drop_tickets(&thread->tickets);
    return status;
}

int runtime_thread_start(runtime_thread *thread, rondo_wakeup *on_end)
{
    thread->on_end = on_end;
    thread->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pthread_attr_t attributes;
    int status = -pthread_attr_init(&attributes);
    if (status)
        return status;
    status = thread_stack_open(&thread->stack, thread->stack_size_kb, &attributes);
    if (!status)
        status = create(thread, &attributes);
    pthread_attr_destroy(&attributes);
    if (status)
        thread_stack_close(&thread->stack);
    return status;
}

void runtime_thread_stop(runtime_thread *thread, int status)
{
    pthread_mutex_lock(&thread->lock);
    if (!atomic_exchange(&thread->halt, true))
        thread->exit_status = status;
    if (thread->own_loop)
        rondo_wakeup_send(thread->own_loop);
    pthread_mutex_unlock(&thread->lock);
}

void runtime_thread_join(runtime_thread *thread)
{
    runtime_thread_stop(thread, 1);
    pthread_join(thread->id, NULL);
    thread_stack_close(&thread->stack);
}

void runtime_thread_set_wakeup(runtime_thread *thread, rondo_wakeup *wakeup)
{
    pthread_mutex_lock(&thread->lock);
    thread->own_loop = wakeup;
    pthread_mutex_unlock(&thread->lock);
}
