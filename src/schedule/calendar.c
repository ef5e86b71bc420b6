#include "calendar.h"

#include "tree.h"
#include "virtual_clock.h"

#include <glib.h>
#include <stdbool.h>
#include <time.h>

#define MS ((int64_t)NS_PER_MS)
/* A date this far ahead of the program's clock was still worked out from it. */
#define NEAR_FUTURE_NS (60000 * MS)
enum { MAX_TICKS = 1 << 16, SETTLE_PAUSE_US = 200 };

/*
 * The kernel stamps files by a clock that ticks every few milliseconds, and lags further under
 * load. A file whose times have just been read may get the exact time instead.
 */
typedef struct {
    int64_t system_ns;
    int64_t seen_ns;           /* the exact time at which it was last seen */
    int64_t first_ns, last_ns; /* the program's dates during it */
} tick;

typedef struct {
    int64_t start_ns, system_start_ns, tick_ns;
    guint count;
    tick ticks[MAX_TICKS];
} calendar_state;

G_STATIC_ASSERT(sizeof(calendar_state) <= TREE_PART_SIZE);

static calendar_state *calendar(void)
{
    return tree_part(PART_CALENDAR);
}

static int64_t read_ns(int (*read)(clockid_t, struct timespec *), clockid_t clock)
{
    struct timespec time = {0};
    (void)read(clock, &time);
    return time.tv_sec * 1000 * MS + time.tv_nsec;
}

static int64_t system_now_ns(void)
{
    return read_ns(clock_gettime, CLOCK_REALTIME);
}

static int64_t system_tick_ns(void)
{
    return read_ns(clock_gettime, CLOCK_REALTIME_COARSE);
}

static tick *tick_at(guint index)
{
    return &calendar()->ticks[index];
}

int64_t calendar_now_ns(void)
{
    return calendar()->start_ns + (int64_t)((virtual_now_ns() - VIRTUAL_START_NS) / NS_PER_MS) * MS;
}

void calendar_start(int64_t start_date_ms)
{
    /* A schedule may say anything, and sums must stay within 64 bits. */
    calendar()->start_ns = CLAMP(start_date_ms, 0, INT64_MAX / 2 / MS) * MS;
    calendar()->system_start_ns = system_now_ns();
    calendar()->tick_ns = read_ns(clock_getres, CLOCK_REALTIME_COARSE);
    calendar()->count = 1;
    *tick_at(0) = (tick){system_tick_ns(), calendar()->system_start_ns, calendar()->start_ns,
                         calendar()->start_ns};
}

void calendar_note_time(void)
{
    int64_t now_ns = calendar_now_ns(), system_ns = system_tick_ns();
    if (system_ns <= tick_at(calendar()->count - 1)->system_ns) {
        tick_at(calendar()->count - 1)->last_ns = now_ns;
        tick_at(calendar()->count - 1)->seen_ns = system_now_ns();
        return;
    }
    /* A long run forgets every other tick. */
    if (calendar()->count >= MAX_TICKS) {
        for (guint i = 0; i < MAX_TICKS / 2; i++)
            *tick_at(i) = *tick_at(2 * i);
        calendar()->count = MAX_TICKS / 2;
    }
    *tick_at(calendar()->count++) = (tick){system_ns, system_now_ns(), now_ns, now_ns};
}

void calendar_settle(void)
{
    const tick *last = tick_at(calendar()->count - 1);
    int64_t lag_start_ns = system_tick_ns(), skipped_ns = 0;
    for (const tick *each = last; each >= tick_at(0) && each->seen_ns >= lag_start_ns; each--)
        skipped_ns = last->last_ns - each->first_ns;
    /* Unless the system's clock has been set back. */
    while (skipped_ns > calendar()->tick_ns && system_tick_ns() <= last->seen_ns &&
           system_now_ns() >= last->seen_ns)
        g_usleep(SETTLE_PAUSE_US);
}

static int64_t date_in_run_ns(int64_t stamp_ns)
{
    guint next = 0;
    for (guint high = calendar()->count; next < high;) {
        guint middle = (next + high) / 2;
        if (tick_at(middle)->seen_ns < stamp_ns)
            next = middle + 1;
        else
            high = middle;
    }
    if (next == 0 || (next < calendar()->count && tick_at(next)->system_ns <= stamp_ns))
        return tick_at(next)->first_ns;
    /* The clock stood still while the loop slept, and then caught up: in the next tick noted. */
    const tick *before = tick_at(next - 1);
    int64_t limit_ns = next < calendar()->count ? tick_at(next)->last_ns : calendar_now_ns();
    return MIN(before->last_ns + (stamp_ns - before->seen_ns) / MS * MS, limit_ns);
}

int64_t calendar_from_system_ns(int64_t stamp_ns)
{
    /* What is older than the run's first date, or was set in the future, has no other date. */
    if (stamp_ns > system_now_ns())
        return stamp_ns;
    if (stamp_ns >= tick_at(0)->system_ns)
        return date_in_run_ns(stamp_ns);
    /* What was made between a run and its replay keeps its age. */
    return stamp_ns < calendar()->start_ns + MS
               ? stamp_ns
               : stamp_ns - (calendar()->system_start_ns - calendar()->start_ns);
}

int64_t calendar_to_system_ns(int64_t date_ns)
{
    int64_t now_ns = calendar_now_ns(), system_ns = system_now_ns();
    bool is_of_run = date_ns >= calendar()->start_ns && date_ns <= now_ns + NEAR_FUTURE_NS;
    if (!is_of_run || (date_ns >= calendar()->system_start_ns - MS && date_ns <= system_ns))
        return date_ns;
    return MAX(system_ns + (date_ns - now_ns), calendar()->system_start_ns);
}
