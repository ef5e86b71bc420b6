#include "page_arrivals.h"

#include "deadlines.h"
#include "departures.h"
#include "gaps.h"
#include "identity.h"
#include "record/thread_owned.h"
#include "tree.h"
#include "virtual_clock.h"

/* A hand is no quicker. Clicks run closer than this only on a busy page, which is a stall. */
enum { QUICKEST_CLICK_MS = 30, MAX_CHOICES = 12 };

/* One that comes at its usual time, while other times are still worth offering. */
typedef struct {
    log_entry place;
    uint64_t id, earliest_ms, due_ms, offered_ms;
    unsigned choice_count;
    bool is_click, has_come;
} expected;

static _Thread_local GArray *all_expected;
static _Thread_local const rondo_source *entering;

static uint64_t now_ms(void)
{
    return virtual_now_ns() / NS_PER_MS;
}

static void offer(expected *own, uint64_t time_ms)
{
    bool is_early = time_ms < own->due_ms;
    uint64_t shift_ms = is_early ? own->due_ms - time_ms : time_ms - own->due_ms;
    if (time_ms < own->earliest_ms || time_ms == own->offered_ms || shift_ms == 0 ||
        shift_ms > tree_plan()->max_delay_ms)
        return;
    own->offered_ms = time_ms;
    if (own->choice_count++ < MAX_CHOICES)
        departures_offer(&own->place, is_early ? EARLY_CLICK : LATE_ARRIVAL, (uint32_t)shift_ms);
    else
        gaps_note_unlisted_choices(NULL);
}

static void expect(rondo_source *source, uint64_t key, uint32_t usual_ms)
{
    const source_record *record = watch_find(source);
    bool is_click = record->kind == KIND_CLICK;
    expected own = {.place = departures_place(key, source),
                    .id = record->id,
                    .earliest_ms = now_ms() + (is_click ? QUICKEST_CLICK_MS : usual_ms),
                    .due_ms = now_ms() + usual_ms,
                    .is_click = is_click};
    /* These two also move what it causes, past things that no callback of this run shows. */
    uint32_t max_ms = tree_plan()->max_delay_ms;
    offer(&own, MAX(own.earliest_ms, own.due_ms - MIN(usual_ms, max_ms)));
    offer(&own, own.due_ms + max_ms);
    if (!all_expected)
        all_expected =
            thread_owned(g_array_new(FALSE, FALSE, sizeof own), (GDestroyNotify)g_array_unref);
    g_array_append_val(all_expected, own);
}

uint32_t page_arrivals_delay_ms(rondo_source *source, uint32_t usual_ms)
{
    watch_flush();
    uint64_t key = identity_next_key(source, LOG_CALLBACK);
    const departure *late = departures_find(LATE_ARRIVAL, key, source),
                    *early = departures_find(EARLY_CLICK, key, source);
    if (late || early) {
        departures_make(late ? late : early);
        return late ? usual_ms + late->ms : usual_ms - MIN(early->ms, usual_ms);
    }
    if (tree_log())
        expect(source, key, usual_ms);
    return usual_ms;
}

static bool is_other(const rondo_source *timer)
{
    return timer != entering;
}

/* False once no later callback can matter to it. */
static bool meet(expected *own, const source_record *record)
{
    if (record->id == own->id) {
        own->has_come = true;
        /* With nothing else on its way, all that follows is its own doing. */
        return deadlines_find(0, UINT64_MAX, is_other);
    }
    /* Clicks keep their order. */
    if (!own->is_click || record->kind != KIND_CLICK)
        offer(own, own->has_come ? now_ms() + 1 : now_ms() - 1);
    return now_ms() < own->due_ms + tree_plan()->max_delay_ms;
}

void page_arrivals_note_callback(const rondo_source *source)
{
    const source_record *record = all_expected ? watch_find(source) : NULL;
    if (!record || source_kinds[record->kind].is == CLASS_MAIN)
        return;
    entering = record->source;
    for (guint i = 0; i < all_expected->len;) {
        if (meet(&g_array_index(all_expected, expected, i), record))
            i++;
        else
            g_array_remove_index(all_expected, i);
    }
}
