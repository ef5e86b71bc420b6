/* Synchronous calls on files, which are no sources and so have no record. */
#ifndef RONDO_FILE_CALLS_H
#define RONDO_FILE_CALLS_H

#include "record.h"

/* Unless NULL, it is told of each before it begins, on the thread that set it. */
extern _Thread_local void (*file_call_listener)(const char *name, const source_resource *touched);

#endif
