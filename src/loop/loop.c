/* A loop's life, and the order of one turn. */
#include "state.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Writes that finish at once queue more pending callbacks. This keeps them from starving the rest.
 */
enum { MAX_PENDING_PASSES = 8 };

int rondo_loop_create(rondo_loop **created)
{
    rondo_loop *loop = calloc(1, sizeof *loop);
    if (!loop)
        return -ENOMEM;
    list_init(&loop->live);
    list_init(&loop->pending);
    list_init(&loop->idle);
    list_init(&loop->prepare);
    list_init(&loop->check);
    wakeups_init(loop);
    loop->spare_fd = -1;
    rondo_loop_set_clock(loop, NULL);

    int status = pool_open(&loop->pool);
    if (status) {
        free(loop);
        return status;
    }
    status = poller_open(loop);
    if (status) {
        pool_close(&loop->pool);
        free(loop);
        return status;
    }
    *created = loop;
    return 0;
}

int rondo_loop_destroy(rondo_loop *loop)
{
    if (loop->running || !list_is_empty(&loop->live))
        return -EBUSY;
    pool_close(&loop->pool);
    signals_close(loop);
    file_watchers_close(loop);
    if (loop->spare_fd >= 0)
        close(loop->spare_fd);
    system_poller_close(&loop->poller.system);
    free(loop->timers.entries);
    free(loop);
    return 0;
}

bool rondo_loop_is_alive(const rondo_loop *loop)
{
    return loop->keeping_alive > 0 || !list_is_empty(&loop->pending);
}

void rondo_loop_set_turn_order(rondo_loop *loop, rondo_turn_order order)
{
    loop->timers_first = order == RONDO_TIMERS_FIRST;
}

void rondo_loop_stop(rondo_loop *loop)
{
    loop->stopping = true;
}

static void begin_phase(rondo_loop *loop, rondo_phase phase)
{
    notify(loop, RONDO_NOTICE_PHASE, NULL, phase);
}

static bool has_work_at_hand(const rondo_loop *loop)
{
    return !list_is_empty(&loop->pending) || !list_is_empty(&loop->idle);
}

static void run_timers(rondo_loop *loop)
{
    rondo_loop_update_time(loop);
    begin_phase(loop, RONDO_PHASE_TIMERS);
    timers_run(loop);
}

static void run_pending(rondo_loop *loop)
{
    begin_phase(loop, RONDO_PHASE_PENDING);
    pending_run(loop);
}

static void run_hooks(rondo_loop *loop, rondo_phase phase, rondo_link *hooks)
{
    begin_phase(loop, phase);
    if (!list_is_empty(hooks))
        hooks_run(hooks);
}

static int run_poll(rondo_loop *loop, bool may_sleep)
{
    begin_phase(loop, RONDO_PHASE_POLL);
    if (loop->stopping || loop->keeping_alive == 0 || loop->closing || has_work_at_hand(loop))
        may_sleep = false;
    int status = poller_run(loop, may_sleep ? timers_next_ms(loop) : 0);
    int passes = loop->timers_first ? 0 : MAX_PENDING_PASSES;
    for (int pass = 0; pass < passes && !list_is_empty(&loop->pending); pass++)
        run_pending(loop);
    return status;
}

static void run_closing(rondo_loop *loop)
{
    begin_phase(loop, RONDO_PHASE_CLOSE);
    if (loop->closing)
        closing_run(loop);
}

static int run_turn(rondo_loop *loop, rondo_run_mode mode)
{
    bool may_sleep =
        mode == RONDO_RUN_DEFAULT || (mode == RONDO_RUN_ONCE && !has_work_at_hand(loop));
    notify(loop, RONDO_NOTICE_TURN, NULL, 0);
    if (loop->timers_first)
        run_timers(loop);
    run_pending(loop);
    run_hooks(loop, RONDO_PHASE_IDLE, &loop->idle);
    run_hooks(loop, RONDO_PHASE_PREPARE, &loop->prepare);
    int status = run_poll(loop, may_sleep);
    run_hooks(loop, RONDO_PHASE_CHECK, &loop->check);
    run_closing(loop);
    if (!loop->timers_first || mode == RONDO_RUN_ONCE)
        run_timers(loop);
    return status;
}

int rondo_loop_run(rondo_loop *loop, rondo_run_mode mode)
{
    if (loop->running)
        return -EDEADLK;
    loop->running = true;

    int status = 0;
    bool alive = rondo_loop_is_alive(loop);
    /* Timers end a turn, so this pass keeps those that are already due ahead of everything else. */
    if (alive && !loop->stopping && mode == RONDO_RUN_DEFAULT && !loop->timers_first)
        run_timers(loop);
    else
        rondo_loop_update_time(loop);
    while (alive && !loop->stopping && status == 0) {
        status = run_turn(loop, mode);
        alive = rondo_loop_is_alive(loop);
        if (mode != RONDO_RUN_DEFAULT)
            break;
    }

    loop->running = loop->stopping = false;
    return status ? status : rondo_loop_is_alive(loop);
}
