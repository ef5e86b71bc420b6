/* The summary's figures: time in each phase, utilization and loop delay. */
#ifndef RONDO_DOCTOR_TIMING_H
#define RONDO_DOCTOR_TIMING_H

#include "diagnosis.h"

void timing_start(uint64_t now_ns);
/* `place` is a phase, TIME_IN_SCRIPT or TIME_IDLE. */
void timing_move_to(int place, uint64_t now_ns);
void timing_count_turn(void);
void timing_count_callback(void);

uint64_t timing_turns(void);
/* For lib/ to read in place. */
uint64_t *timing_callback_count(void);
uint64_t timing_idle_ns(void);
uint64_t timing_elapsed_ns(uint64_t now_ns);
uint64_t resident_bytes(void);
run_summary timing_summary(uint64_t now_ns);

/* For the monitor, which can look while the loop is blocked. */
void timing_sample_memory(uint64_t now_ns);
/* After timing_summary. */
const run_series *timing_series(uint64_t now_ns);

#endif
