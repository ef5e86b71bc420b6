/* Math.random in virtual time. Each actor has a series of its own, and so has each test. */
#ifndef RONDO_CHANCE_H
#define RONDO_CHANCE_H

#include <stdbool.h>
#include <stdint.h>

/* `scope_key` is 0 for the first actor. */
void chance_start(uint32_t seed, uint64_t scope_key);
/*
 * From 0, and under 1. `vm` contexts draw apart from the main global object, as jest runs its tests
 * in them, and itself draws only while its cache is cold.
 */
double chance_next(bool is_in_context);

#endif
