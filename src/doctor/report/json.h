/* Values as the JSON report writes them, for the page's data too. */
#ifndef RONDO_DOCTOR_REPORT_JSON_H
#define RONDO_DOCTOR_REPORT_JSON_H

#include "doctor/diagnosis.h"

#include <jansson.h>

json_t *text_or_null(const char *text);
json_t *ms_of(uint64_t ns);
/* Adds `file`, `line` and `function` to the object, and returns it. `place` may be NULL. */
json_t *with_place(json_t *object, const call_frame *place);

#endif
