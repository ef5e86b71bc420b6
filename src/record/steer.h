/*
 * Where a schedule steers the runtime, beside the loop's own clock and chooser. Those who only
 * observe are in watch.h. Unsteered, and on other threads, each function gives the usual answer.
 */
#ifndef RONDO_STEER_H
#define RONDO_STEER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /* The loop's time, read so that a virtual clock does not move. */
    uint64_t (*now_ns)(void);
    /* The program is about to read the time. */
    void (*on_clock_read)(void);
    /* True spares the first turn its wait for a 1 ms timer. */
    bool (*hurries_first_turn)(void);
    /* How many milliseconds late a page's next frame is to be. */
    uint32_t (*frame_delay_ms)(uint64_t due_ms);
} steerer;

/* On the main thread, before the engine starts. It must outlive the run. */
void steer_by(const steerer *given);

/* The main loop's time, from any thread. */
uint64_t steer_now_ns(void);
void steer_note_clock_read(void);
bool steer_hurries_first_turn(void);
uint32_t steer_frame_delay_ms(uint64_t due_ms);

/* The schedule departs from the usual order, as the text says. One function may hear of it. */
void steer_report_departure(const char *text);
void steer_hear_departures(void (*on_departure)(const char *text));

#endif
