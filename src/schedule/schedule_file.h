/* Schedules as JSON; see docs/schedule-format.md. */
#ifndef RONDO_SCHEDULE_FILE_H
#define RONDO_SCHEDULE_FILE_H

#include "schedule.h"

#include <glib.h>

enum { MAX_SCHEDULE_FILE_SIZE = 64 << 20 };

typedef struct {
    schedule plan;
    /* Both are relative to the file's folder. There is no program if --test finds its own files. */
    char *folder, *program;
    GStrv options, args;
    /* The test that it is about, if `file` is set. The key is 0 unless that is what fails. */
    struct {
        char *file, *name;
        uint64_t key;
    } test;
    /* What the run ended with when it was saved, 124 for a hang. Older files do not say. */
    bool has_status;
    int status;
} schedule_file;

/*
 * False, with a phrase that follows the file's name in `*problem`, which the caller frees. Close
 * the file either way.
 */
bool schedule_file_parse(schedule_file *file, const char *text, size_t size, char **problem);
/* Also frees the plan's arrivals. */
void schedule_file_close(schedule_file *file);

/* The caller frees it. NULL if a name or an argument is no UTF-8. */
char *schedule_file_to_text(const schedule_file *file);

#endif
