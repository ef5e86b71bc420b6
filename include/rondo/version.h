/* Which rondo these headers are from. A program written for one release builds with every later
 * one. */
#ifndef RONDO_VERSION_H
#define RONDO_VERSION_H

#define RONDO_VERSION_MAJOR 0
#define RONDO_VERSION_MINOR 1
#define RONDO_VERSION_PATCH 0

/* For #if: RONDO_VERSION_NUMBER >= 10200 holds from 1.2.0. */
#define RONDO_VERSION_NUMBER                                                                       \
    (RONDO_VERSION_MAJOR * 10000 + RONDO_VERSION_MINOR * 100 + RONDO_VERSION_PATCH)

#endif
