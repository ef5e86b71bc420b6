/* Slow but idle: the user's awaits as lib/internal/doctor/waiting.js times them. */
#ifndef RONDO_DOCTOR_WAITING_H
#define RONDO_DOCTOR_WAITING_H

#include "diagnosis.h"

void waiting_start(void);
/* Adds the awaits that ran one after another, and gives `found` its `waits` and `awaited`. */
void waiting_diagnose(GPtrArray *findings, diagnosis *found);

#endif
