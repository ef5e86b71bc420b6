/* What an operation touches, in a form that can cross to another process and be compared. */
#ifndef RONDO_SCHEDULE_TOUCH_H
#define RONDO_SCHEDULE_TOUCH_H

#include "record/record.h"

enum { TOUCH_DEPTH = 6 };

typedef struct {
    /*
     * Hashes of its one or two resources, each followed by the folders that it lies in, nearest
     * first. 0 for none. They mean nothing in another run.
     */
    uint64_t names[2][TOUCH_DEPTH];
    uint64_t start, size;   /* a size of 0: anywhere */
    resource_access access; /* ACCESS_NONE closes the descriptor */
    int fd;
    bool has_descriptor;
} touch;

/* It has no name if nothing can conflict with that resource. */
touch touch_of_resource(const source_resource *touched);
/* What a source's step, or else its event, touches. */
touch touch_of_source(const source_record *record, bool is_step);
/* Whether one writes, and they name one resource, or a folder and what is in it. */
bool touches_conflict(const touch *a, const touch *b);

#endif
