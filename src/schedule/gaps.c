#include "gaps.h"

#include "deadlines.h"
#include "departures.h"
#include "sources.h"
#include "virtual_clock.h"

static _Thread_local struct {
    const gap_listener *listener;
    uint32_t max_delay_ms;

    uint64_t position;     /* the callbacks before the latest timers phase */
    bool has_passed_event; /* since then */

    /* The latest search that found no timer. Many callbacks in a row make the same one. */
    uint64_t vain_after_ms, vain_position;
} gaps;

void gaps_start(const gap_listener *listener, uint32_t max_delay_ms)
{
    gaps.listener = listener;
    gaps.max_delay_ms = max_delay_ms;
}

static uint64_t now_ms(void)
{
    return virtual_now_ns() / NS_PER_MS;
}

/* The first timer, of those set before `position`, that no delay from `from_ms` can reach. */
static const deadline *out_of_reach(uint64_t from_ms, uint64_t position)
{
    uint64_t after_ms = from_ms + gaps.max_delay_ms;
    if (after_ms >= gaps.vain_after_ms && position <= gaps.vain_position)
        return NULL;
    const deadline *found = deadlines_find(after_ms, position, gaps.listener->is_programs_timer);
    /* The running callback may set more. */
    if (!found && position <= departures_position()) {
        gaps.vain_after_ms = after_ms;
        gaps.vain_position = position;
    }
    return found;
}

static void check_delay(rondo_source *late, uint64_t from_ms, uint64_t position)
{
    const deadline *far = out_of_reach(from_ms, position);
    if (far)
        gaps.listener->on_gap(NOTE_DELAY, far->timer, late, far->deadline_ms - from_ms);
}

/* Had a timer been set later, it could have fallen behind an older one. */
static void check_timer(const deadline *due)
{
    if (gaps.listener->is_programs_timer(due->timer))
        check_delay(due->timer, due->deadline_ms - 1, due->position);
}

/* An immediate cannot be held, so a timer overtakes it only by being due in the phase before it. */
static void check_unheld(rondo_source *source)
{
    if (!gaps.has_passed_event && gaps.position && !source_has(source, TRAIT_ENDING))
        check_delay(source, now_ms(), gaps.position + 1);
}

void gaps_notice(rondo_notice notice, rondo_source *source, int64_t value)
{
    if (!gaps.listener)
        return;
    if (notice == RONDO_NOTICE_PHASE && value == RONDO_PHASE_TIMERS) {
        gaps.position = departures_position();
        gaps.has_passed_event = false;
    } else if (notice == RONDO_NOTICE_ENTER && identity_is_runners(source)) {
        gaps.has_passed_event = true;
    } else if (notice == RONDO_NOTICE_ENTER && deadlines_of(source)) {
        check_timer(deadlines_of(source));
    } else if (notice == RONDO_NOTICE_ENTER) {
        check_unheld(source);
    }
}

void gaps_note_event(rondo_source *source, uint64_t since_ns, bool is_outside)
{
    if (!gaps.listener)
        return;
    gaps.has_passed_event = true;
    check_delay(source, since_ns / NS_PER_MS, departures_position() + 1);
    const rondo_stream *stream = rondo_source_as_stream(source);
    if (stream && is_outside)
        gaps.listener->on_gap(NOTE_PEER, source, NULL, 0);
    if (stream && rondo_stream_queued_size(stream) > 0 && !state_of(source)->has_short_write)
        gaps.listener->on_gap(NOTE_WRITE, source, NULL, 0);
}

void gaps_note_untried_cuts(note_kind kind, rondo_source *stream)
{
    if (gaps.listener)
        gaps.listener->on_gap(kind, stream, NULL, 0);
}

void gaps_note_stranger(rondo_source *request)
{
    if (gaps.listener && !identity_is_runners(request))
        gaps.listener->on_gap(NOTE_STRANGER, request, NULL, 0);
}

void gaps_note_resumption(rondo_source *request)
{
    if (gaps.listener)
        gaps.listener->on_gap(NOTE_RESUMPTION, request, NULL, 0);
}

void gaps_note_outside_child(rondo_source *child)
{
    if (gaps.listener && !state_of(child)->is_noted)
        gaps.listener->on_gap(identity_is_runners(child) ? NOTE_TESTS_ELSEWHERE : NOTE_CHILD, child,
                              NULL, 0);
    state_of(child)->is_noted = true;
}

void gaps_note_unlisted_choices(rondo_source *source)
{
    if (gaps.listener)
        gaps.listener->on_gap(NOTE_CROWD, source, NULL, 0);
}
