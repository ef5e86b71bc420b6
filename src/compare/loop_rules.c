#include "loop_rules.h"

#include <string.h>

enum { CLAMPED_DELAY_MS = 4 };

typedef struct {
    trace_loop loop; /* unknown for either */
    bool (*fits)(parting_side node, parting_side other);
    const char *text;
} rule;

static const char *first_that_fits(const rule *rules, parting_side node, parting_side other)
{
    for (; rules->text; rules++)
        if ((!rules->loop || rules->loop == other.run->loop) && rules->fits(node, other))
            return rules->text;
    return NULL;
}

static bool is_kind(const callback *each, source_kind kind)
{
    return each && each->kind == kind;
}

static const callback *twin_in(parting_side side, const callback *foreign)
{
    return history_twin(side.run->history, foreign);
}

/* ---- Lines ---- */

/* What the program was told, and not what a report says of it, is all that tells these apart. */
static bool fails_with(parting_side side, const char *words)
{
    return side.line && strstr(side.line->message, words);
}

static bool prints(parting_side side, const char *words)
{
    return side.line && side.line->kind == LINE_OUTPUT && strstr(side.line->text, words);
}

static bool fails_on_one_of(parting_side side, const char *before, const char *const *names)
{
    for (; *names; names++) {
        g_autofree char *words = g_strconcat(before, *names, " ", NULL);
        if (fails_with(side, words))
            return true;
    }
    return false;
}

#define LACKS(side, ...)                                                                           \
    fails_on_one_of(side, "ReferenceError: ", (const char *[]){__VA_ARGS__, NULL})

static bool needs_document(parting_side node, parting_side page)
{
    return LACKS(node, "document") && fails_with(page, "document");
}

static bool page_lacks_node(parting_side node, parting_side page)
{
    (void)node;
    return LACKS(page, "process", "require", "setImmediate", "clearImmediate", "Buffer", "global",
                 "module", "exports", "__dirname", "__filename");
}

static bool node_lacks_page(parting_side node, parting_side page)
{
    (void)page;
    return LACKS(node, "window", "self", "requestAnimationFrame", "cancelAnimationFrame",
                 "requestIdleCallback", "cancelIdleCallback", "scheduler", "TaskController",
                 "postMessage", "addEventListener", "dispatchEvent", "reportError");
}

static bool is_module(parting_side node, parting_side page)
{
    return fails_with(page, "SyntaxError") && is_kind(page.callback, KIND_SCRIPT) &&
           !fails_with(node, "SyntaxError");
}

static bool uses_timer_object(parting_side node, parting_side page)
{
    (void)node;
    return fails_with(page, "is not a function") &&
           fails_on_one_of(page, ".", (const char *[]){"ref", "unref", "hasRef", "refresh", NULL});
}

static bool needs_function(parting_side node, parting_side page)
{
    return fails_with(node, "\"callback\" argument must be of type function") &&
           !fails_with(page, "TypeError");
}

static bool warns_of_delay(parting_side node, parting_side page)
{
    (void)page;
    return prints(node, "(node:PID) Timeout");
}

/* Node's own report may come after what its exit listeners print. */
static const callback *ending_at(parting_side node)
{
    const callback *each = node.callback;
    if (node.line && node.line->kind == LINE_STATUS)
        each = history_last(node.run->history);
    while (each && each->task->cause && is_kind(each->task, KIND_EXIT))
        each = each->task->cause;
    return each;
}

static bool reports_rejection(const callback *each)
{
    return each && (each->reported_rejection || is_kind(each, KIND_REJECTIONS));
}

static bool treats_rejection_as_fatal(parting_side node, parting_side old)
{
    return prints(old, "UnhandledPromiseRejectionWarning") ||
           (node.run->has_fatal_rejection && reports_rejection(ending_at(node)));
}

static bool reports_rejection_sooner(parting_side node, parting_side page)
{
    return reports_rejection(ending_at(node)) || is_kind(page.callback, KIND_UNHANDLED_REJECTION);
}

static bool outlives_error(parting_side node, parting_side page)
{
    (void)page;
    const callback *last = ending_at(node);
    return last && last->threw && node.line->kind == LINE_STATUS;
}

static bool port_stays_open(parting_side node, parting_side page)
{
    return node.line && node.line->kind == LINE_CUT && !page.line &&
           kind_has(node.run->keeper_kind, TRAIT_PORT);
}

const char *loop_rule_of_lines(parting_side node, parting_side other)
{
    static const rule rules[] = {
        {TRACE_LOOP_BROWSER, needs_document,
         "rondo has no DOM, so the file cannot run under any loop."},
        {TRACE_LOOP_BROWSER, page_lacks_node,
         "a page has none of Node's globals, such as process, require and setImmediate."},
        {TRACE_LOOP_BROWSER, node_lacks_page,
         "Node has none of a page's globals, such as window and requestAnimationFrame."},
        {TRACE_LOOP_BROWSER, is_module,
         "a page runs the file as a classic script, which has no import, export, top-level await "
         "or top-level return."},
        {TRACE_LOOP_BROWSER, uses_timer_object,
         "a timer is an object in Node. In a page it is a number, with no unref() or refresh()."},
        {TRACE_LOOP_BROWSER, needs_function,
         "a timer needs a function in Node. A page also takes a string, and runs it as code."},
        {TRACE_LOOP_BROWSER, warns_of_delay,
         "Node warns of a delay that is out of range, and makes it 1 ms. A page wraps it to 32 "
         "bits, and makes a negative one 0."},
        {TRACE_LOOP_NODE10, treats_rejection_as_fatal,
         "an unhandled rejection is an uncaught exception in Node, and only a warning in Node 10."},
        {TRACE_LOOP_BROWSER, reports_rejection_sooner,
         "Node reports an unhandled rejection as soon as the microtasks have drained, as an "
         "uncaught exception. A page reports it from a later task, and goes on."},
        {TRACE_LOOP_BROWSER, outlives_error,
         "an uncaught error ends Node. A page prints it and goes on."},
        {TRACE_LOOP_BROWSER, port_stays_open,
         "a port with a listener keeps Node alive until it is closed. A page's run ends when "
         "nothing can happen any more."},
        {0},
    };
    return first_that_fits(rules, node, other);
}

/* ---- Orders in Node 10 ---- */

static bool both_run_in_both(parting_side node, parting_side other)
{
    return twin_in(other, node.callback) && twin_in(node, other.callback);
}

static bool are_timers(parting_side node, parting_side other)
{
    return is_kind(node.callback, KIND_TIMER) && is_kind(other.callback, KIND_TIMER) &&
           both_run_in_both(node, other);
}

static bool drains_within_batch(parting_side node, parting_side old, source_kind kind)
{
    const callback *job = node.callback, *task = job ? twin_in(old, job->task) : NULL;
    return job && job->is_job && is_kind(task, kind) && is_kind(old.callback, kind) &&
           task->phase == old.callback->phase;
}

static bool drains_between_timers(parting_side node, parting_side old)
{
    return drains_within_batch(node, old, KIND_TIMER);
}

static bool drains_between_immediates(parting_side node, parting_side old)
{
    return drains_within_batch(node, old, KIND_IMMEDIATE);
}

static bool repeats_after_throw(parting_side node, parting_side old)
{
    const callback *beat = node.callback;
    return beat && beat->is_beat && beat->cause->threw && !twin_in(old, beat);
}

static bool is_whole_file(parting_side node, parting_side old)
{
    (void)old;
    return node.callback && kind_has(node.callback->kind, TRAIT_WHOLE_FILE);
}

static bool is_unreferenced_and_lost(parting_side ours, parting_side other, source_kind kind)
{
    return is_kind(ours.callback, kind) && !ours.callback->keeps_alive &&
           !twin_in(other, ours.callback);
}

static bool is_last_turn(parting_side node, parting_side old)
{
    return is_unreferenced_and_lost(node, old, KIND_TIMER) ||
           is_unreferenced_and_lost(old, node, KIND_IMMEDIATE);
}

static bool share_list_in_node(parting_side node, parting_side old)
{
    return are_timers(node, old) && node.callback->delay_ms == old.callback->delay_ms;
}

static bool has_left_its_list(parting_side node, parting_side old)
{
    return share_list_in_node(node, old) &&
           (!node.callback->keeps_alive || !old.callback->keeps_alive);
}

static bool has_list_of_its_own(parting_side node, parting_side old)
{
    return share_list_in_node(node, old) &&
           twin_in(old, node.callback)->item_id < old.callback->item_id;
}

static bool fell_due_during_phase(parting_side node, parting_side old)
{
    const callback *timer = old.callback;
    /* Timers count whole milliseconds, so one may fall due up to 1 ms before its time. */
    return is_kind(timer, KIND_TIMER) && !is_kind(node.callback, KIND_TIMER) &&
           both_run_in_both(node, old) && timer->due_us > timer->phase_began_us + 1000;
}

/* ---- Orders in a browser ---- */

/* Whether a page's timer, or one that led to it, waited `delay_ms` there and not so in Node. */
static bool has_other_delay(const callback *timer, parting_side node, uint64_t delay_ms)
{
    for (; timer; timer = timer->cause) {
        const callback *twin = is_kind(timer, KIND_TIMER) ? twin_in(node, timer) : NULL;
        if (twin && timer->delay_ms == delay_ms && twin->delay_ms != delay_ms)
            return true;
    }
    return false;
}

static bool is_clamped(parting_side node, parting_side page)
{
    return are_timers(node, page) &&
           has_other_delay(twin_in(page, node.callback), node, CLAMPED_DELAY_MS);
}

static bool is_not_rounded_up(parting_side node, parting_side page)
{
    return are_timers(node, page) && has_other_delay(page.callback, node, 0);
}

static bool finishes_list(parting_side node, parting_side page)
{
    if (!are_timers(node, page))
        return false;
    const callback *ours = node.callback, *passed = twin_in(node, page.callback);
    const callback *before = history_step(node.run->history, ours->step - 1)->task;
    return is_kind(before, KIND_TIMER) && before->delay_ms == ours->delay_ms &&
           before->phase == ours->phase && passed->delay_ms != ours->delay_ms &&
           passed->due_us < ours->due_us;
}

static bool keeps_beat(parting_side node, parting_side page)
{
    return are_timers(node, page) && (node.callback->is_beat || page.callback->is_beat);
}

static bool involves_messages(parting_side node, parting_side page)
{
    return node.callback && page.callback &&
           (is_kind(node.callback, KIND_MESSAGE_PORT) || is_kind(page.callback, KIND_MESSAGE) ||
            is_kind(node.callback, KIND_BROADCAST_CHANNEL));
}

static bool is_tick(parting_side node, parting_side page)
{
    (void)page;
    return is_kind(node.callback, KIND_TICK) && node.callback->has_own_code;
}

static bool is_immediate(parting_side node, parting_side page)
{
    (void)page;
    return is_kind(node.callback, KIND_IMMEDIATE) && node.callback->has_own_code;
}

static bool is_rendering(parting_side node, parting_side page)
{
    (void)node;
    return is_kind(page.callback, KIND_ANIMATION_FRAME) ||
           is_kind(page.callback, KIND_IDLE_CALLBACK);
}

/* ---- Orders that no loop promises ---- */

static bool have_different_deadlines(parting_side node, parting_side other)
{
    return are_timers(node, other) && node.callback->delay_ms != other.callback->delay_ms;
}

static bool races_immediate(parting_side node, parting_side old)
{
    return both_run_in_both(node, old) &&
           ((is_kind(node.callback, KIND_TIMER) && is_kind(old.callback, KIND_IMMEDIATE)) ||
            (is_kind(node.callback, KIND_IMMEDIATE) && is_kind(old.callback, KIND_TIMER)));
}

static bool races_the_outside(parting_side node, parting_side old)
{
    return node.callback && old.callback && !node.callback->is_job && !old.callback->is_job &&
           (node.callback->is_io || old.callback->is_io);
}

const char *loop_rule_of_order(parting_side node, parting_side other)
{
    static const rule rules[] = {
        {TRACE_LOOP_NODE10, drains_between_timers,
         "Node drains ticks and microtasks after every timer. Node 10 does so only after the whole "
         "list of due timers with one delay."},
        {TRACE_LOOP_NODE10, drains_between_immediates,
         "Node drains ticks and microtasks after every immediate. Node 10 does so only after the "
         "whole batch of immediates."},
        {TRACE_LOOP_NODE10, repeats_after_throw,
         "an interval whose callback throws goes on in Node, and stops in Node 10."},
        {TRACE_LOOP_NODE10, is_whole_file,
         "reading or writing a whole file is one request in Node. In Node 10 it is three or four, "
         "a turn each, so other callbacks get ahead."},
        {TRACE_LOOP_NODE10, is_last_turn,
         "timers end a turn in Node, and begin it in Node 10. The loop stops between turns, so "
         "what is unref'd gets a last chance to run in one and not in the other."},
        {TRACE_LOOP_NODE10, has_left_its_list,
         "in Node 10, unref() moves a timer out of the list of its delay, so it loses its place."},
        {TRACE_LOOP_NODE10, has_list_of_its_own,
         "Node cuts the fraction off a delay, so these timers share a list. Node 10 keeps a list "
         "for each exact delay, and runs one list at a time."},
        {TRACE_LOOP_NODE10, fell_due_during_phase,
         "Node reads the clock once for a timers phase, so a timer that falls due during it waits "
         "for the next turn. Node 10 reads it again as the phase goes on."},

        {TRACE_LOOP_BROWSER, is_clamped,
         "a page raises the delay of a timer that is nested more than five deep to 4 ms. Node has "
         "no such clamp."},
        {TRACE_LOOP_BROWSER, is_not_rounded_up,
         "Node raises a delay of 0 to 1 ms. A page keeps it, so that timer overtakes longer ones."},
        {TRACE_LOOP_BROWSER, finishes_list,
         "Node runs all the due timers of one delay before any of another. A page runs timers "
         "strictly by deadline."},
        {TRACE_LOOP_BROWSER, keeps_beat,
         "Node times an interval from its last callback, so lateness adds up. A page keeps to the "
         "beat."},
        {TRACE_LOOP_BROWSER, involves_messages,
         "Node delivers all of a port's waiting messages together in the poll phase. In a page "
         "each message is a task, in one line with timers of 0 ms and other ports' messages."},
        {TRACE_LOOP_BROWSER, is_tick,
         "only Node has ticks, which it drains before the microtasks."},
        {TRACE_LOOP_BROWSER, is_immediate,
         "only Node has immediates, which run in its check phase."},
        {TRACE_LOOP_BROWSER, is_rendering,
         "only a page has animation frames, which run in its rendering step, and idle callbacks."},

        {TRACE_LOOP_UNKNOWN, have_different_deadlines,
         "none; this is luck on either loop. Timers of different delays that fall due close "
         "together run in an order that depends on how long earlier code took."},
        {TRACE_LOOP_NODE10, races_immediate,
         "none; this is luck on either loop. A timer beats an immediate only if it is due by the "
         "timers phase that comes first."},
        {TRACE_LOOP_NODE10, races_the_outside,
         "none; this is luck on either loop. I/O is called back when it happens to be done. "
         "`rondo explore` tries the other orders."},
        {0},
    };
    return first_that_fits(rules, node, other);
}
