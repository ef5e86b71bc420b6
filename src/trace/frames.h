/*
 * The program's call stack, as its probes report it (lib/internal/trace/probes.js). Each call has
 * a token, which every probe in it passes. A probe whose call is not on top has been reached by a
 * throw or a resumption that no probe saw, and the stack is put right by it.
 */
#ifndef RONDO_TRACE_FRAMES_H
#define RONDO_TRACE_FRAMES_H

#include "event.h"

typedef int64_t frame_token;

/* Returns the function's number, which is also the token of a file's top level; -1 if too many. */
int frames_define_function(const char *name, bool is_top_level, place at);

frame_token frames_enter(int function);
void frames_line(frame_token token, place at);
/* Makes a call the innermost, resuming it if need be. False if the token is none of ours. */
bool frames_reach(frame_token token);
/* `paused_by` is NULL if the call is over. */
void frames_leave(frame_token token, const char *paused_by);
/*
 * `is_ready`: the value is such that the job which resumes the call is queued at once. With no
 * place, the await is put at its statement.
 */
void frames_await(frame_token token, place at, bool is_ready);

/* A `throw` statement is about to throw. */
void frames_throw(frame_token token, const char *message);
/* An exception, from wherever, is leaving a `try` block. False if the token is none of ours. */
bool frames_meet_exception(frame_token token, const char *message);
/* It is leaving the call, whose frames_leave follows. */
void frames_fail(frame_token token, const char *message, bool is_async);
void frames_catch(frame_token token, place at);
/* It has left every call. */
void frames_unwind_all(const char *message);

/* Records the calls and statements that are running, if they were folded away as repeats. */
void frames_record_stack(void);

/* As the thread ends. */
void frames_close(void);
/* Leaves all, as a step ends. */
void frames_clear(void);
bool frames_are_empty(void);
/* The statement that is running; no place if the stack is empty. */
place frames_place(void);

#endif
