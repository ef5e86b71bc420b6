#include "wakes.h"

#include "deadlines.h"
#include "departures.h"
#include "gaps.h"
#include "identity.h"
#include "stalls.h"
#include "tree.h"
#include "virtual_clock.h"

enum { MAX_WAKE_CHOICES = 12 };

typedef struct {
    log_entry place;
    uint64_t due_ms, reach_ms;
    uint64_t listed_ms; /* the latest time that an event has made it a choice to sleep until */
    unsigned choice_count;
} wake;

static _Thread_local struct {
    uint64_t key, last_callback_ms;
    wake recent[MAX_WAKE_CHOICES];
    size_t count;
} wakes;

static uint64_t now_ms(void)
{
    return virtual_now_ns() / NS_PER_MS;
}

void wakes_note_callback(void)
{
    wakes.last_callback_ms = now_ms();
}

/* The nearer timers are reached by a stall of the last callback, which gives the same order. */
static void list_later_timers(wake *own)
{
    uint64_t after_ms = MAX(now_ms(), wakes.last_callback_ms + own->reach_ms - own->due_ms);
    for (const deadline *next;
         (next = deadlines_find(after_ms, UINT64_MAX, NULL)) && next->deadline_ms <= own->reach_ms;
         after_ms = next->deadline_ms) {
        if (own->choice_count++ == MAX_WAKE_CHOICES) {
            gaps_note_unlisted_choices(next->timer);
            return;
        }
        departures_offer(&own->place, LATE_WAKE, (uint32_t)(next->deadline_ms - own->due_ms));
    }
}

bool wakes_oversleep(void)
{
    const deadline *first = deadlines_find(0, UINT64_MAX, NULL);
    if (!first || first->deadline_ms > now_ms())
        return false;
    uint64_t key = identity_next_key(first->timer, LOG_CALLBACK);
    if (key == wakes.key)
        return false;
    wakes.key = key;
    if (stalls_wake_late(key, first->timer, first->deadline_ms))
        return true;
    if (!tree_log())
        return false;
    wake *own = &wakes.recent[wakes.count++ % MAX_WAKE_CHOICES];
    *own = (wake){.place = departures_place(key, first->timer),
                  .due_ms = first->deadline_ms,
                  .reach_ms = first->deadline_ms + stalls_left_ms_of(first->timer)};
    list_later_timers(own);
    return false;
}

/* Only now is it known how late an earlier wake-up would have had to be, to find this ready. */
void wakes_note_event(void)
{
    uint64_t ready_ms = now_ms() + 1;
    for (wake *own = wakes.recent; own < wakes.recent + MIN(wakes.count, MAX_WAKE_CHOICES); own++) {
        if (ready_ms > own->reach_ms || ready_ms == own->listed_ms)
            continue;
        own->listed_ms = ready_ms;
        if (own->choice_count++ < MAX_WAKE_CHOICES)
            departures_offer(&own->place, LATE_WAKE, (uint32_t)(ready_ms - own->due_ms));
        else
            gaps_note_unlisted_choices(NULL);
    }
}
