/* The clock, the chooser and the observer: their defaults, and how the loop consults them. */
#include "source.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

enum { NS_PER_SECOND = 1000000000 };

uint64_t system_clock_ns(void)
{
    struct timespec now;
    /* This clock always exists, and the address is good. */
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void system_sleep(uint64_t duration_ns)
{
    struct timespec left = {(time_t)(duration_ns / NS_PER_SECOND),
                            (long)(duration_ns % NS_PER_SECOND)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

void rondo_loop_set_clock(rondo_loop *loop, const rondo_clock *clock)
{
    loop->clock = clock ? *clock : (rondo_clock){0};
    rondo_loop_update_time(loop);
}

uint64_t rondo_loop_clock_ns(const rondo_loop *loop)
{
    return loop->clock.now_ns ? loop->clock.now_ns(loop->clock.data) : system_clock_ns();
}

uint64_t rondo_loop_update_time(rondo_loop *loop)
{
    return loop->now_ms = rondo_loop_clock_ns(loop) / NS_PER_MS;
}

uint64_t rondo_loop_now_ms(const rondo_loop *loop)
{
    return loop->now_ms;
}

uint64_t rondo_loop_idle_ns(const rondo_loop *loop)
{
    return loop->idle_ns;
}

void rondo_loop_sleep(rondo_loop *loop, uint64_t duration_ns)
{
    if (duration_ns == 0)
        return;
    if (loop->clock.sleep)
        loop->clock.sleep(loop->clock.data, duration_ns);
    else
        system_sleep(duration_ns);
}

void rondo_loop_set_observer(rondo_loop *loop, const rondo_observer *observer)
{
    loop->observer = observer ? *observer : (rondo_observer){0};
}

void rondo_loop_set_chooser(rondo_loop *loop, const rondo_chooser *chooser)
{
    loop->chooser = chooser ? *chooser : (rondo_chooser){0};
}

size_t source_read_limit(rondo_source *source, size_t capacity)
{
    const rondo_chooser *chooser = &source->loop->chooser;
    if (!chooser->read_limit || source->flags & SOURCE_HIDDEN)
        return capacity;
    size_t limit = chooser->read_limit(chooser->data, source, capacity);
    return limit < capacity ? limit : capacity;
}

int chooser_order_list(rondo_loop *loop, rondo_link *ready, size_t link_offset, rondo_link *held)
{
    if (!loop->chooser.order || list_is_empty(ready))
        return 0;
    size_t capacity = 1;
    LIST_FOR_EACH (link, ready)
        capacity++;
    rondo_ready *choices = calloc(capacity, sizeof *choices);
    if (!choices)
        return -ENOMEM;

    size_t count = 0;
    LIST_FOR_EACH (link, ready) {
        rondo_source *source = (rondo_source *)((char *)link - link_offset);
        if (!(source->flags & SOURCE_HIDDEN))
            choices[count++] = (rondo_ready){.source = source, .token = link};
    }
    size_t chosen = count > 0 ? loop->chooser.order(loop->chooser.data, choices, count) : 0;
    for (size_t i = 0; i < count; i++) {
        list_remove(choices[i].token);
        list_append(i < chosen ? ready : held, choices[i].token);
    }
    if (chosen < count)
        atomic_store(&loop->wakeups.pending, true);
    free(choices);
    return 0;
}
