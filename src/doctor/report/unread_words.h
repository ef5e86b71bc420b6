/* The words for a stream that nobody reads. */
#ifndef RONDO_REPORT_DOCTOR_UNREAD_WORDS_H
#define RONDO_REPORT_DOCTOR_UNREAD_WORDS_H

#include "doctor/diagnosis.h"

void word_unread(GString *out, const finding *found);
const char *advice_on_unread(const finding *found);

#endif
