/* The lines of a source file around one of them. */
#ifndef RONDO_REPORT_EXCERPT_H
#define RONDO_REPORT_EXCERPT_H

#include <glib.h>

typedef struct {
    int first_line;
    GPtrArray *lines; /* cut to a screen's width, but not yet safe; none if it cannot be read */
} excerpt;

/* Lines are counted as JavaScript counts them. The file is read unless its text is given. */
excerpt excerpt_read(const char *path, const char *text, int line, int lines_around);
void excerpt_clear(excerpt *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(excerpt, excerpt_clear)

#endif
