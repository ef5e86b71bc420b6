/* What the files of src/engine/ share. */
#ifndef RONDO_ENGINE_STATE_H
#define RONDO_ENGINE_STATE_H

#include "engine.h"

#include <JavaScriptCore/JavaScript.h>

typedef struct {
    JSGlobalContextRef context;
    JSContextGroupRef vm;
    js_value exception; /* held while pending */
} engine_state;

extern _Thread_local engine_state engine;

/* The end of an API call: its result, or NULL with what it threw made pending. */
static inline js_value result_or_throw(js_value result, js_value thrown)
{
    return thrown ? js_throw(thrown) : result;
}

const char *chores_start(void);
void chores_stop(void);
void natives_stop(void);

#endif
