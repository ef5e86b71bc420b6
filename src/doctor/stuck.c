#include "stuck.h"

#include "arguments.h"
#include "doctor.h"
#include "engine/roots.h"
#include "loop/embedding.h"
#include "monitor.h"
#include "runtime/runtime.h"
#include "sources.h"
#include "unread.h"

#include <rondo/wakeup.h>

/* Where the work of a wait or of a holder is looked for, from its own line. */
typedef enum { ON_LINE, BELOW, ANYWHERE } work_range;

typedef struct {
    rondo_wakeup wakeup;
    atomic_bool has_wakeup, is_asked, is_examining;
    js_value collector;
    GPtrArray *found;
    finding *last;
    bool takes_holders; /* the calls from one line have the same, which are told once */
} stuck_state;
PER_PATIENT(stuck_state)
#define stuck (*own_stuck_state())

static void on_wake(rondo_wakeup *wakeup)
{
    (void)wakeup;
}

static void close_wakeup(void)
{
    rondo_close(&stuck.wakeup.handle, NULL);
}

void stuck_start(rondo_loop *loop)
{
    rondo_wakeup_init(loop, &stuck.wakeup, on_wake);
    rondo_hide(&stuck.wakeup.handle);
    rondo_unref(&stuck.wakeup.handle);
    stuck.has_wakeup = true;
    runtime_at_worker_end(close_wakeup);
}

void stuck_ask(void)
{
    stuck.is_asked = true;
    if (stuck.has_wakeup)
        rondo_wakeup_send(&stuck.wakeup);
}

bool stuck_is_asked(void)
{
    return stuck.is_asked;
}

bool stuck_is_examining(void)
{
    return stuck.is_examining;
}

void stuck_examine(bool is_dry)
{
    g_clear_pointer(&stuck.found, g_ptr_array_unref);
    stuck.found = findings_new();
    stuck.is_examining = true;
    doctor_unlock();
    unread_examine(stuck.found, is_dry);
    js_value stopped_ms = js_number((double)monitor_interrupted_ns() / NS_PER_MS);
    if (stuck.collector && !js_call(stuck.collector, JS_ARGS(js_boolean(is_dry), stopped_ms)))
        js_take_exception();
    unread_explain_waits(stuck.found);
    doctor_lock();
    stuck.is_asked = stuck.is_examining = false;
}

void stuck_diagnose(GPtrArray *findings)
{
    if (!stuck.found || stuck.is_examining)
        return;
    for (guint i = 0; i < findings->len && stuck.found->len > 0; i++) {
        finding *other = findings->pdata[i];
        if (other->kind == FINDING_ALIVE && !other->excuse && !other->is_left_over)
            other->excuse = EXCUSE_BYSTANDER;
    }
    g_ptr_array_extend_and_steal(findings, g_steal_pointer(&stuck.found));
}

/* ---- For lib/ ---- */

static source_kind kind_arg(js_args args, size_t index)
{
    return js_to_int(js_arg(args, index)) == KIND_THEN ? KIND_THEN : KIND_AWAIT;
}

static uint64_t ms_arg_in_ns(js_args args, size_t index)
{
    return (uint64_t)MAX(js_to_int64(js_arg(args, index)), 0) * NS_PER_MS;
}

static js_value set_collector(js_args args)
{
    stuck.collector = js_hold(js_arg(args, 0));
    return js_undefined();
}

/* Each await that has to wait reads it, and a few milliseconds do not matter. */
static js_value coarse_now(js_args args)
{
    (void)args;
    uint64_t ms = steer_about_now_ns() / NS_PER_MS;
    return js_number((double)ms);
}

static js_value fulfilled_with(js_args args)
{
    js_promise_details promise;
    bool is_fulfilled =
        js_inspect_promise(js_arg(args, 0), &promise) && promise.state == JS_FULFILLED;
    return is_fulfilled ? promise.result : js_arg(args, 1);
}

static js_value is_unhandled(js_args args)
{
    js_promise_details promise;
    return js_boolean(js_inspect_promise(js_arg(args, 0), &promise) && !promise.handled);
}

/* Its own frame, so that no copy of a promise stays on the stack, which the collector reads. */
G_GNUC_NO_INLINE static js_weak weaken(js_value list, uint32_t index)
{
    js_promise_details details;
    js_value item = js_get_index(list, index);
    if (!item || !js_inspect_promise(item, &details) || !js_set_index(list, index, js_undefined()))
        return NULL;
    return js_weak_make(item);
}

static js_value drop_unreachable(js_args args)
{
    js_value list = js_arg(args, 0);
    uint32_t count = js_length(list);
    js_weak *weaks = g_new(js_weak, count);
    for (uint32_t i = 0; i < count; i++)
        weaks[i] = weaken(list, i);
    js_collect_garbage();
    bool is_whole = true;
    for (uint32_t i = 0; i < count; i++) {
        js_value kept = weaks[i] ? js_weak_get(weaks[i]) : NULL;
        is_whole = is_whole && (!kept || js_set_index(list, i, kept));
        if (weaks[i])
            js_weak_free(weaks[i]);
    }
    g_free(weaks);
    return is_whole ? js_undefined() : NULL;
}

static bool lies_in(work_range range, const call_frame *frame, const call_frame *start)
{
    if (frame->file != start->file)
        return false;
    if (range == ON_LINE)
        return frame->line == start->line;
    return frame->line > start->line &&
           (!start->function_end ||
            (frame->function_end && frame->function_end <= start->function_end));
}

static bool is_work_in(work_range range, const tracked *source, const call_stack *place)
{
    const call_stack *origin = source->record->origin;
    if (range == ANYWHERE)
        return source->is_handle ? kind_has(source->kind, TRAIT_PROCESS) : !source->repeats;
    for (size_t i = 0; origin && place && i < origin->count; i++)
        if (lies_in(range, &origin->frames[i], place->own))
            return true;
    return false;
}

static js_value has_work(js_args args)
{
    work_range range = (work_range)CLAMP(js_to_int(js_arg(args, 0)), ON_LINE, ANYWHERE);
    const call_stack *place = place_arg(args, 1);
    uint64_t since_ns = ms_arg_in_ns(args, 2);
    FOR_EACH_SOURCE (source) {
        if (source->keeps_alive && source->record->made_ns >= since_ns &&
            is_work_in(range, source, place))
            return js_boolean(true);
    }
    return js_boolean(false);
}

static js_value add_stuck(js_args args)
{
    source_kind kind = kind_arg(args, 1);
    finding model = {.kind = FINDING_UNSETTLED,
                     .stack = place_arg(args, 0),
                     .source = kind,
                     .subject = source_kinds[kind].name,
                     .is_ongoing = js_is_true(js_arg(args, 5)),
                     .wait.reason =
                         (wait_reason)CLAMP(js_to_int(js_arg(args, 2)), 0, WAIT_LOST_SLOT),
                     .wait.call = interned_arg(args, 3)};
    if (!model.wait.call)
        return NULL;
    if (!stuck.is_examining)
        return js_undefined();
    stuck.last = findings_get(stuck.found, &model);
    stuck.takes_holders = stuck.last->count++ == 0;
    stuck.last->worst_ns = MAX(stuck.last->worst_ns, ms_arg_in_ns(args, 4));
    return js_undefined();
}

static js_value add_waiter(js_args args)
{
    source_kind kind = kind_arg(args, 1);
    mention waiter = {kind, source_kinds[kind].name, .origin = place_arg(args, 0), .count = 1};
    /* The await of a call that asks for a lock is that same wait. */
    if (stuck.is_examining && stuck.last &&
        !(stuck.last->wait.call[0] && call_stack_same_line(waiter.origin, stuck.last->stack)))
        mentions_add(stuck.last->related, waiter);
    return js_undefined();
}

static js_value add_holder(js_args args)
{
    mention holder = {KIND_AWAIT, interned_arg(args, 1), .origin = place_arg(args, 0), .count = 1,
                      .ns = ms_arg_in_ns(args, 2)};
    if (!holder.name)
        return NULL;
    if (!stuck.is_examining || !stuck.last || !stuck.takes_holders)
        return js_undefined();
    if (!stuck.last->holders)
        stuck.last->holders = g_array_new(FALSE, FALSE, sizeof(mention));
    mentions_add(stuck.last->holders, holder);
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "AWAIT", js_int(KIND_AWAIT)) &&
           js_set(exports, "THEN", js_int(KIND_THEN)) &&
           js_set(exports, "ON_LINE", js_int(ON_LINE)) && js_set(exports, "BELOW", js_int(BELOW)) &&
           js_set(exports, "ANYWHERE", js_int(ANYWHERE)) &&
           js_set(exports, "DRY", js_int(WAIT_DRY)) &&
           js_set(exports, "ABANDONED", js_int(WAIT_ABANDONED)) &&
           js_set(exports, "NOT_RELEASED", js_int(WAIT_NOT_RELEASED)) &&
           js_set(exports, "DEADLOCK", js_int(WAIT_DEADLOCK)) &&
           js_set(exports, "HOLDER_STUCK", js_int(WAIT_HOLDER_STUCK)) &&
           js_set(exports, "LOST_SLOT", js_int(WAIT_LOST_SLOT));
}

static const binding_function functions[] = {
    {"setCollector", set_collector},
    {"coarseNow", coarse_now},
    {"fulfilledWith", fulfilled_with},
    {"isUnhandled", is_unhandled},
    {"dropUnreachable", drop_unreachable},
    {"hasWork", has_work},
    {"addStuck", add_stuck},
    {"addWaiter", add_waiter},
    {"addHolder", add_holder},
    {0},
};

BINDING("stuck", functions, extend);
