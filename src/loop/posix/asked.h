/* What POSIX gives no descriptor for. The poller asks after these at each poll and as it sleeps. */
#ifndef RONDO_LOOP_POSIX_ASKED_H
#define RONDO_LOOP_POSIX_ASKED_H

#include "../state.h"

/* They stand in an `io` in place of a descriptor. poll passes over a negative one. */
enum { FD_OF_CHILD = -2, FD_OF_FILES = -3 };

bool child_has_ended(const rondo_child *child);
bool files_have_changed(system_files *files);

#endif
