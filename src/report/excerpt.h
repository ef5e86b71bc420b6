/* The lines of a source file around one of them. */
#ifndef RONDO_REPORT_EXCERPT_H
#define RONDO_REPORT_EXCERPT_H

#include <glib.h>

typedef struct {
    int first_line;
    GPtrArray *lines; /* cut to a screen's width, but not yet safe; none if it cannot be read */
} excerpt;

/* Lines are counted as JavaScript counts them. */
excerpt excerpt_read(const char *path, int line, int lines_around);
void excerpt_clear(excerpt *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(excerpt, excerpt_clear)

#endif
