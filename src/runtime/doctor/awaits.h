/* The places of the program's awaits and queues, and the awaits that never settled. Main thread. */
#ifndef RONDO_DOCTOR_AWAITS_H
#define RONDO_DOCTOR_AWAITS_H

#include "diagnosis.h"
#include "engine/engine.h"

/* Numbers a place, from 1. A place that has a number keeps it. */
int awaits_number_place(const call_stack *place);
/* NULL for 0. */
const call_stack *awaits_place(int number);

/* `collect` calls awaits_add_unsettled for each await that still waits. */
void awaits_set_collector(js_value collect);
void awaits_collect_unsettled(void);
/* `cause` is the place of an await that this one waits for in turn, if there is one. */
void awaits_add_unsettled(const call_stack *place, const call_stack *cause);

#endif
