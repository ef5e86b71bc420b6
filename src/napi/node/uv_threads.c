/*
 * The functions of libuv that have nothing to do with its loop: threads, locks and the clock.
 * Addons that otherwise keep to Node-API use them to be portable. On Linux, libuv's types for them
 * are those of POSIX.
 */
#include <glib.h>
#include <pthread.h>
#include <stdint.h>
#include <time.h>

enum { NS_PER_SECOND = 1000000000 };

/* These have no way to report a failure, which only misuse can cause. */
#define MUST_SUCCEED(name, type, call)                                                             \
    void name(typeof(type) *subject)                                                               \
    {                                                                                              \
        if (call(subject) != 0)                                                                    \
            g_error("an addon's call of " #name " failed");                                        \
    }

uint64_t uv_hrtime(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void uv_sleep(unsigned duration_ms)
{
    g_usleep((gulong)duration_ms * 1000);
}

void uv_once(pthread_once_t *guard, void (*run)(void))
{
    (void)pthread_once(guard, run);
}

/* ---- Threads ---- */

typedef struct {
    void (*run)(void *data);
    void *data;
} thread_start;

static void *run_thread(void *data)
{
    thread_start start = *(thread_start *)data;
    g_free(data);
    start.run(start.data);
    return NULL;
}

int uv_thread_create(pthread_t *thread, void (*run)(void *data), void *data)
{
    thread_start *start = g_memdup2(&(thread_start){run, data}, sizeof *start);
    int error = pthread_create(thread, NULL, run_thread, start);
    if (error)
        g_free(start);
    return -error;
}

int uv_thread_join(pthread_t *thread)
{
    return -pthread_join(*thread, NULL);
}

pthread_t uv_thread_self(void)
{
    return pthread_self();
}

int uv_thread_equal(const pthread_t *first, const pthread_t *second)
{
    return pthread_equal(*first, *second);
}

/* ---- Locks ---- */

int uv_mutex_init(pthread_mutex_t *mutex)
{
    return -pthread_mutex_init(mutex, NULL);
}

int uv_mutex_trylock(pthread_mutex_t *mutex)
{
    return -pthread_mutex_trylock(mutex);
}

MUST_SUCCEED(uv_mutex_lock, pthread_mutex_t, pthread_mutex_lock)
MUST_SUCCEED(uv_mutex_unlock, pthread_mutex_t, pthread_mutex_unlock)
MUST_SUCCEED(uv_mutex_destroy, pthread_mutex_t, pthread_mutex_destroy)

int uv_cond_init(pthread_cond_t *condition)
{
    return -pthread_cond_init(condition, NULL);
}

void uv_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
    if (pthread_cond_wait(condition, mutex) != 0)
        g_error("an addon's call of uv_cond_wait failed");
}

MUST_SUCCEED(uv_cond_signal, pthread_cond_t, pthread_cond_signal)
MUST_SUCCEED(uv_cond_broadcast, pthread_cond_t, pthread_cond_broadcast)
MUST_SUCCEED(uv_cond_destroy, pthread_cond_t, pthread_cond_destroy)
