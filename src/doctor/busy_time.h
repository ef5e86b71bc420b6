/*
 * The main thread's busy time: its own processor time, and the time that it waited in a synchronous
 * call or in a loop on the clock. Neither a loaded machine nor Ctrl-Z adds to it. Waiting for the
 * reader of the output is counted apart.
 */
#ifndef RONDO_DOCTOR_BUSY_TIME_H
#define RONDO_DOCTOR_BUSY_TIME_H

#include "diagnosis.h"

typedef struct {
    const call_stack *stack; /* taken as it began, since a call that never ends gives no sample */
    uint64_t began_ns;       /* 0 if there is no call */
    bool is_output;
} blocking_call;

/* Whatever the loop's clock says. */
uint64_t real_now_ns(void);

int busy_start(void);
/* From any thread. It costs a system call. */
uint64_t busy_now_ns(uint64_t now_ns);
/* Up to a millisecond too low, and nearly free. For the main thread. */
uint64_t busy_about_now_ns(uint64_t now_ns);
const blocking_call *busy_current_call(void);
/* A loop on the clock goes round, in the stretch that began then. 0 when the loop ends. */
void busy_note_spin(uint64_t stretch_began_ns);
/* From the monitor: the process was not stopped for so long. */
void busy_note_witnessed(uint64_t duration_ns);
/* From the handler of SIGCONT. */
void busy_note_continued(void);

/* For the listener. They take the lock. */
void busy_note_call(bool begins);
bool busy_note_output(int fd, const char *bytes, size_t size);

#endif
