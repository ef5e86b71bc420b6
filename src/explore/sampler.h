/*
 * Random schedules, for where there are too many to try them all. A few operations are held for
 * random times, which gives them random priorities behind all the rest.
 */
#ifndef RONDO_EXPLORE_SAMPLER_H
#define RONDO_EXPLORE_SAMPLER_H

#include "parts.h"

typedef struct sampler sampler;

sampler *sampler_new(uint64_t seed);
void sampler_free(sampler *self);

/* The baseline comes first. Later runs add the operations that only a departure leads to. */
void sampler_learn(sampler *self, const run_result *result);
/* False if there is nothing to depart from. */
bool sampler_draw(sampler *self, test_plan *plan);

#endif
