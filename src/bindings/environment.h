/* The variables behind a thread's process.env. NULL stands for those of the process. */
#ifndef RONDO_BINDING_ENVIRONMENT_H
#define RONDO_BINDING_ENVIRONMENT_H

#include "engine/engine.h"

typedef struct environment environment;

/* From a list of "NAME=value", or given undefined, this thread's own. False if it threw. */
bool environment_make(js_value entries, environment **made);
void environment_release(environment *variables);
/* For the rest of this thread's life, which they must outlast. */
void environment_use(environment *variables);

#endif
