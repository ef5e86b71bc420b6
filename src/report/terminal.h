/* Text for a terminal. Names, paths and output come from the program, so they must stay text. */
#ifndef RONDO_REPORT_TERMINAL_H
#define RONDO_REPORT_TERMINAL_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_YELLOW, STYLE_CYAN } text_style;

/*
 * Appends valid UTF-8 with no control characters: those, line breaks included, and bytes that are
 * no UTF-8 become escapes such as \x1b. A size of -1 reads up to the NUL.
 */
void terminal_append_safe(GString *out, const char *text, gssize size);
/* The same as a new string. */
char *terminal_safe(const char *text);

/*
 * The same for a line that a program printed. Tabs become spaces and a last carriage return is
 * dropped. With `has_colour` it keeps its own colours, which end with it.
 */
void terminal_append_output(GString *out, bool has_colour, const char *text, size_t size);

/* In columns. Both take safe text. */
int terminal_width(const char *text);
/* Where the longest start of `text` that fits ends. It holds one character at least. */
const char *terminal_fit(const char *text, int width);

/* Whether `out` is a terminal that has colours, and NO_COLOR does not forbid them. */
bool terminal_has_colour(FILE *out);
/* COLUMNS if that is set, or else 0 if `out` is no terminal. */
int terminal_columns(FILE *out);

/* Formats, makes the result safe, and appends it, in its style if `has_colour`. */
void terminal_paint(GString *out, bool has_colour, text_style style, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#endif
