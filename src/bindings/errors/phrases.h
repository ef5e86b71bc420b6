/* The messages whose V8 form follows from their text alone. */
#ifndef RONDO_BINDINGS_ERRORS_PHRASES_H
#define RONDO_BINDINGS_ERRORS_PHRASES_H

/* For g_free; NULL if the table has no such message. */
char *phrase_for(const char *message);

#endif
