#include "virtual_clock.h"

#include "calendar.h"

/* Steps are too small to reach the next millisecond until the program is plainly spinning. */
enum { SMALL_STEP_NS = 100, SMALL_STEPS = 2000, LARGE_STEP_NS = 20000 };

static uint64_t now_ns = VIRTUAL_START_NS, steps_since_sleep;

uint64_t virtual_now_ns(void)
{
    return now_ns;
}

void virtual_move_to(uint64_t time_ns)
{
    if (time_ns <= now_ns)
        return;
    calendar_note_time();
    now_ns = time_ns;
    calendar_note_time();
}

void virtual_creep(void)
{
    virtual_move_to(now_ns + (steps_since_sleep++ < SMALL_STEPS ? SMALL_STEP_NS : LARGE_STEP_NS));
}

void virtual_note_sleep(void)
{
    steps_since_sleep = 0;
}
