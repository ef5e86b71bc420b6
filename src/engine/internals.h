/* What is built on the engine's unofficial parts. internals.c has the reasons. */
#ifndef RONDO_ENGINE_INTERNALS_H
#define RONDO_ENGINE_INTERNALS_H

#include "state.h"
#include "unofficial.h"

void internals_initialize_main_thread(void);

void internals_drain_microtasks(void);
void *internals_throw(js_value exception); /* gives the engine's record of it */

/* By which the engine pauses a thread. Its default is SIGUSR1, which programs use. */
#define PAUSE_SIGNAL (SIGRTMIN + 5)
/* Once the engine has set its signal handlers. */
void faults_start(void);
/* In a signal handler, with its context: has the engine handle a fault that did not happen. */
void faults_report(void *address, void *context);

/* Learns the layouts that differ between versions and checks the rest. NULL, or what failed. */
const char *internals_check(const js_layout *known);
/* Its rejection will not be reported. */
void internals_mark_handled(js_value promise);

/* Makes each Date of the main thread work out its local fields again. */
void dates_forget_local_fields(void);
/* Before the first context is made. */
void locale_follow_environment(void);

/* With the other options, before the first context. */
void regexp_limits_configure(void);
/* Warns, and is false, if a pattern that outgrows the engine would not reach the second matcher. */
bool regexp_limits_check(void);

/* A function that the engine calls with its lock still held. It finds its body by natives_find. */
js_value internals_make_function(const char *name);
js_native *natives_find(js_value function);
/* The same, but it is also a constructor, and its body is one of the two that follow. */
js_value internals_make_closure(js_text name);
js_value closures_call(js_value function, js_value receiver, js_args args);
js_value closures_construct(js_value function, js_value new_target, js_args args);

/* Whether the engine holds the value as an integer, which spares a trip through a double. */
bool internals_read_int(js_value value, int32_t *whole);

/* `length` is at least 1 and at most INT32_MAX. */
js_value internals_make_string(const void *chars, size_t length, bool wide);
js_value internals_adopt_string(wtf_string *impl); /* takes over a reference */
wtf_string *internals_string_of(js_value string);  /* borrowed; NULL if it threw */

/* NULL, with an error, for what is not a global object. */
JSGlobalContextRef contexts_find(js_value global);

typedef struct {
    uint64_t header, properties;
    uint8_t *data;
    size_t length, offset;
    uint8_t mode;
} view_cell;

/* False for what is not a fixed-length view; the public API then has the answer. */
bool internals_view_bytes(js_value value, js_bytes *bytes);
bool internals_is_view(js_value value);
uint8_t *internals_view_start(js_value view);

typedef struct {
    uint64_t header, properties;
    void *buffer;
} buffer_cell;

/* Whether the layouts that parcels.c assumes are this engine's. */
bool parcels_hold(void);

#endif
