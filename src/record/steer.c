#include "steer.h"

#include <stddef.h>
#include <time.h>

static const steerer *_Atomic of_any_thread;
static _Thread_local const steerer *own;

void steer_by(const steerer *given)
{
    of_any_thread = own = given;
}

const steerer *steer_current(void)
{
    return own;
}

static uint64_t read_clock(clockid_t clock)
{
    if (of_any_thread)
        return of_any_thread->now_ns();
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t steer_now_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t steer_about_now_ns(void)
{
    return read_clock(CLOCK_MONOTONIC_COARSE);
}

void steer_note_clock_read(void)
{
    if (own)
        own->on_clock_read();
}

void steer_note_random_bytes(void)
{
    if (own)
        own->on_random_bytes();
}

void steer_note_kill(void)
{
    if (own)
        own->on_kill();
}

bool steer_hurries_first_turn(void)
{
    return own && own->hurries_first_turn();
}

uint32_t steer_frame_delay_ms(uint64_t due_ms)
{
    return own ? own->frame_delay_ms(due_ms) : 0;
}

uint32_t steer_arrival_delay_ms(rondo_source *source, uint32_t usual_ms)
{
    return own ? own->arrival_delay_ms(source, usual_ms) : usual_ms;
}
