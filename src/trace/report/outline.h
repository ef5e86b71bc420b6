/*
 * The turns and phases of a trace as text. A heading waits until a line falls under it, so that
 * a row of empty ones can be told as one.
 */
#ifndef RONDO_TRACE_OUTLINE_H
#define RONDO_TRACE_OUTLINE_H

#include "report/terminal.h"

#include <stdint.h>

enum { PHASE_INDENT = 2, STEP_INDENT = 4 };

typedef struct {
    FILE *out;
    bool has_colour;
    GString *line;
    GString *margin; /* before each line */

    uint64_t turn, turn_us, first_empty_turn;
    bool owes_turn;
    char *owed_phase;
    GString *empty_phases;
    /* A row of built-in modules' ticks that did nothing worth a line. */
    uint64_t first_quiet_step, last_quiet_step;
} text_outline;

void outline_init(text_outline *self, FILE *out, bool has_colour);
void outline_clear(text_outline *self);

void outline_indent(text_outline *self, size_t width);
void outline_end_line(text_outline *self);
/* Both end with a style, a format and its arguments. The first adds to a line. */
#define OUTLINE_PAINT(self, ...) terminal_paint((self)->line, (self)->has_colour, __VA_ARGS__)
#define OUTLINE_LINE(self, indent, ...)                                                            \
    (outline_indent(self, indent), OUTLINE_PAINT(self, __VA_ARGS__), outline_end_line(self))

void outline_enter_turn(text_outline *self, uint64_t turn, uint64_t time_us);
void outline_enter_phase(text_outline *self, const char *name);
void outline_add_quiet_step(text_outline *self, uint64_t step);
void outline_leave_loop(text_outline *self);

/* Prints all that waits. Call it before a line that belongs to the current phase. */
void outline_print_headings(text_outline *self);

#endif
