/*
 * Most of a short test's run is the loading of its runner, which no schedule varies. So a runner's
 * adapter offers a checkpoint just before the first test file is run, and a trunk (../trunk.h)
 * forks its runs there. It does so only if the program has done nothing yet, and the process has no
 * thread, child, file or socket that a fork would lose or share.
 */
#ifndef RONDO_EXPLORE_CHECKPOINT_H
#define RONDO_EXPLORE_CHECKPOINT_H

#include "schedule/tree.h"

/* In a trunk, with its streams in place and before the engine starts. */
void checkpoint_expect(fork_server *serve);

#endif
