/*
 * Waits that never end. Only lib/internal/doctor/stuck.js can tell them, so for a report of a
 * program that is alive its thread is woken, and looks before it next sleeps.
 */
#ifndef RONDO_DOCTOR_STUCK_H
#define RONDO_DOCTOR_STUCK_H

#include "diagnosis.h"

void stuck_start(rondo_loop *loop);

/* From any thread. It stays asked until the program's thread has looked. */
void stuck_ask(void);
bool stuck_is_asked(void);
bool stuck_is_examining(void);

/* For the program's thread, with the lock, which it gives up meanwhile. */
void stuck_examine(bool is_dry);
/* Moves what that found to `findings`, where what is merely alive then becomes a note. */
void stuck_diagnose(GPtrArray *findings);

#endif
