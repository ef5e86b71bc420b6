/* The awaits that never settled. For the main thread. */
#ifndef RONDO_DOCTOR_AWAITS_H
#define RONDO_DOCTOR_AWAITS_H

#include "diagnosis.h"
#include "engine/engine.h"

/* `collect` calls awaits_add_unsettled for each await that still waits. */
void awaits_set_collector(js_value collect);
void awaits_collect_unsettled(void);
/* `cause` is the place of an await that this one waits for in turn, if there is one. */
void awaits_add_unsettled(const call_stack *place, const call_stack *cause);

#endif
