/* For a tool that takes a signal which would have ended the process. */
#ifndef RONDO_RUNTIME_FATAL_SIGNAL_H
#define RONDO_RUNTIME_FATAL_SIGNAL_H

/* What a handler of the runtime's would have done first, such as undoing raw mode. */
void fatal_signal_set_clean_up(void (*clean_up)(void));
/* Ends the process by it, from any thread. */
void fatal_signal_raise(int number);

#endif
