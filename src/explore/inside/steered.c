#include "steered.h"

#include "record/steer.h"
#include "run_notes.h"
#include "runtime/runtime.h"
#include "schedule/arrivals.h"
#include "schedule/blocking.h"
#include "schedule/calendar.h"
#include "schedule/steering.h"
#include "schedule/virtual_clock.h"
#include "schedule/wording.h"

#include <stdlib.h>

static steered_run steered;
static char *misfit;

static char *say_missing(const arrival *awaited)
{
    g_autofree char *text = subject_to_text(awaited->subject, 0);
    return g_strdup_printf("it waits for %s, which did not come", text);
}

static void on_missing(const arrival *awaited)
{
    misfit = say_missing(awaited);
    runtime_exit(STATUS_MISFIT);
}

/* The last thing that the process does. */
static void report_misfit(void)
{
    const departure *unmet = steering_first_misfit();
    if (!misfit && unmet) {
        g_autofree char *text = departure_to_text(unmet);
        misfit = g_strdup_printf("it says that %s, which this run never came to", text);
    } else if (!misfit && arrivals_awaited()) {
        misfit = say_missing(arrivals_awaited());
    }
    if (misfit) {
        steered.on_misfit(misfit);
        _Exit(STATUS_MISFIT);
    }
}

static void on_start(rondo_loop *loop)
{
    static steerer hooks = {
        .now_ns = virtual_now_ns,
        .on_clock_read = steering_note_clock_read,
        .hurries_first_turn = steering_hurries_first_turn,
        .frame_delay_ms = steering_frame_delay_ms,
        .on_random_bytes = run_notes_add_random_bytes,
        .date_ns = calendar_now_ns,
        .date_of_stamp_ns = calendar_from_system_ns,
        .stamp_of_date_ns = calendar_to_system_ns,
        .on_spawn = calendar_settle,
        .begin_wait = blocking_begin,
        .has_slept = blocking_has_slept,
        .end_wait = blocking_end,
    };
    hooks.start_date_ms = steered.plan->start_date_ms;
    hooks.seed = steered.plan->has_seed ? &steered.plan->seed : NULL;
    if (steered.on_misfit && at_quick_exit(report_misfit) != 0)
        g_error("out of memory");
    calendar_start(steered.plan->start_date_ms);
    steer_by(&hooks);
    steering_start(loop, steered.plan, steered.log, on_missing);
}

void steered_start(steered_run run)
{
    static const watch_listener listener = {
        .module = "internal/virtual_time",
        .on_start = on_start,
        .on_notice = steering_notice,
    };
    steered = run;
    watch_add(&listener);
}
