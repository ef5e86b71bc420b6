/* The words for a wait that never ends. */
#ifndef RONDO_DOCTOR_STUCK_WORDS_H
#define RONDO_DOCTOR_STUCK_WORDS_H

#include "doctor/diagnosis.h"

void word_unsettled(GString *out, const finding *found);
const char *advice_on_unsettled(const finding *found);

#endif
