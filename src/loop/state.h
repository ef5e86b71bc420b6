/* A loop's state, and the functions by which each phase's file works on its part. */
#ifndef RONDO_LOOP_STATE_H
#define RONDO_LOOP_STATE_H

#include "list.h"

#include "embedding.h"
#include "system.h"

#include <pthread.h>
#include <stdatomic.h>

enum { OPEN_RUNS = 256 };

/* The first of a run of timers with one deadline. The keys are here, so that sifting reads no
 * timer. */
typedef struct {
    uint64_t deadline_ms, serial;
    rondo_timer *timer;
} timer_entry;

typedef struct {
    timer_entry *entries;
    size_t count, capacity, active_count;
    uint64_t next_serial;
    timer_entry open_runs[OPEN_RUNS]; /* by deadline: the newest run, which others may join */
} timer_heap;

typedef struct {
    rondo_link changed; /* interest that the kernel has not heard of */
    size_t visible_count, hidden_count;
    uint64_t last_poll_ms;
    bool was_full;
    size_t batch_size;
    system_poller system;
    rondo_ready batch[POLL_BATCH + 1];
} poll_state;

typedef struct {
    rondo_source source;
    rondo_link handles;
    atomic_bool pending, sleeping;
} wakeup_state;

typedef struct {
    pthread_mutex_t lock; /* guards all but `finished` and `done` */
    pthread_cond_t has_work;
    rondo_link queue;
    pthread_t *threads;
    size_t size, thread_count, idle_count, slow_count;
    unsigned last_thread_number;
    bool is_waking, stopping;
    atomic_size_t in_flight;
    _Atomic(rondo_link *) finished; /* a stack, newest first, that the threads push on */
    rondo_link done;                /* the loop's own, oldest first */
} thread_pool;

/* Opened for the first listener; until then `io.owner` is NULL. */
typedef struct {
    rondo_source source;
    rondo_io io;
    int write_fd;
} signal_pipe;

typedef struct file_watchers file_watchers;

struct rondo_loop {
    uint64_t now_ms, idle_ns;
    size_t keeping_alive; /* active referenced handles, closing handles and requests */
    bool timers_first, running, stopping, in_visible_callback;
    rondo_cause next_cause;
    rondo_clock clock;
    rondo_observer observer;
    rondo_chooser chooser;
    rondo_write_taker *takes_write;
    rondo_link live, pending, idle, prepare, check;
    rondo_handle *closing;
    int spare_fd; /* given up to refuse connections when no other is left */
    timer_heap timers;
    wakeup_state wakeups;
    signal_pipe signals;
    file_watchers *file_watchers; /* NULL until the first is started */
    thread_pool pool;
    poll_state poller;
};

static inline void notify(rondo_loop *loop, rondo_notice notice, rondo_source *source,
                          int64_t value)
{
    if (__builtin_expect(loop->observer.notice != NULL, 0))
        loop->observer.notice(loop->observer.data, notice, source, value);
}

uint64_t system_clock_ns(void);
void system_sleep(uint64_t duration_ns);

void timers_run(rondo_loop *loop);
int timers_next_ms(const rondo_loop *loop); /* until the earliest; -1 if there is none */

void hooks_run(rondo_link *hooks);
void closing_run(rondo_loop *loop);
void pending_run(rondo_loop *loop);

int poller_open(rondo_loop *loop);
int poller_run(rondo_loop *loop, int timeout_ms);

void wakeups_init(rondo_loop *loop);
void wakeups_signal(rondo_loop *loop); /* from any thread */
int wakeups_run(rondo_loop *loop);

void signals_close(rondo_loop *loop);
void file_watchers_close(rondo_loop *loop);

int pool_open(thread_pool *pool);
void pool_close(thread_pool *pool);
int pool_deliver(rondo_loop *loop);

/*
 * Lets the chooser order a list of ready sources, and moves those that it holds back to `held`.
 * `link_offset` is where the link lies in each source.
 */
int chooser_order_list(rondo_loop *loop, rondo_link *ready, size_t link_offset, rondo_link *held);

#endif
