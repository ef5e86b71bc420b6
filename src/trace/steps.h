/* Steps: the callbacks of a trace, one at a time, and the ticks and microtasks among them. */
#ifndef RONDO_TRACE_STEPS_H
#define RONDO_TRACE_STEPS_H

#include "engine/engine.h"
#include "event.h"

/* A microtask that has been made: twice its id, plus one if the trace has said that it is queued.
 */
typedef uint64_t job;
enum { UNLISTED_JOB = 0 };

/*
 * With `leaves_out_runner`, a runner's own items are not listed. One of its callbacks becomes a
 * step only where it reaches the program, by step_require, and a turn or a phase shows only with a
 * step.
 */
void steps_start(bool leaves_out_runner);
void steps_close(void);
bool steps_leave_out_runner(void);
/* Whether the running code is left out. */
bool steps_leave_out_caller(void);
void steps_enter_turn(void);
void steps_enter_phase(const char *name);
/* Whether the present turn is in the trace. If so, its present phase is too. */
bool steps_show_phase(void);

/* `queue_marker` queues one microtask that calls steps_marker_ran. With probes, marks are always
 * made. */
void steps_open(js_value queue_marker, bool has_probes);
/* Notes the place before the next event, if a microtask may have been queued unseen since the last.
 */
void steps_mark(void);
void steps_marker_ran(void);

void steps_set_stage(watch_stage stage);
/* The number of the latest step. */
uint64_t steps_count(void);

void step_begin(uint64_t id, int queue);
bool step_is_open(void);
void step_finish(void);
/* The same where the actor ends inside the step, so its calls never return. */
void step_abandon(void);
/* The same, for one that the loop called. */
void step_leave_callback(void);
/* Has the next thing to happen finish it, so that the jobs which its result queues fall within it.
 */
void step_let_end(void);
/*
 * For code that runs with no step open, such as a user's function called by the engine's own job:
 * begins one. `is_entry` says that the program's stack is empty.
 */
void step_require(bool is_entry, const char *kind_outside_a_callback);
/* What a step that step_require begins outside the drain is listed as. NULL for no loop callback.
 */
void steps_set_callback(const char *kind, const char *class, int queue);

/* `is_ready`: it is queued as it is made. */
job job_make_microtask(const char *kind, const char *name, place at, bool is_ready);
/* `is_built_in`: a built-in module made it, and not the program. Gives its id. */
uint64_t job_make_tick(const char *name, place at, bool is_built_in);
/* For a trace without calls, where built-in ticks that run in a row are one item. */
void job_make_built_in_tick(void);
void job_make_unlisted_tick(void);
/* The oldest that has been made. */
void job_begin_tick(void);
void job_begin_microtask(job started);

#endif
