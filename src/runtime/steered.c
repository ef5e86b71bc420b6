#include "steered.h"

#include "record/packages.h"
#include "record/watch.h"
#include "runtime.h"
#include "schedule/arrivals.h"
#include "schedule/virtual_clock.h"

#include <stdlib.h>
#include <string.h>

static steered_run steered;
static char *misfit;

const schedule *steered_plan(void)
{
    return watch_is_on() ? steered.plan : NULL;
}

static bool describe(rondo_source *source, char label[LOG_LABEL_SIZE])
{
    const source_record *subject = watch_find(source);
    const call_frame *frame = subject && subject->origin ? subject->origin->own : NULL;
    const char *kind = kind_label(source->name, subject ? subject->role : ROLE_NONE);
    int size = subject && subject->is_timed
                   ? g_snprintf(label, LOG_LABEL_SIZE, "%u ms %s", subject->timer.delay_ms, kind)
                   : g_snprintf(label, LOG_LABEL_SIZE, "%s", kind);
    if (!frame || size >= LOG_LABEL_SIZE)
        return false;
    const char *slash = strrchr(frame->file, '/');
    g_snprintf(label + size, LOG_LABEL_SIZE - size, " (%s:%d)", slash ? slash + 1 : frame->file,
               frame->line);
    /* A long name may have been cut within a character. */
    const char *valid_end;
    g_utf8_validate(label, -1, &valid_end);
    label[valid_end - label] = '\0';
    return !package_path_of(frame->file);
}

/* What stands for several sources, as "wake-ups" does, comes last. */
static uint64_t age_rank(rondo_source *source)
{
    const source_record *subject = watch_find(source);
    return subject ? subject->id : UINT64_MAX - (guchar)source->name[0];
}

static bool hears_a_worker(rondo_source *source)
{
    const source_record *subject = watch_find(source);
    return subject && subject->hears_outside && *subject->hears_outside;
}

static void on_departure(const departure *taken)
{
    g_autofree char *text = departure_to_text(taken);
    steer_report_departure(text);
}

static char *say_missing(const arrival *awaited)
{
    g_autofree char *text = label_to_text(awaited->label, 0);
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

static void on_notice(rondo_notice notice, source_record *subject, int64_t value)
{
    if ((notice == RONDO_NOTICE_MADE || notice == RONDO_NOTICE_CHANGED) &&
        subject->timer.deadline_ms)
        steering_note_deadline(subject->source, subject->timer.deadline_ms);
    if (notice == RONDO_NOTICE_ENTER)
        blocking_note_callback((uint64_t)value);
    steering_notice(notice, subject ? subject->source : NULL, value);
}

static void on_start(rondo_loop *loop)
{
    static const steering_host host = {describe, age_rank, hears_a_worker, on_departure,
                                       on_missing};
    static const steerer hooks = {virtual_now_ns, steering_note_clock_read,
                                  steering_hurries_first_turn, steering_frame_delay_ms};
    if (steered.on_misfit && at_quick_exit(report_misfit) != 0)
        g_error("out of memory");
    calendar_start(steered.plan->start_date_ms);
    steer_by(&hooks);
    steering_start(loop, steered.plan, steered.log, &host);
}

void steered_start(steered_run run)
{
    static const watch_listener listener = {
        .module = "internal/virtual_time",
        .on_start = on_start,
        .on_notice = on_notice,
    };
    steered = run;
    watch_add(&listener);
}
