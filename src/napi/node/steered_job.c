#include "steered_job.h"

#include "record/steer.h"
#include "record/watch.h"
#include "runtime/runtime.h"

#include <signal.h>
#include <time.h>

enum {
    /* Work is taken to be waiting if the whole process uses next to no processor for this long. */
    QUIET_US = 250000,
    QUIET_PROCESSOR_US = 5000,
    /* It may also wait by spinning. */
    LONGEST_WAIT_US = 5000000,
};

struct steered_job {
    rondo_wakeup ended;
    void (*run)(void *data), (*on_end)(void *data);
    void *data;
    pthread_t thread;
    GMutex lock;
    GCond changed;
    bool has_ended, needs_loop, is_followed;
};

static _Thread_local steered_job *running;

void steered_job_note_call(void)
{
    if (!running)
        return;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&running->lock);
    running->needs_loop = true;
    g_cond_signal(&running->changed);
}

static void *run_thread(void *data)
{
    steered_job *job = running = data;
    job->run(job->data);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->lock);
    job->has_ended = true;
    g_cond_signal(&job->changed);
    if (job->is_followed)
        rondo_wakeup_send(&job->ended);
    return NULL;
}

/* As on the pool, the thread takes no signals. */
static void start_thread(steered_job *job)
{
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(&job->thread, NULL, run_thread, job);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    if (error)
        g_error("cannot start a thread for an addon's work: %s", g_strerror(error));
}

/* Work that called the loop never counts as ended here, so that every run treats it alike. */
static bool wait_for_end(steered_job *job)
{
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->lock);
    for (int waited_us = 0; waited_us < LONGEST_WAIT_US; waited_us += QUIET_US) {
        clock_t used_us = clock();
        gint64 until_us = g_get_monotonic_time() + QUIET_US;
        while (!job->has_ended && !job->needs_loop &&
               g_cond_wait_until(&job->changed, &job->lock, until_us))
            continue;
        if (job->has_ended || job->needs_loop || clock() - used_us < QUIET_PROCESSOR_US)
            break;
    }
    return job->has_ended && !job->needs_loop;
}

static void discard(steered_job *job)
{
    pthread_join(job->thread, NULL);
    g_mutex_clear(&job->lock);
    g_cond_clear(&job->changed);
    g_free(job);
}

steered_job *steered_job_run(void (*run)(void *data), void *data)
{
    steered_job *job = g_new0(steered_job, 1);
    job->run = run;
    job->data = data;
    g_mutex_init(&job->lock);
    g_cond_init(&job->changed);
    start_thread(job);
    if (!wait_for_end(job))
        return job;
    discard(job);
    return NULL;
}

static void on_closed(rondo_handle *handle)
{
    discard((steered_job *)handle);
}

static void on_ended(rondo_wakeup *wakeup)
{
    steered_job *job = (steered_job *)wakeup;
    rondo_close(&wakeup->handle, on_closed);
    job->on_end(job->data);
}

void steered_job_follow(steered_job *job, const char *name, void (*on_end)(void *data))
{
    job->on_end = on_end;
    rondo_wakeup_init(runtime_loop(), &job->ended, on_ended);
    job->ended.handle.source.name = source_kinds[KIND_ADDON_THREAD].name;
    watch_set_resource(&job->ended.handle.source, ROLE_NONE,
                       &(source_resource){.type = RESOURCE_NAMED, .name = name});
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->lock);
    job->is_followed = true;
    if (job->has_ended)
        rondo_wakeup_send(&job->ended);
}
