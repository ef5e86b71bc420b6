/*
 * The lines of a search: one for each test case, one for what each file does outside its cases, and
 * one, with the key 0, for all else. That is a plain script's only line. A run takes the next
 * schedule of each.
 */
#ifndef RONDO_EXPLORE_LINES_H
#define RONDO_EXPLORE_LINES_H

#include "strategy.h"

typedef struct lines lines;

/* `baseline` and the settings' notes must outlive it. */
lines *lines_new(const run_result *baseline, const strategy *way, strategy_settings settings);
void lines_free(lines *self);

/* Fills `wave` with the next runs, given how many there have been and may yet be. Returns their
 * number. */
size_t lines_choose(lines *self, size_t run_count, size_t left, schedule *wave, size_t capacity);
/* Whether chance chose some of it. */
bool lines_is_random(const lines *self, const schedule *plan);

/* Each plan that was chosen comes back by one of these three. */
void lines_learn(lines *self, const run_result *result);
void lines_put_back(lines *self, const schedule *plan);
void lines_give_up(lines *self, const schedule *plan);

/* From now on, a run is shared by half as many tests as this one. */
void lines_share_less(lines *self, const schedule *plan);

/* Nothing more is to be learnt of that test. A file's line ends with the last of its cases. */
void lines_settle(lines *self, uint64_t test);
bool lines_is_settled(const lines *self, uint64_t test);
bool lines_any_open(const lines *self);

/* Notes what is left, and returns the number of departures up to which all was tried. */
size_t lines_conclude(lines *self);

#endif
