/*
 * How findings go from one actor to another. They go in words, as only their own actor has all that
 * they point to, and with the facts that it takes to rank them.
 */
#ifndef RONDO_DOCTOR_TOLD_H
#define RONDO_DOCTOR_TOLD_H

#include "report.h"

#include <jansson.h>

/* Empty if there is nothing to tell; for g_free. */
char *told_write(const diagnosis *found, const char *folder, bool has_colour, uint64_t now_ns);
/* Adds them to `findings`, and returns the time of their writing. They last until the next report.
 */
uint64_t told_read(const char *text, doctor_actor teller, GPtrArray *findings);
void told_forget(void);

/* A finding's part in each form of the report. */
json_t *doctor_finding_json(const finding *found);
char *doctor_finding_text(const finding *found, const doctor_style *style);

#endif
