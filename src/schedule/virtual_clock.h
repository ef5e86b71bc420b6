/*
 * The time of all actors, which moves only when told to. The loop's own reads do not move it: their
 * number varies.
 */
#ifndef RONDO_VIRTUAL_CLOCK_H
#define RONDO_VIRTUAL_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

#define NS_PER_MS UINT64_C(1000000)
/* The same in every run, and not 0, which programs take for "never". */
#define VIRTUAL_START_NS (1000000 * NS_PER_MS)

uint64_t virtual_now_ns(void);
/* It never moves back. */
void virtual_move_to(uint64_t time_ns);

/*
 * A program that spins until a time has to get there: each of its reads, and each turn, takes a
 * little, and a runner's next to nothing. True if a new millisecond has begun.
 */
bool virtual_creep(bool is_runners);
/* The loop slept, so the program is not spinning. */
void virtual_note_sleep(void);

#endif
