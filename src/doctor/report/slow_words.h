/* The words for `waiting` and `leak`. */
#ifndef RONDO_DOCTOR_SLOW_WORDS_H
#define RONDO_DOCTOR_SLOW_WORDS_H

#include "report.h"

void word_waiting(GString *out, const finding *found);
void word_leak(GString *out, const finding *found);
const char *advice_on_waiting(void);
const char *advice_on_leak(const finding *found);

#endif
