#ifndef RONDO_BINDINGS_TERMINAL_H
#define RONDO_BINDINGS_TERMINAL_H

/* Undoes raw mode and the like, for one who takes a fatal signal in the runtime's place. */
void terminal_restore(void);

#endif
