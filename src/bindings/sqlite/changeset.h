/* SQLite 3.40 reads past the end of a changeset that is cut short, or loops for ever. */
#ifndef RONDO_SQLITE_CHANGESET_H
#define RONDO_SQLITE_CHANGESET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether each table and change of a changeset or patchset ends within its bytes. */
bool changeset_is_whole(const uint8_t *bytes, size_t size);

#endif
