/* Leaks: collections that keep growing, as lib/internal/doctor/leaks.js measures them. */
#ifndef RONDO_DOCTOR_LEAKS_H
#define RONDO_DOCTOR_LEAKS_H

#include "diagnosis.h"

void leaks_start(void);
/* Measures the suspects once more. For the program's thread, without the lock. */
void leaks_look_again(void);
/* A line that has a backlog among `findings` is not named again. */
void leaks_diagnose(GPtrArray *findings, bool is_cut_short);

#endif
