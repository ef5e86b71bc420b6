#include "waiting.h"

#include "busy_time.h"
#include "doctor.h"
#include "record/thread_owned.h"
#include "runtime/binding.h"
#include "stretches.h"
#include "timing.h"

/* The limits of rows are in hundredths of --blocked. */
enum { MOST_WAITS = 500, SHORTEST_ROW = 20, SLOW_FOR_CLIENT = 200, SLOW_IN_ALL = 500 };

typedef struct {
    double clock[2];
    GArray *waits;
    uint64_t shortest_ns; /* that is still kept */
    uint64_t last_start_ns, last_end_ns;
    GArray *awaited; /* await_total */
    GPtrArray *rows; /* findings */
} waiting_state;
PER_PATIENT(waiting_state)
#define waiting (*own_waiting_state())

void waiting_start(void)
{
    waiting.waits =
        thread_owned(g_array_new(FALSE, FALSE, sizeof(timed_wait)), (GDestroyNotify)g_array_unref);
    waiting.awaited =
        thread_owned(g_array_new(FALSE, FALSE, sizeof(await_total)), (GDestroyNotify)g_array_unref);
    waiting.rows = thread_owned(findings_new(), (GDestroyNotify)g_ptr_array_unref);
}

static uint64_t limit_ns(int hundredths)
{
    return doctor_get_settings()->blocked_ns / 100 * (uint64_t)hundredths;
}

/* ---- Single waits ---- */

static int longer_first(gconstpointer first, gconstpointer second)
{
    const timed_wait *a = first, *b = second;
    return (a->ns < b->ns) - (a->ns > b->ns);
}

static int earlier_first(gconstpointer first, gconstpointer second)
{
    const timed_wait *a = first, *b = second;
    int order = (a->start_ns > b->start_ns) - (a->start_ns < b->start_ns);
    return order ? order : longer_first(a, b);
}

static int larger_total_first(gconstpointer first, gconstpointer second)
{
    const await_total *a = first, *b = second;
    return (a->ns < b->ns) - (a->ns > b->ns);
}

static void keep(timed_wait wait)
{
    if (waiting.waits->len == MOST_WAITS) {
        g_array_sort(waiting.waits, longer_first);
        g_array_set_size(waiting.waits, MOST_WAITS / 2);
        waiting.shortest_ns = g_array_index(waiting.waits, timed_wait, MOST_WAITS / 2 - 1).ns;
    }
    wait.on.detail = g_intern_string(wait.on.detail);
    g_array_append_val(waiting.waits, wait);
}

static void add_to_total(const timed_wait *wait)
{
    for (guint i = 0; i < waiting.awaited->len; i++) {
        await_total *known = &g_array_index(waiting.awaited, await_total, i);
        if (known->place == wait->place && known->on.kind == wait->on.kind) {
            known->count++;
            known->ns += wait->ns;
            return;
        }
    }
    await_total first = {wait->place, wait->on, 1, wait->ns};
    first.on.detail = g_intern_string(first.on.detail);
    g_array_append_val(waiting.awaited, first);
}

static uint64_t ns_arg(js_args args, size_t index)
{
    double ms = js_to_number(js_arg(args, index));
    return ms > 0 && ms < 1e12 ? (uint64_t)(ms * NS_PER_MS) : 0;
}

static js_value note_wait(js_args args)
{
    uint64_t start_ns = ns_arg(args, 1), end_ns = ns_arg(args, 2);
    timed_wait wait = {start_ns, end_ns - start_ns,
                       call_stack_by_number(js_to_int(js_arg(args, 0))), *stretch_callback()};
    if (!wait.place || !wait.on.name || end_ns < start_ns)
        return js_undefined();
    doctor_lock();
    /* The awaits of its callers end with the innermost, and are the same time once more. */
    if (end_ns != waiting.last_end_ns || start_ns > waiting.last_start_ns)
        add_to_total(&wait);
    waiting.last_start_ns = start_ns;
    waiting.last_end_ns = end_ns;
    if (wait.ns > waiting.shortest_ns)
        keep(wait);
    doctor_unlock();
    return js_undefined();
}

/* ---- Rows ---- */

static js_value note_row(js_args args)
{
    const call_stack *place = call_stack_by_number(js_to_int(js_arg(args, 0)));
    mention on = *stretch_callback();
    uint64_t ns = ns_arg(args, 3);
    /* With no result and no peer, it is there for its effect or its delay. A test may take its
     * steps one by one. */
    bool is_meant = (!js_is_true(js_arg(args, 1)) && on.kind != KIND_TCP) || watch_present_test();
    if (!place || !on.name || is_meant || ns < limit_ns(SHORTEST_ROW))
        return js_boolean(false);
    size_t count = (size_t)js_to_int(js_arg(args, 2)), told = (size_t)js_to_int(js_arg(args, 4));
    doctor_lock();
    finding *found =
        findings_get(waiting.rows, &(finding){.kind = FINDING_WAITING, .stack = place});
    found->row.runs += told == 0;
    found->count += count - told;
    found->total_ns += ns - ns_arg(args, 5);
    if (ns > found->worst_ns) {
        found->worst_ns = ns;
        found->row.length = count;
    }
    on.count = count - told;
    on.ns = ns / MAX(count, 1);
    mentions_add(found->related, on);
    doctor_unlock();
    return js_boolean(true);
}

/* A loop that ran once, as at the start of a long run, matters only by its share of the run. */
static bool is_slow(const finding *found, uint64_t elapsed_ns)
{
    bool is_repeated = found->row.runs > 1;
    if (!is_repeated && found->total_ns < elapsed_ns / 4)
        return false;
    return found->total_ns >= limit_ns(SLOW_IN_ALL) ||
           (sources_have_served() && found->worst_ns >= limit_ns(SLOW_FOR_CLIENT));
}

void waiting_diagnose(GPtrArray *findings, diagnosis *found)
{
    for (guint i = 0; i < waiting.rows->len; i++) {
        const finding *row = waiting.rows->pdata[i];
        if (!is_slow(row, found->summary.elapsed_ns))
            continue;
        finding *added = findings_add(findings, row);
        added->subject = g_array_index(row->related, mention, 0).name;
    }
    g_array_sort(found->waits = g_array_copy(waiting.waits), earlier_first);
    g_array_sort(found->awaited = g_array_copy(waiting.awaited), larger_total_first);
    g_array_set_size(found->awaited, MIN(found->awaited->len, MOST_AWAITED));
}

/* ---- The clock ---- */

static js_value read_clock(js_args args)
{
    (void)args;
    doctor_lock();
    waiting.clock[0] = (double)timing_elapsed_ns(real_now_ns()) / NS_PER_MS;
    waiting.clock[1] = (double)timing_idle_ns() / NS_PER_MS;
    doctor_unlock();
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "clock",
                  js_buffer_over(waiting.clock, sizeof waiting.clock, NULL, NULL)) &&
           js_set(exports, "callbackCount",
                  js_buffer_over(timing_callback_count(), sizeof(uint64_t), NULL, NULL));
}

static const binding_function functions[] = {
    {"readClock", read_clock}, {"noteWait", note_wait}, {"noteRow", note_row}, {0}};

BINDING("waiting", functions, extend);
