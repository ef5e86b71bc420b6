#include "virtual_clock.h"

#include "calendar.h"
#include "tree.h"

/* Steps are too small to reach the next millisecond until the actor is plainly spinning. */
enum { SMALL_STEP_NS = 100, SMALL_STEPS = 2000, RUNNERS_STEPS = 200000, LARGE_STEP_NS = 20000 };

static _Thread_local uint64_t steps_since_sleep[2];

static _Atomic uint64_t *elapsed_ns(void)
{
    return tree_part(PART_CLOCK);
}

uint64_t virtual_now_ns(void)
{
    return VIRTUAL_START_NS + *elapsed_ns();
}

void virtual_move_to(uint64_t time_ns)
{
    if (time_ns <= virtual_now_ns())
        return;
    calendar_note_time();
    *elapsed_ns() = time_ns - VIRTUAL_START_NS;
    calendar_note_time();
}

bool virtual_creep(bool is_runners)
{
    uint64_t before_ns = virtual_now_ns();
    uint64_t steps = steps_since_sleep[is_runners]++;
    uint64_t step_ns = is_runners ? (steps < RUNNERS_STEPS ? 1 : LARGE_STEP_NS)
                                  : (steps < SMALL_STEPS ? SMALL_STEP_NS : LARGE_STEP_NS);
    virtual_move_to(before_ns + step_ns);
    return (before_ns + step_ns) / NS_PER_MS != before_ns / NS_PER_MS;
}

void virtual_note_sleep(void)
{
    steps_since_sleep[false] = steps_since_sleep[true] = 0;
}
