/* When a click or the response to a fetch reaches a page: sooner or later than usual. */
#ifndef RONDO_SCHEDULE_PAGE_ARRIVALS_H
#define RONDO_SCHEDULE_PAGE_ARRIVALS_H

#include "record/watch.h"

static inline bool is_page_arrival(source_kind kind)
{
    return kind == KIND_CLICK || kind == KIND_FETCH;
}

/* How long from now the schedule has this new source come. */
uint32_t page_arrivals_delay_ms(rondo_source *source, uint32_t usual_ms);

/* Each callback shows a time before or after which an arrival could have come. */
void page_arrivals_note_callback(const rondo_source *source);

#endif
