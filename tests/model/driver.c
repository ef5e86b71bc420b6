/*
 * Does the same seeded random things to the model and to the real loop, between runs and inside
 * callbacks, and requires that they answer alike.
 * usage: test-loop-model [SEED_COUNT [FIRST_SEED]]
 */
#include "subject.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACTIONS = 1500, MAX_RECORDS = 1 << 16, RECORDS_SHOWN = 25 };
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *what;
    int slot;
    int64_t value;
    uint64_t now_ms;
    bool is_alive;
} record;

uint64_t clock_ms;
static unsigned long first_seed = 1, seed_count = 200, seed;
static record expected[MAX_RECORDS];
static size_t expected_count;
static long call_count;

static struct {
    const subject *loop;
    unsigned short random[3];
    int slot_count, timer_percent, actions_left;
    size_t delay_count, record_count;
    bool is_open[SLOT_COUNT];
    slot_kind kinds[SLOT_COUNT];
} drive;

/* ---- The log ---- */

static void show(const char *mark, record shown)
{
    print_error("%s at %" PRIu64 " ms, %s: %s %d: %" PRId64 "\n", mark, shown.now_ms,
                shown.is_alive ? "alive" : "not alive", shown.what, shown.slot, shown.value);
}

static void note(const char *what, int slot, int64_t value)
{
    record got = {what, slot, value, drive.loop->now_ms(), drive.loop->is_alive()};
    size_t at = drive.record_count++;
    assert_true(at < MAX_RECORDS);
    if (drive.loop == &model_loop) {
        expected[at] = got;
        expected_count = drive.record_count;
    }
    assert_true(at < expected_count);
    record want = expected[at];
    if (strcmp(want.what, what) == 0 && want.slot == slot && want.value == value &&
        want.now_ms == got.now_ms && want.is_alive == got.is_alive)
        return;
    for (size_t i = at > RECORDS_SHOWN ? at - RECORDS_SHOWN : 0; i < at; i++)
        show("      ", expected[i]);
    show("model:", want);
    show("loop: ", got);
    fail_msg("they part at record %zu of seed %lu", at, seed);
}

/* ---- Random actions ---- */

static int below(size_t bound)
{
    return (int)(nrand48(drive.random) % bound);
}

/* Few and close, so that deadlines are often equal, or share a place in the loop's table of runs.
 */
static uint64_t some_delay_ms(void)
{
    static const uint64_t delays[] = {0, 1, 256, 2, 257, 512, 255, 5, 768, UINT64_MAX, 1ULL << 32};
    if (drive.delay_count > COUNT_OF(delays) && below(2))
        return below(1000);
    return delays[below(drive.delay_count) % COUNT_OF(delays)];
}

static void start(int slot)
{
    uint64_t delay_ms = some_delay_ms(), repeat_ms = below(4) ? 0 : some_delay_ms();
    note("start, with a delay", slot, (int64_t)delay_ms);
    note("and a repeat", slot, (int64_t)repeat_ms);
    note("gives", slot, drive.loop->start(slot, delay_ms, repeat_ms));
}

static void act_on_handle(int slot)
{
    int choice = below(10);
    /* An idle hook that is seldom stopped would keep poll from ever sleeping. */
    if (choice < (drive.kinds[slot] == IDLE_HOOK ? 2 : 6)) {
        start(slot);
    } else if (choice < 8) {
        drive.loop->stop(slot);
        note("stop", slot, 0);
    } else {
        bool has_ref = below(3) == 0;
        drive.loop->set_ref(slot, has_ref);
        note("set ref", slot, has_ref);
    }
    note("is active", slot, drive.loop->is_active(slot));
}

static void act_on(int slot)
{
    if (!drive.is_open[slot]) {
        drive.is_open[slot] = true;
        drive.kinds[slot] = below(100) < drive.timer_percent ? TIMER : below(TIMER);
        drive.loop->open(slot, drive.kinds[slot]);
        note("open", slot, drive.kinds[slot]);
    } else if (drive.kinds[slot] == WORK || below(12) == 0) {
        note("close", slot, drive.loop->close(slot));
    } else {
        act_on_handle(slot);
    }
}

/* `own_slot` is that of the running callback, or -1. */
static void act(int own_slot)
{
    int choice = below(100);
    if (choice < 4) {
        clock_ms += below(4) ? 1 : 256;
    } else if (choice < 8) {
        drive.loop->update_time();
        note("update time", -1, 0);
    } else if (choice < 10) {
        drive.loop->stop_run();
        note("stop the run", -1, 0);
    } else {
        act_on(own_slot >= 0 && choice < 35 ? own_slot : below(drive.slot_count));
    }
}

/* Once the actions are spent, it closes everything. */
static void act_some(int own_slot, int most)
{
    for (int count = below(most + 1); count > 0 && drive.actions_left > 0; count--) {
        act(own_slot);
        if (--drive.actions_left > 0)
            continue;
        for (int slot = 0; slot < drive.slot_count; slot++)
            if (drive.is_open[slot])
                note("close at the end", slot, drive.loop->close(slot));
    }
}

void driver_called(int slot)
{
    call_count++;
    note("callback of", slot, drive.loop->is_active(slot));
    act_some(slot, 3);
}

void driver_ended(int slot, int status)
{
    drive.is_open[slot] = false;
    note("end of", slot, status);
    act_some(slot, 2);
}

/* A wait may end early or late, and one that nothing would end stops the run. */
void driver_waits(int timeout_ms)
{
    note("wait", -1, timeout_ms);
    if (timeout_ms < 0 || timeout_ms > 1000)
        drive.loop->stop_run();
    else if (timeout_ms > 0)
        clock_ms += below(4) ? timeout_ms : below(2 * timeout_ms + 1);
}

static void play(const subject *loop, rondo_turn_order order)
{
    uint64_t spread = seed * 0x9e3779b97f4a7c15;
    memset(&drive, 0, sizeof drive);
    memcpy(drive.random, (char *)&spread + 2, sizeof drive.random);
    drive.loop = loop;
    drive.actions_left = ACTIONS;
    drive.slot_count = 1 + below(below(2) ? SLOT_COUNT : 8);
    drive.timer_percent = below(2) ? 97 : 50;
    drive.delay_count = 1 + below(14);
    clock_ms = below(1000);

    loop->create(order);
    while (drive.actions_left > 0 || loop->is_alive()) {
        act_some(-1, 3 * drive.slot_count);
        rondo_run_mode mode = below(3);
        note("run in mode", -1, mode);
        note("gives", -1, loop->run(mode));
    }
    loop->destroy();
    assert_int_equal(drive.record_count, expected_count);
}

static void the_loop_does_what_the_model_does(void **order)
{
    call_count = 0;
    for (seed = first_seed; seed < first_seed + seed_count; seed++) {
        play(&model_loop, *(rondo_turn_order *)*order);
        play(&real_loop, *(rondo_turn_order *)*order);
    }
    print_message("%ld callbacks\n", call_count / 2);
    assert_true(call_count > 0);
}

int main(int argc, char **argv)
{
    static rondo_turn_order last = RONDO_TIMERS_LAST, first = RONDO_TIMERS_FIRST;
    const struct CMUnitTest tests[] = {
        {"timers last", the_loop_does_what_the_model_does, .initial_state = &last},
        {"timers first", the_loop_does_what_the_model_does, .initial_state = &first},
    };
    seed_count = argc > 1 ? strtoul(argv[1], NULL, 10) : seed_count;
    first_seed = argc > 2 ? strtoul(argv[2], NULL, 10) : first_seed;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
