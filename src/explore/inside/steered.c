#include "steered.h"

#include "run_notes.h"
#include "runtime/runner.h"
#include "runtime/runtime.h"
#include "schedule/arrivals.h"
#include "schedule/blocking.h"
#include "schedule/calendar.h"
#include "schedule/chance.h"
#include "schedule/departures.h"
#include "schedule/identity.h"
#include "schedule/page_arrivals.h"
#include "schedule/parking.h"
#include "schedule/steering.h"
#include "schedule/sync_calls.h"
#include "schedule/tree.h"
#include "schedule/turns.h"
#include "schedule/virtual_clock.h"
#include "schedule/waiters.h"
#include "schedule/wording.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define TICKET_VARIABLE "RONDO_RUN"
enum { MISFIT_SIZE = 1024 };

static steered_run first; /* its plan is NULL in any other process */
static _Thread_local launch *own_launch;
static _Thread_local uint32_t last_launch;

static void watch_this_thread(const schedule *plan, run_log *log);

/* ---- A replay that does not fit ---- */

/* Any actor may find it, and the first tells of it. */
static char *misfit(void)
{
    return tree_part(PART_MISFIT);
}

static void note_missing(const arrival *awaited)
{
    g_autofree char *text = subject_to_text(awaited->subject, 0);
    g_snprintf(misfit(), MISFIT_SIZE, "it waits for %s, which did not come", text);
}

static void on_missing(const arrival *awaited)
{
    note_missing(awaited);
    runtime_exit(STATUS_MISFIT);
}

static void report_misfit(void)
{
    const departure *unmet = steering_first_misfit();
    if (!*misfit() && unmet) {
        g_autofree char *text = departure_to_text(unmet);
        g_snprintf(misfit(), MISFIT_SIZE, "it says that %s, which this run never came to", text);
    } else if (!*misfit() && arrivals_awaited()) {
        note_missing(arrivals_awaited());
    }
    if (*misfit()) {
        first.on_misfit(misfit());
        _Exit(STATUS_MISFIT);
    }
}

/* The last thing that the process does. */
static void on_process_end(void)
{
    if (!actors_self())
        return;
    if (first.on_misfit)
        report_misfit();
    actors_leave(true);
}

/* ---- Children and workers ---- */

static char *on_launch(bool is_worker)
{
    const call_stack *origin = watch_origin_of(call_stack_capture());
    last_launch = launches_add(identity_of_launch(is_worker), origin ? origin->own->file : NULL,
                               origin ? origin->own->line : 0);
    if (!last_launch)
        return NULL;
    return g_strdup_printf("%d %d %u", tree_name().pid, tree_name().fd, last_launch);
}

static void on_child(int pid, const char *command)
{
    (void)command;
    launches_note_pid(last_launch, pid);
}

static bool read_ticket(const char *ticket, memory_name *run, uint32_t *number)
{
    g_auto(GStrv) words = g_strsplit(ticket, " ", -1);
    guint64 values[3];
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        if (!words[i] || !g_ascii_string_to_unsigned(words[i], 10, 0, G_MAXINT, &values[i], NULL))
            return false;
    *run = (memory_name){(int)values[0], (int)values[1]};
    *number = (uint32_t)values[2];
    return true;
}

static bool join(uint32_t number)
{
    if (!(own_launch = launches_get(number)))
        return false;
    /* First, as the starter goes on once this has joined, and would take it for an outsider. */
    launches_note_actor(number);
    if (!actors_join(number, !own_launch->is_runners))
        return false;
    watch_this_thread(tree_plan(), tree_log());
    return true;
}

static void in_worker(const char *ticket)
{
    memory_name run;
    uint32_t number;
    if (!read_ticket(ticket, &run, &number) || !join(number))
        g_error("a run in virtual time may have %d processes and workers at once", MAX_ACTORS);
}

static void on_thread_end(void)
{
    turns_note_activity();
    actors_leave(false);
}

void steered_join(bool may_join)
{
    g_autofree char *ticket = g_strdup(g_getenv(TICKET_VARIABLE));
    memory_name run;
    uint32_t number;
    if (!ticket)
        return;
    g_unsetenv(TICKET_VARIABLE);
    if (may_join && read_ticket(ticket, &run, &number) && tree_join(run))
        join(number);
}

/* ---- An actor's start ---- */

static void start_process(void)
{
    if (!own_launch && !tree_make(first.plan, first.log)) {
        fprintf(stderr, "rondo: cannot make the memory of a run in virtual time: %s\n",
                g_strerror(errno));
        _Exit(STATUS_MISFIT);
    }
    if (!own_launch) {
        actors_join(0, false);
        calendar_start(first.plan->start_date_ms);
    }
    blocking_start(!own_launch);
    if (at_quick_exit(on_process_end) != 0)
        g_error("out of memory");
}

/* The others have only the kernel's coarse stamp to go by. */
static void on_file_change(void)
{
    if (launches_have_company())
        calendar_settle();
}

static steerer hooks = {
    .now_ns = virtual_now_ns,
    .on_clock_read = steering_note_clock_read,
    .hurries_first_turn = steering_hurries_first_turn,
    .frame_delay_ms = steering_frame_delay_ms,
    .arrival_delay_ms = page_arrivals_delay_ms,
    .on_random_bytes = run_notes_add_random_bytes,
    .date_ns = calendar_now_ns,
    .date_of_stamp_ns = calendar_from_system_ns,
    .stamp_of_date_ns = calendar_to_system_ns,
    .on_spawn = calendar_settle,
    .on_file_change = on_file_change,
    .on_kill = actors_note_commotion,
    .before_shared_call = sync_calls_pass,
    .begin_wait = blocking_begin,
    .has_slept = blocking_has_slept,
    .end_wait = blocking_end,
    .adopt_loop = blocking_adopt_loop,
    .wait_for_thread = blocking_wait_for_thread,
    .try_peer_call = parking_try,
    .before_peer_wait = steering_drain_pool,
};

static void on_start(rondo_loop *loop)
{
    if (!runtime_is_worker()) {
        start_process();
        hooks.random = tree_plan()->has_seed ? chance_next : NULL;
    }
    if (runtime_runs_runner(own_launch && own_launch->is_runners))
        watch_set_runner();
    if (own_launch)
        turns_await_first();
    steer_by(&hooks);
    steering_start(loop, own_launch, on_missing);
    if (own_launch && !own_launch->is_runners) {
        run_notes_add_actor(launches_place(actors_self()->launch));
        departures_start_up();
        rondo_loop_update_time(loop);
    }
}

static void watch_this_thread(const schedule *plan, run_log *log)
{
    static _Thread_local watch_listener listener = {
        .on_resumed = waiters_note_resumed,
        .module = "internal/virtual_time",
        .on_start = on_start,
        .on_notice = steering_notice,
        .on_test = steering_note_test,
        .ticket_variable = TICKET_VARIABLE,
        .on_child = on_child,
        .in_worker = in_worker,
        .on_last_wait = actors_step_away,
        .on_thread_end = on_thread_end,
    };
    listener.on_launch = plan->is_flat ? NULL : on_launch;
    watch_add(&listener);
    js_expect_short_run();
    if (log)
        run_notes_start(plan, log);
}

void steered_prepare(const schedule *plan)
{
    hooks.random = plan->has_seed ? chance_next : NULL;
    steer_by(&hooks);
    watch_this_thread(plan, g_new0(run_log, 1));
}

void steered_start(steered_run run)
{
    first = run;
    watch_this_thread(run.plan, run.log);
}
