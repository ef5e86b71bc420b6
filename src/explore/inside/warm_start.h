/*
 * Most of a small program's run is the start of the engine and of lib/. So a search does that once,
 * in a process from which it forks its runs. Nothing of the program's has been read or run by then.
 */
#ifndef RONDO_EXPLORE_WARM_START_H
#define RONDO_EXPLORE_WARM_START_H

#include "runtime/runtime.h"
#include "schedule/schedule.h"

/* In explore, before any run. */
void warm_start_open(void);
/* In a run, before runtime_run. The first lists the modules of lib/ that it loads. */
void warm_start_learn(void);
/*
 * Starts the engine, and loads those of the modules that are the same in every run. Each fork may
 * then call steered_start and runtime_run. False if this process must not be forked.
 */
bool warm_start_prepare(const runtime_options *options, const schedule *plan);

#endif
