/* The library as a subject. Each slot's memory is freed as soon as the library's rules allow. */
#include "subject.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <errno.h>
#include <rondo/rondo.h>
#include <stdlib.h>

#define UNUSED __attribute__((unused))

typedef struct {
    union {
        rondo_handle handle;
        rondo_timer timer;
        rondo_hook hook;
        rondo_wakeup wakeup;
        rondo_work work;
    };
    slot_kind kind;
    int slot;
} item;

static rondo_loop *loop;
static item *items[SLOT_COUNT];

static uint64_t read_clock(UNUSED void *data)
{
    return clock_ms * NS_PER_MS;
}

static int wait_by_driver(UNUSED void *data, rondo_loop *waiting, int timeout_ms)
{
    driver_waits(timeout_ms);
    return rondo_loop_collect(waiting, 0);
}

static void never_sleep(UNUSED void *data, UNUSED uint64_t duration_ns)
{
    fail();
}

static rondo_work *step_oldest(UNUSED void *data, rondo_work *const *started, UNUSED size_t count)
{
    return started[0];
}

static void create(rondo_turn_order order)
{
    assert_int_equal(rondo_loop_create(&loop), 0);
    rondo_loop_set_turn_order(loop, order);
    rondo_loop_set_clock(loop, &(rondo_clock){NULL, read_clock, wait_by_driver, never_sleep});
    rondo_loop_set_chooser(loop, &(rondo_chooser){.next_step = step_oldest});
}

static void destroy(void)
{
    assert_int_equal(rondo_loop_destroy(loop), 0);
}

static int run(rondo_run_mode mode)
{
    return rondo_loop_run(loop, mode);
}

static void stop_run(void)
{
    rondo_loop_stop(loop);
}

static void update_time(void)
{
    rondo_loop_update_time(loop);
}

static uint64_t now_ms(void)
{
    return rondo_loop_now_ms(loop);
}

static bool is_alive(void)
{
    return rondo_loop_is_alive(loop);
}

/* ---- Callbacks ---- */

static void on_timer(rondo_timer *timer)
{
    driver_called(((item *)timer)->slot);
}

static void on_hook(rondo_hook *hook)
{
    driver_called(((item *)hook)->slot);
}

static void on_wakeup(rondo_wakeup *wakeup)
{
    driver_called(((item *)wakeup)->slot);
}

static bool do_nothing(UNUSED rondo_work *work)
{
    return false;
}

static void end(item *ended, int status)
{
    int slot = ended->slot;
    free(ended);
    driver_ended(slot, status);
}

static void on_work(rondo_work *work, int status)
{
    end((item *)work, status);
}

static void on_close(rondo_handle *handle)
{
    end((item *)handle, 0);
}

/* ---- Handles and requests ---- */

static void open_slot(int slot, slot_kind kind)
{
    static const rondo_phase phases[] = {RONDO_PHASE_IDLE, RONDO_PHASE_PREPARE, RONDO_PHASE_CHECK};
    item *it = items[slot] = malloc(sizeof *it);
    if (!it)
        abort();
    it->kind = kind;
    it->slot = slot;
    if (kind == TIMER)
        rondo_timer_init(loop, &it->timer);
    else if (kind == WAKEUP)
        rondo_wakeup_init(loop, &it->wakeup, on_wakeup);
    else if (kind == WORK)
        assert_int_equal(rondo_work_submit(loop, &it->work, NULL, do_nothing, on_work), 0);
    else
        assert_int_equal(rondo_hook_init(loop, &it->hook, phases[kind]), 0);
}

static int close_slot(int slot)
{
    if (items[slot]->kind == WORK)
        return rondo_work_cancel(&items[slot]->work);
    rondo_close(&items[slot]->handle, on_close);
    return 0;
}

static int start(int slot, uint64_t delay_ms, uint64_t repeat_ms)
{
    item *it = items[slot];
    if (it->kind == TIMER)
        return rondo_timer_start(&it->timer, on_timer, delay_ms, repeat_ms);
    if (it->kind != WAKEUP)
        return rondo_hook_start(&it->hook, on_hook);
    if (rondo_is_closing(&it->handle))
        return -EINVAL;
    rondo_wakeup_send(&it->wakeup);
    return 0;
}

static void stop(int slot)
{
    if (items[slot]->kind == TIMER)
        rondo_timer_stop(&items[slot]->timer);
    else if (items[slot]->kind != WAKEUP)
        rondo_hook_stop(&items[slot]->hook);
}

static void set_ref(int slot, bool has_ref)
{
    (has_ref ? rondo_ref : rondo_unref)(&items[slot]->handle);
}

static bool is_active(int slot)
{
    return rondo_is_active(&items[slot]->handle);
}

const subject real_loop = {create,    destroy,    run,   stop_run, update_time, now_ms,   is_alive,
                           open_slot, close_slot, start, stop,     set_ref,     is_active};
