/* The doctor's report, for people and for programs. The caller frees each text. */
#ifndef RONDO_REPORT_DOCTOR_REPORT_H
#define RONDO_REPORT_DOCTOR_REPORT_H

#include "doctor/diagnosis.h"

typedef struct {
    const char *folder; /* paths within it are shown from there; may be NULL */
    bool has_colour;
} doctor_style;

char *doctor_report_text(const diagnosis *found, const doctor_style *style);
/* Only the findings that are still going on. Empty if there is none. */
char *doctor_report_alarm(const diagnosis *found, const doctor_style *style);
/* One line. */
char *doctor_report_json(const diagnosis *found, const doctor_style *style);

#endif
