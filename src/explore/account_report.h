/* Tells the sides of a race, to a person or as JSON. */
#ifndef RONDO_EXPLORE_ACCOUNT_REPORT_H
#define RONDO_EXPLORE_ACCOUNT_REPORT_H

#include "account.h"

#include <jansson.h>

/* `self` may be NULL. Each paragraph begins with an empty line. */
void account_append_text(GString *out, bool has_colour, const account *self);
json_t *account_to_json(const account *self);

#endif
