/* Where the player's "First difference" goes. */
#ifndef RONDO_COMPARE_PAGE_STOPS_H
#define RONDO_COMPARE_PAGE_STOPS_H

#include "transcript.h"

/*
 * For each run that parts from the first, its index in `other`, and in `events` an event's number
 * in every run. It finishes the transcripts. The caller frees the text.
 */
char *page_stops_to_json(transcript *const *runs, size_t count);

#endif
