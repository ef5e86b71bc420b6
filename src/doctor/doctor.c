/* Hands what the loop's observer says to the collectors, and gathers their findings. */
#include "doctor.h"

#include "busy_time.h"
#include "growth.h"
#include "leaks.h"
#include "monitor.h"
#include "pool_waits.h"
#include "record/thread_owned.h"
#include "samples.h"
#include "sources.h"
#include "stretches.h"
#include "stuck.h"
#include "timing.h"
#include "tree/tree.h"
#include "waiting.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const doctor_settings *settings;
    GPtrArray *findings;
    bool is_dry;
    /* Of the last moment that was noted, and the last callback. */
    rondo_notice last_notice;
    uint64_t moment_ns;
    bool was_task, has_events;
    run_ending coming_ending;
    int coming_status;
} doctor_state;
PER_PATIENT(doctor_state)
#define doctor (*own_doctor_state())

const doctor_settings *doctor_get_settings(void)
{
    return doctor.settings;
}

GPtrArray *doctor_findings(void)
{
    return doctor.findings;
}

/* ---- Reporting ---- */

static diagnosis diagnose(run_ending ending, int status, uint64_t now_ns)
{
    GPtrArray *all = findings_new();
    for (guint i = 0; i < doctor.findings->len; i++)
        if (growth_still_stands(doctor.findings->pdata[i], ending, now_ns))
            findings_add(all, doctor.findings->pdata[i]);

    diagnosis found = {.ending = ending, .status = status, .summary = timing_summary(now_ns)};
    bool is_cut_short = ending != ENDING_DRY && ending != ENDING_EXIT && ending != ENDING_SUICIDE;
    found.slowest = stretches_diagnose(all, &found.blocked, now_ns, is_cut_short);
    waiting_diagnose(all, &found);
    leaks_diagnose(all, is_cut_short || monitor_was_interrupted());
    found.series = timing_series(now_ns);
    growth_diagnose_output(all, now_ns);
    pool_waits_diagnose(all, now_ns);
    /* A program that answers Ctrl-C by process.exit has not let go of anything. */
    bool leaves_on_interrupt = ending == ENDING_EXIT && monitor_was_interrupted();
    if (is_cut_short || leaves_on_interrupt || tree_was_terminated())
        sources_diagnose(all, ending, now_ns);
    stuck_diagnose(all);
    found.gaps = g_array_new(FALSE, FALSE, sizeof(doctor_gap));
    tree_complete(all, &found);
    diagnosis_take_findings(&found, all);
    return found;
}

void doctor_report_so_far(run_ending ending)
{
    doctor_lock();
    diagnosis found = diagnose(ending, 0, real_now_ns());
    doctor.settings->report(&found);
    doctor_unlock();
    diagnosis_clear(&found);
}

/* On the way out the lock is kept, which stops the other thread as soon as it has something to say.
 */
G_GNUC_NO_INLINE static void finish_locked(run_ending ending, int status, uint64_t now_ns)
{
    diagnosis found = diagnose(ending, status, now_ns);
    int exit_status = doctor.settings->report(&found);
    if (exit_status != DOCTOR_GOES_ON)
        quick_exit(exit_status);
    doctor.coming_ending = ENDING_NONE;
    diagnosis_clear(&found);
}

void doctor_finish(run_ending ending, int status)
{
    doctor_lock();
    finish_locked(ending, status, real_now_ns());
    doctor_unlock();
}

void doctor_finish_overdue(void)
{
    doctor_lock();
    if (doctor.coming_ending)
        finish_locked(doctor.coming_ending, doctor.coming_status, real_now_ns());
    doctor_unlock();
}

void doctor_finish_soon(run_ending ending, int status)
{
    doctor_lock();
    doctor.coming_ending = ending;
    doctor.coming_status = status;
    stuck_ask();
    doctor_unlock();
}

/* ---- Listening ---- */

static void note_sleep(int64_t timeout_ms, uint64_t now_ns)
{
    stretch_end(now_ns);
    stretches_note_poll();
    if (stuck_is_asked())
        stuck_examine(false);
    if (doctor.coming_ending)
        finish_locked(doctor.coming_ending, doctor.coming_status, now_ns);
    if (timeout_ms != 0)
        timing_move_to(TIME_IDLE, now_ns);
}

static void note_entry(const source_record *subject, uint64_t now_ns)
{
    stretch_end(now_ns);
    sources_note_entry(subject, now_ns);
    timing_count_callback();
    doctor.was_task = subject->is == CLASS_TASK;
    if (subject->queue == QUEUE_MAIN)
        timing_move_to(TIME_IN_SCRIPT, now_ns);
    doctor.is_dry = kind_has(subject->kind, TRAIT_ENDING) && !js_is_halted();
    stretch_begin(subject->tracked, now_ns);
}

/*
 * Reading the clock costs half as much as an immediate. So the last reading serves where no work
 * can have come between: for the next task of a batch, and for a phase that follows no events.
 */
static bool follows_at_once(rondo_notice notice, const source_record *subject)
{
    if (notice == RONDO_NOTICE_PHASE)
        return doctor.last_notice != RONDO_NOTICE_ENTER && !doctor.has_events && doctor.moment_ns;
    return notice == RONDO_NOTICE_ENTER && doctor.last_notice == RONDO_NOTICE_LEAVE &&
           doctor.was_task && subject->is == CLASS_TASK;
}

/* The time between callbacks is watched too, as the engine's chores can run the program there. */
G_GNUC_NO_INLINE __attribute__((flatten)) static void
note_moment(rondo_notice notice, const source_record *subject, int64_t value)
{
    if (!follows_at_once(notice, subject))
        doctor.moment_ns = real_now_ns();
    doctor.last_notice = notice;
    doctor.has_events = notice == RONDO_NOTICE_WAKE && value > 0;
    uint64_t now_ns = doctor.moment_ns;
    if (notice == RONDO_NOTICE_SLEEP) {
        note_sleep(value, now_ns);
    } else if (notice == RONDO_NOTICE_ENTER) {
        note_entry(subject, now_ns);
    } else if (notice == RONDO_NOTICE_PHASE && now_ns == stretch_began_ns() &&
               !stretch_is_in_callback()) {
        timing_move_to((int)value, now_ns);
    } else {
        stretch_end(now_ns);
        if (notice != RONDO_NOTICE_LEAVE)
            timing_move_to(notice == RONDO_NOTICE_PHASE ? (int)value : RONDO_PHASE_POLL, now_ns);
        stretch_begin(NULL, now_ns);
    }
}

/* It runs five times for each task, so its many small calls are made inline. */
__attribute__((flatten)) static void on_notice(rondo_notice notice, source_record *subject,
                                               int64_t value)
{
    doctor_lock();
    switch (notice) {
    case RONDO_NOTICE_TURN:
        timing_count_turn();
        samples_note_turn();
        break;
    case RONDO_NOTICE_MADE:
        sources_add(subject);
        break;
    case RONDO_NOTICE_CHANGED:
        sources_update(subject);
        break;
    case RONDO_NOTICE_QUEUED:
        subject->tracked->queue = (int8_t)value;
        if (value == RONDO_PHASE_POLL)
            stretches_note_ready(subject->tracked);
        break;
    case RONDO_NOTICE_ENDED:
        if (subject->tracked->work)
            pool_waits_note_done(subject->tracked);
        stretch_note_ended(subject->tracked);
        sources_remove(subject->tracked);
        break;
    default:
        note_moment(notice, subject, value);
    }
    doctor_unlock();
}

static void on_exit_of_program(int status)
{
    leaks_look_again();
    doctor_lock();
    uint64_t now_ns = real_now_ns();
    if (!doctor.settings->is_worker && (doctor.is_dry || monitor_was_interrupted()))
        stuck_examine(doctor.is_dry);
    finish_locked(doctor.is_dry ? ENDING_DRY : ENDING_EXIT, status, now_ns);
    doctor_unlock();
}

int doctor_start(const doctor_settings *settings)
{
    static const watch_listener listener = {.module = "internal/doctor/setup",
                                            .on_start = stuck_start,
                                            .on_notice = on_notice,
                                            .on_stage = samples_note_stage,
                                            .on_output = busy_note_output,
                                            .on_blocking_call = busy_note_call,
                                            .on_exit = on_exit_of_program};
    doctor_lock_favour_this_thread();
    doctor.settings = settings;
    doctor.findings = thread_owned(findings_new(), (GDestroyNotify)g_ptr_array_unref);
    watch_add(&listener);
    timing_start(real_now_ns());
    sources_start();
    samples_start();
    stretches_start();
    waiting_start();
    leaks_start();
    int status = busy_start();
    return status ? status : monitor_start();
}
