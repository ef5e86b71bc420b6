#ifndef RONDO_BINDINGS_ERRORS_REFUSAL_H
#define RONDO_BINDINGS_ERRORS_REFUSAL_H

/* For g_free. NULL unless the engine's message is of a refusal whose object and key are known. */
char *refusal_wording(const char *message);

#endif
