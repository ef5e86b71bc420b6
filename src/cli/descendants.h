#ifndef RONDO_CLI_DESCENDANTS_H
#define RONDO_CLI_DESCENDANTS_H

/* Signals the processes that come from this one and share its group: those that Ctrl-C reaches. */
void descendants_signal(int number);

#endif
