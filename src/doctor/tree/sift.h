/* Which of an actor's findings are the program's fault, given what the actor is for. */
#ifndef RONDO_DOCTOR_SIFT_H
#define RONDO_DOCTOR_SIFT_H

#include "doctor/diagnosis.h"

/* Removes the others, and names `self` and its test file in the rest. */
void sift_findings(GPtrArray *all, doctor_actor self, run_ending ending);

#endif
