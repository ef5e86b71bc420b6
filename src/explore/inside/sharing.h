/*
 * Finds the first thing that a run does which another run could feel. A run that has company halts
 * before it, to be made again alone, so no two ever meet.
 */
#ifndef RONDO_SHARING_H
#define RONDO_SHARING_H

#include "schedule/run_effects.h"

/* For each actor. */
void sharing_start(run_effects *effects);

#endif
