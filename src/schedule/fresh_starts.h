/* An actor, a test file and a case each begin afresh, so that none depends on those before it. */
#ifndef RONDO_FRESH_STARTS_H
#define RONDO_FRESH_STARTS_H

#include <stdint.h>

void begin_afresh(uint64_t key);

#endif
