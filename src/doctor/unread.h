/* Streams that nobody reads, and that hold something up. lib/internal/doctor/unread.js knows them.
 */
#ifndef RONDO_DOCTOR_UNREAD_H
#define RONDO_DOCTOR_UNREAD_H

#include "diagnosis.h"

/* For the program's thread, without the lock. */
void unread_examine(GPtrArray *findings, bool is_dry);
/* A stuck wait on the line of such a finding is told by that, with the waits behind it. */
void unread_explain_waits(GPtrArray *findings);

#endif
