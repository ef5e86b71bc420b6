/* The callback scope and its drain: ticks, then microtasks, then rejections. */
#ifndef RONDO_SCOPE_H
#define RONDO_SCOPE_H

#include "runtime.h"

/* The functions of lib/ that the runtime calls. */
typedef enum {
    HOOK_UNCAUGHT,
    HOOK_BEFORE_EXIT,
    HOOK_EXIT,
    HOOK_RUN_TICKS,
    HOOK_REPORT_REJECTIONS,
    HOOK_RUN_TASKS,
    HOOK_RUN_PAGE_TASK,
    HOOK_BEGIN_CAUSE,
    HOOK_END_CAUSE,
    HOOK_ENTER_CAUSE,
    HOOK_LEAVE_CAUSE,
    HOOK_COUNT
} scope_hook;

/* Mirrored in lib/internal/context/resources.js. */
enum { RUNNING_SCRIPT, RUNNING_CALLBACK, RUNNING_MICROTASKS };

/* Shared memory. JavaScript raises the first two, so that an empty drain does not have to ask it.
 */
typedef struct {
    int32_t has_ticks, has_rejections, running;
} scope_flags;

void scope_set_hook(scope_hook hook, js_value function);
js_value scope_get_hook(scope_hook hook);
scope_flags *scope_get_flags(void);

void scope_open(void);
/* The outermost scope drains, unless its callback threw. False if the drain threw. */
bool scope_close(bool threw);
/* Whether an exception made the last callback skip its drain, or cut that short. */
bool scope_owes_drain(void);
/* False if a tick or a listener threw, with that exception pending. */
bool scope_drain(void);

/* Hands the pending exception to the program's listeners. Without one, the program ends. */
void scope_report_uncaught(void);

#endif
