/* The engine multiplies out whole exponents, and rounds at each step. Only a square is exact. */
#ifndef RONDO_SOURCE_POWER_EDITS_H
#define RONDO_SOURCE_POWER_EDITS_H

#include "scanner.h"

/* Each is called once the exponent has been read, with the first token of either side. */
void edit_power(scanner *self, token base, token sign, token exponent);
/* `target` is the last place that was read before the sign. */
void edit_power_assignment(scanner *self, token base, place target, token sign, token exponent);

#endif
