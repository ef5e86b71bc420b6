/* The thread pool. */
#include "source.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

enum { DEFAULT_SIZE = 4, MAX_SIZE = 1024 };
enum { WORK_QUEUED, WORK_STARTED, WORK_CANCELLED };

static size_t configured_size(void)
{
    const char *text = getenv("UV_THREADPOOL_SIZE");
    long size = text ? strtol(text, NULL, 10) : DEFAULT_SIZE;
    return size < 1 ? 1 : size > MAX_SIZE ? MAX_SIZE : (size_t)size;
}

int pool_open(thread_pool *pool)
{
    list_init(&pool->queue);
    list_init(&pool->done);
    int error = pthread_mutex_init(&pool->lock, NULL);
    if (error == 0 && (error = pthread_cond_init(&pool->has_work, NULL)))
        pthread_mutex_destroy(&pool->lock);
    return -error;
}

void pool_close(thread_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    free(pool->threads);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
}

/* From any thread. The loop may free the request as soon as it is on the stack. */
static void finish(rondo_loop *loop, rondo_work *work)
{
    thread_pool *pool = &loop->pool;
    rondo_link *top = atomic_load_explicit(&pool->finished, memory_order_relaxed);
    do
        work->link.next = top;
    while (!atomic_compare_exchange_weak(&pool->finished, &top, &work->link));
    wakeups_signal(loop);
    atomic_fetch_sub(&pool->in_flight, 1);
}

static bool may_start(const thread_pool *pool, const rondo_work *work, size_t slow_count)
{
    return !work->slow || slow_count < (pool->size + 1) / 2;
}

static rondo_work *take_next(thread_pool *pool)
{
    LIST_FOR_EACH (link, &pool->queue) {
        rondo_work *work = CONTAINER_OF(link, rondo_work, link);
        if (may_start(pool, work, pool->slow_count)) {
            list_remove(link);
            work->state = WORK_STARTED;
            pool->slow_count += work->slow;
            return work;
        }
    }
    return NULL;
}

/*
 * One thread is woken at a time, and it wakes the next if it leaves work behind. Waking one for
 * each request would mostly wake threads to an empty queue.
 */
static void unlock_and_wake_one(thread_pool *pool)
{
    bool wakes = pool->idle_count > 0 && !pool->is_waking && !list_is_empty(&pool->queue);
    pool->is_waking |= wakes;
    pthread_mutex_unlock(&pool->lock);
    if (wakes)
        pthread_cond_signal(&pool->has_work);
}

static void run_steps(rondo_work *work)
{
    while (work->step(work))
        continue;
}

/* Work that never slept, and yet took longer than its processor time, was kept waiting by others.
 */
static void run_timed(rondo_work *work)
{
    system_usage before, after;
    bool has_usage = system_thread_usage(&before) == 0;
    __atomic_store_n(&work->started_ns, system_clock_ns(), __ATOMIC_RELAXED);
    run_steps(work);
    uint64_t finished_ns = system_clock_ns();
    work->busy_ns = finished_ns - work->started_ns;
    if (has_usage && work->busy_ns > NS_PER_MS && system_thread_usage(&after) == 0 &&
        after.sleep_count == before.sleep_count)
        work->busy_ns = after.processor_ns - before.processor_ns;
    __atomic_store_n(&work->finished_ns, finished_ns, __ATOMIC_RELEASE);
}

static void *run_thread(void *argument)
{
    rondo_loop *loop = argument;
    thread_pool *pool = &loop->pool;
    pthread_mutex_lock(&pool->lock);
    unsigned number = ++pool->last_thread_number;
    while (!pool->stopping) {
        rondo_work *work = take_next(pool);
        if (!work) {
            pool->idle_count++;
            pthread_cond_wait(&pool->has_work, &pool->lock);
            pool->idle_count--;
            pool->is_waking = false;
            continue;
        }
        bool slow = work->slow;
        unlock_and_wake_one(pool);
        work->thread = number;
        (work->is_timed ? run_timed : run_steps)(work);
        finish(loop, work);
        pthread_mutex_lock(&pool->lock);
        pool->slow_count -= slow;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* The thread inherits a full mask, so that signals go to threads that can act on them. */
static int start_thread(rondo_loop *loop)
{
    thread_pool *pool = &loop->pool;
    sigset_t all, saved;
    sigfillset(&all);
    int error = pthread_sigmask(SIG_SETMASK, &all, &saved);
    if (error)
        return -error;
    error = pthread_create(&pool->threads[pool->thread_count], NULL, run_thread, loop);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    pool->thread_count += error == 0;
    return -error;
}

int rondo_loop_set_pool_size(rondo_loop *loop, size_t size)
{
    if (size < 1 || size > MAX_SIZE)
        return -EINVAL;
    if (loop->pool.threads)
        return -EBUSY;
    loop->pool.size = size;
    return 0;
}

/* The size is read at first use, so a program may still set it after it has started. */
static int prepare(rondo_loop *loop)
{
    thread_pool *pool = &loop->pool;
    if (!pool->threads) {
        pool->size = pool->size ? pool->size : configured_size();
        if (!(pool->threads = calloc(pool->size, sizeof *pool->threads)))
            return -ENOMEM;
    }
    return pool->thread_count == 0 && !loop->chooser.next_step ? start_thread(loop) : 0;
}

static int submit(rondo_loop *loop, rondo_work *work, const char *name, rondo_step_fn *step,
                  rondo_work_fn *on_done)
{
    thread_pool *pool = &loop->pool;
    int status = step && on_done ? prepare(loop) : -EINVAL;
    if (status)
        return status;
    work->step = step;
    work->on_done = on_done;
    work->state = WORK_QUEUED;
    work->is_timed = loop->observer.notice != NULL;
    work->started_ns = work->finished_ns = work->busy_ns = work->thread = 0;
    request_begin(loop, &work->source, name ? name : "work");
    work->source.flags |= SOURCE_WORK;
    size_t in_flight = atomic_fetch_add(&pool->in_flight, 1) + 1;

    pthread_mutex_lock(&pool->lock);
    list_append(&pool->queue, &work->link);
    unlock_and_wake_one(pool);

    /* If no more threads can be had, those that run will get to it. */
    if (in_flight > pool->thread_count && pool->thread_count < pool->size &&
        !loop->chooser.next_step)
        (void)start_thread(loop);
    return 0;
}

int rondo_work_submit(rondo_loop *loop, rondo_work *work, const char *name, rondo_step_fn *step,
                      rondo_work_fn *on_done)
{
    work->slow = false;
    return submit(loop, work, name, step, on_done);
}

int rondo_work_submit_slow(rondo_loop *loop, rondo_work *work, const char *name,
                           rondo_step_fn *step, rondo_work_fn *on_done)
{
    work->slow = true;
    return submit(loop, work, name, step, on_done);
}

int rondo_work_cancel(rondo_work *work)
{
    rondo_loop *loop = work->source.loop;
    pthread_mutex_lock(&loop->pool.lock);
    bool is_queued = work->state == WORK_QUEUED;
    if (is_queued) {
        list_remove(&work->link);
        work->state = WORK_CANCELLED;
    }
    pthread_mutex_unlock(&loop->pool.lock);
    if (is_queued)
        finish(loop, work);
    return is_queued ? 0 : -EBUSY;
}

rondo_work *rondo_source_as_work(rondo_source *source)
{
    return source->flags & SOURCE_WORK ? (rondo_work *)source : NULL;
}

size_t rondo_work_pool_size(const rondo_loop *loop)
{
    return loop->pool.size;
}

size_t rondo_work_in_flight(rondo_loop *loop)
{
    return atomic_load(&loop->pool.in_flight);
}

bool rondo_work_is_stalled(rondo_loop *loop)
{
    thread_pool *pool = &loop->pool;
    pthread_mutex_lock(&pool->lock);
    bool is_stalled = !list_is_empty(&pool->queue) && pool->idle_count == pool->last_thread_number;
    pthread_mutex_unlock(&pool->lock);
    return is_stalled;
}

/* The requests that the threads would be holding. */
static size_t list_started(thread_pool *pool, rondo_work **started)
{
    size_t count = 0, slow_count = 0;
    for (rondo_link *link = pool->queue.next; link != &pool->queue && count < pool->size;
         link = link->next) {
        rondo_work *work = CONTAINER_OF(link, rondo_work, link);
        if (may_start(pool, work, slow_count)) {
            slow_count += work->slow;
            started[count++] = work;
        }
    }
    return count;
}

int rondo_work_step_unless(rondo_loop *loop, bool (*is_resting)(rondo_work *work))
{
    thread_pool *pool = &loop->pool;
    if (pool->thread_count > 0)
        return -EINVAL;
    rondo_work *started[MAX_SIZE];
    rondo_link resting;
    list_init(&resting);
    for (size_t count; (count = list_started(pool, started)) > 0;) {
        size_t first = 0;
        while (is_resting && first < count && !is_resting(started[first]))
            first++;
        if (is_resting && first < count) {
            list_remove(&started[first]->link);
            list_append(&resting, &started[first]->link);
            continue;
        }
        rondo_work *work = loop->chooser.next_step(loop->chooser.data, started, count);
        if (!work)
            break;
        work->state = WORK_STARTED;
        if (!work->step(work)) {
            list_remove(&work->link);
            finish(loop, work);
        }
    }
    list_splice(&resting, &pool->queue);
    list_splice(&pool->queue, &resting);
    return 0;
}

int rondo_work_step_as_chosen(rondo_loop *loop)
{
    return rondo_work_step_unless(loop, NULL);
}

static void take_finished(thread_pool *pool, rondo_link *ready)
{
    rondo_link oldest_first;
    list_init(&oldest_first);
    for (rondo_link *link = atomic_exchange(&pool->finished, NULL), *next; link; link = next) {
        next = link->next;
        list_prepend(&oldest_first, link);
    }
    list_snapshot(ready, &pool->done);
    list_splice(ready, &oldest_first);
}

int pool_deliver(rondo_loop *loop)
{
    rondo_link ready;
    take_finished(&loop->pool, &ready);
    int status = chooser_order_list(loop, &ready, offsetof(rondo_work, link), &loop->pool.done);
    for (rondo_link *link = ready.next; loop->observer.notice && link != &ready; link = link->next)
        source_notify(&CONTAINER_OF(link, rondo_work, link)->source, RONDO_NOTICE_QUEUED,
                      RONDO_PHASE_POLL);

    for (rondo_link *link; (link = list_shift(&ready));) {
        rondo_work *work = CONTAINER_OF(link, rondo_work, link);
        request_enter_last(&work->source);
        work->on_done(work, work->state == WORK_CANCELLED ? -ECANCELED : 0);
        callback_leave(loop);
    }
    return status;
}
