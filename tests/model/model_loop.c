/* The rules of docs/c-library.md at their plainest: one array, searched whenever there is a choice.
 */
#include "subject.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

typedef struct {
    slot_kind kind;
    bool is_open, is_active, has_ref, is_sent;
    bool is_ending;  /* a handle that is closing, or work that is over */
    bool is_due;     /* in the phase that is running */
    int status;      /* of work */
    uint64_t serial; /* when it was last opened, started or ended */
    uint64_t deadline_ms, repeat_ms;
} item;

static struct {
    item items[SLOT_COUNT];
    bool timers_first, is_stopping, is_woken;
    uint64_t now_ms, serial;
} model;

/* In these, `it` is each item in turn. */
#define FOR_EACH_ITEM for (item *it = model.items; it < model.items + SLOT_COUNT; it++)
#define ANY(condition)                                                                             \
    ({                                                                                             \
        bool found = false;                                                                        \
        FOR_EACH_ITEM found |= it->is_open && (condition);                                         \
        found;                                                                                     \
    })
#define MARK_DUE(condition) FOR_EACH_ITEM it->is_due = it->is_open && (condition)

static int slot_of(const item *it)
{
    return (int)(it - model.items);
}

static void update_time(void)
{
    model.now_ms = clock_ms;
}

static uint64_t now_ms(void)
{
    return model.now_ms;
}

static void create(rondo_turn_order order)
{
    memset(&model, 0, sizeof model);
    model.timers_first = order == RONDO_TIMERS_FIRST;
    update_time();
}

static void destroy(void)
{
}

static void stop_run(void)
{
    model.is_stopping = true;
}

static bool is_alive(void)
{
    return ANY(it->kind == WORK || it->is_ending || (it->is_active && it->has_ref));
}

/* ---- Handles and requests ---- */

static void open_slot(int slot, slot_kind kind)
{
    model.items[slot] = (item){.kind = kind,
                               .is_open = true,
                               .is_active = kind == WAKEUP,
                               .has_ref = true,
                               .serial = model.serial++};
}

static void begin_ending(item *it, int status)
{
    it->is_ending = true;
    it->is_active = it->is_due = it->is_sent = false;
    it->status = status;
    it->serial = model.serial++;
    model.is_woken |= it->kind == WORK;
}

static int close_slot(int slot)
{
    item *it = &model.items[slot];
    if (it->is_ending)
        return it->kind == WORK ? -EBUSY : 0;
    begin_ending(it, it->kind == WORK ? -ECANCELED : 0);
    return 0;
}

static int start(int slot, uint64_t delay_ms, uint64_t repeat_ms)
{
    item *it = &model.items[slot];
    if (it->is_ending)
        return -EINVAL;
    if (it->kind == WAKEUP) {
        model.is_woken |= !it->is_sent;
        it->is_sent = true;
    } else if (it->kind == TIMER || !it->is_active) {
        it->is_active = true;
        it->is_due = false;
        it->serial = model.serial++;
        it->repeat_ms = repeat_ms;
        if (__builtin_add_overflow(model.now_ms, delay_ms, &it->deadline_ms))
            it->deadline_ms = UINT64_MAX;
    }
    return 0;
}

static void stop(int slot)
{
    item *it = &model.items[slot];
    if (it->kind != WAKEUP && !it->is_ending)
        it->is_active = it->is_due = false;
}

static void set_ref(int slot, bool has_ref)
{
    model.items[slot].has_ref = has_ref;
}

static bool is_active(int slot)
{
    return model.items[slot].is_active;
}

/* ---- A turn ---- */

static bool is_older(const item *a, const item *b)
{
    return a->serial < b->serial;
}

static bool is_newer(const item *a, const item *b)
{
    return a->serial > b->serial;
}

static bool is_sooner(const item *a, const item *b)
{
    return a->deadline_ms == b->deadline_ms ? is_older(a, b) : a->deadline_ms < b->deadline_ms;
}

static item *take_due(bool (*comes_first)(const item *a, const item *b))
{
    item *first = NULL;
    FOR_EACH_ITEM
    {
        if (it->is_due && (!first || comes_first(it, first)))
            first = it;
    }
    if (first)
        first->is_due = false;
    return first;
}

static void mark_due_timers(void)
{
    MARK_DUE(it->kind == TIMER && it->is_active && it->deadline_ms <= model.now_ms);
}

static void run_timers(void)
{
    update_time();
    mark_due_timers();
    for (item *timer; (timer = take_due(is_sooner));) {
        timer->is_active = false;
        if (timer->repeat_ms > 0)
            start(slot_of(timer), timer->repeat_ms, timer->repeat_ms);
        driver_called(slot_of(timer));
        if (model.timers_first)
            mark_due_timers();
    }
}

static void run_hooks(slot_kind kind)
{
    MARK_DUE(it->kind == kind && it->is_active);
    for (item *hook; (hook = take_due(is_newer));)
        driver_called(slot_of(hook));
}

static void end_due(bool (*comes_first)(const item *a, const item *b))
{
    for (item *it; (it = take_due(comes_first));) {
        it->is_open = false;
        driver_ended(slot_of(it), it->status);
    }
}

static bool is_idling(void)
{
    return ANY(it->kind == IDLE_HOOK && it->is_active);
}

static int poll_timeout_ms(void)
{
    bool is_closing = ANY(it->kind != WORK && it->is_ending);
    if (model.is_stopping || !is_alive() || is_closing || is_idling())
        return 0;
    MARK_DUE(it->kind == TIMER && it->is_active);
    const item *next = take_due(is_sooner);
    if (!next)
        return -1;
    uint64_t left_ms = next->deadline_ms > model.now_ms ? next->deadline_ms - model.now_ms : 0;
    return left_ms > INT_MAX ? INT_MAX : (int)left_ms;
}

static void run_poll(int timeout_ms)
{
    MARK_DUE(it->kind == WORK && !it->is_ending);
    for (item *work; (work = take_due(is_older));)
        begin_ending(work, 0);
    driver_waits(timeout_ms);
    if (timeout_ms != 0 || model.is_woken)
        update_time();
    if (!model.is_woken)
        return;

    model.is_woken = false;
    MARK_DUE(it->kind == WORK && it->is_ending);
    end_due(is_older);
    MARK_DUE(it->is_sent);
    for (item *wakeup; (wakeup = take_due(is_older));) {
        wakeup->is_sent = false;
        driver_called(slot_of(wakeup));
    }
}

static void run_turn(rondo_run_mode mode)
{
    bool may_sleep = mode == RONDO_RUN_DEFAULT || (mode == RONDO_RUN_ONCE && !is_idling());
    if (model.timers_first)
        run_timers();
    run_hooks(IDLE_HOOK);
    run_hooks(PREPARE_HOOK);
    run_poll(may_sleep ? poll_timeout_ms() : 0);
    run_hooks(CHECK_HOOK);
    MARK_DUE(it->kind != WORK && it->is_ending);
    end_due(is_newer);
    if (!model.timers_first || mode == RONDO_RUN_ONCE)
        run_timers();
}

static int run(rondo_run_mode mode)
{
    bool goes_on = is_alive();
    update_time();
    if (goes_on && !model.is_stopping && mode == RONDO_RUN_DEFAULT && !model.timers_first)
        run_timers();
    while (goes_on && !model.is_stopping) {
        run_turn(mode);
        goes_on = mode == RONDO_RUN_DEFAULT && is_alive();
    }
    model.is_stopping = false;
    return is_alive();
}

const subject model_loop = {create,    destroy,    run,   stop_run, update_time, now_ms,   is_alive,
                            open_slot, close_slot, start, stop,     set_ref,     is_active};
