/* The first process makes one diagnosis of all the actors'. */
#ifndef RONDO_DOCTOR_GATHER_H
#define RONDO_DOCTOR_GATHER_H

#include "doctor/diagnosis.h"

/* Adds the members' findings to `all`, and to `found` what was out of reach. */
void gather_findings(GPtrArray *all, diagnosis *found);

#endif
