#include "loop_rules.h"

#include <string.h>

enum { CLAMPED_DELAY_MS = 4 };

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

static const char *rule_of_missing_api(parting_side node, parting_side page)
{
    if (LACKS(page, "process", "require", "setImmediate", "clearImmediate", "Buffer", "global",
              "module", "exports", "__dirname", "__filename"))
        return "a page has none of Node's globals, such as process, require and setImmediate.";
    if (LACKS(node, "window", "document", "MutationObserver", "self", "requestAnimationFrame",
              "cancelAnimationFrame", "requestIdleCallback", "cancelIdleCallback", "scheduler",
              "TaskController", "postMessage", "addEventListener", "dispatchEvent", "reportError"))
        return "Node has none of a page's globals, such as window and requestAnimationFrame.";
    if (fails_with(page, "SyntaxError") && is_kind(page.callback, KIND_SCRIPT) &&
        !fails_with(node, "SyntaxError"))
        return "a page runs the file as a classic script, which has no import, export, top-level "
               "await or top-level return.";
    if (fails_with(page, "is not a function") &&
        fails_on_one_of(page, ".", (const char *[]){"ref", "unref", "hasRef", "refresh", NULL}))
        return "a timer is an object in Node. In a page it is a number, with no unref() or "
               "refresh().";
    if (fails_with(node, "\"callback\" argument must be of type function") &&
        !fails_with(page, "TypeError"))
        return "a timer needs a function in Node. A page also takes a string, and runs it as code.";
    if (prints(node, "(node:PID) Timeout"))
        return "Node warns of a delay that is out of range, and makes it 1 ms. A page wraps it to "
               "32 bits, and makes a negative one 0.";
    return NULL;
}

static const char *rule_of_page_ending(parting_side node, parting_side page)
{
    const callback *last = ending_at(node);
    if (reports_rejection(last) || is_kind(page.callback, KIND_UNHANDLED_REJECTION))
        return "Node reports an unhandled rejection as soon as the microtasks have drained, as an "
               "uncaught exception. A page reports it from a later task, and goes on.";
    if (last && last->threw && node.line->kind == LINE_STATUS)
        return "an uncaught error ends Node. A page prints it and goes on.";
    if (node.line && node.line->kind == LINE_CUT && !page.line &&
        kind_has(node.run->keeper_kind, TRAIT_PORT))
        return "a port with a listener keeps Node alive until it is closed. A page's run ends when "
               "nothing can happen any more.";
    return NULL;
}

const char *loop_rule_of_lines(parting_side node, parting_side other)
{
    if (other.run->loop == TRACE_LOOP_BROWSER) {
        const char *rule = rule_of_missing_api(node, other);
        return rule ? rule : rule_of_page_ending(node, other);
    }
    if (other.run->loop == TRACE_LOOP_NODE10 &&
        (prints(other, "UnhandledPromiseRejectionWarning") ||
         (node.run->has_fatal_rejection && reports_rejection(ending_at(node)))))
        return "an unhandled rejection is an uncaught exception in Node, and only a warning in "
               "Node 10.";
    return NULL;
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

static bool is_unreferenced_and_lost(parting_side ours, parting_side other, source_kind kind)
{
    return is_kind(ours.callback, kind) && !ours.callback->keeps_alive &&
           !twin_in(other, ours.callback);
}

static bool fell_due_during_phase(parting_side node, parting_side old)
{
    const callback *timer = old.callback;
    /* Timers count whole milliseconds, so one may fall due up to 1 ms before its time. */
    return is_kind(timer, KIND_TIMER) && !is_kind(node.callback, KIND_TIMER) &&
           both_run_in_both(node, old) && timer->due_us > timer->phase_began_us + 1000;
}

static const char *rule_of_node10_order(parting_side node, parting_side old)
{
    const callback *ours = node.callback, *theirs = old.callback;
    bool share_list_in_node = are_timers(node, old) && ours->delay_ms == theirs->delay_ms;
    if (drains_within_batch(node, old, KIND_TIMER))
        return "Node drains ticks and microtasks after every timer. Node 10 does so only after the "
               "whole list of due timers with one delay.";
    if (drains_within_batch(node, old, KIND_IMMEDIATE))
        return "Node drains ticks and microtasks after every immediate. Node 10 does so only after "
               "the whole batch of immediates.";
    if (ours && ours->is_beat && ours->cause->threw && !twin_in(old, ours))
        return "an interval whose callback throws goes on in Node, and stops in Node 10.";
    if (ours && kind_has(ours->kind, TRAIT_WHOLE_FILE))
        return "reading or writing a whole file is one request in Node. In Node 10 it is three or "
               "four, a turn each, so other callbacks get ahead.";
    if (is_unreferenced_and_lost(node, old, KIND_TIMER) ||
        is_unreferenced_and_lost(old, node, KIND_IMMEDIATE))
        return "timers end a turn in Node, and begin it in Node 10. The loop stops between turns, "
               "so what is unref'd gets a last chance to run in one and not in the other.";
    if (share_list_in_node && (!ours->keeps_alive || !theirs->keeps_alive))
        return "in Node 10, unref() moves a timer out of the list of its delay, so it loses its "
               "place.";
    if (share_list_in_node && twin_in(old, ours)->item_id < theirs->item_id)
        return "Node cuts the fraction off a delay, so these timers share a list. Node 10 keeps a "
               "list for each exact delay, and runs one list at a time.";
    if (fell_due_during_phase(node, old))
        return "Node reads the clock once for a timers phase, so a timer that falls due during it "
               "waits for the next turn. Node 10 reads it again as the phase goes on.";
    return NULL;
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

static bool finishes_list(parting_side node, parting_side page)
{
    const callback *ours = node.callback, *passed = twin_in(node, page.callback);
    const callback *before = history_step(node.run->history, ours->step - 1)->task;
    return is_kind(before, KIND_TIMER) && before->delay_ms == ours->delay_ms &&
           before->phase == ours->phase && passed->delay_ms != ours->delay_ms &&
           passed->due_us < ours->due_us;
}

static const char *rule_of_page_timers(parting_side node, parting_side page)
{
    if (has_other_delay(twin_in(page, node.callback), node, CLAMPED_DELAY_MS))
        return "a page raises the delay of a timer that is nested more than five deep to 4 ms. "
               "Node has no such clamp.";
    if (has_other_delay(page.callback, node, 0))
        return "Node raises a delay of 0 to 1 ms. A page keeps it, so that timer overtakes longer "
               "ones.";
    if (finishes_list(node, page))
        return "Node runs all the due timers of one delay before any of another. A page runs "
               "timers strictly by deadline.";
    if (node.callback->is_beat || page.callback->is_beat)
        return "Node times an interval from its last callback, so lateness adds up. A page keeps "
               "to the beat.";
    return NULL;
}

static const char *rule_of_page_order(parting_side node, parting_side page)
{
    const callback *ours = node.callback, *theirs = page.callback;
    if (are_timers(node, page))
        return rule_of_page_timers(node, page);
    if (ours && theirs &&
        (ours->kind == KIND_MESSAGE_PORT || theirs->kind == KIND_MESSAGE ||
         ours->kind == KIND_BROADCAST_CHANNEL))
        return "Node delivers all of a port's waiting messages together in the poll phase. In a "
               "page each message is a task, in one line with timers of 0 ms and other ports' "
               "messages.";
    if (is_kind(ours, KIND_TICK) && ours->has_own_code)
        return "only Node has ticks, which it drains before the microtasks.";
    if (is_kind(ours, KIND_IMMEDIATE) && ours->has_own_code)
        return "only Node has immediates, which run in its check phase.";
    if (is_kind(theirs, KIND_ANIMATION_FRAME) || is_kind(theirs, KIND_IDLE_CALLBACK))
        return "only a page has animation frames, which run in its rendering step, and idle "
               "callbacks.";
    return NULL;
}

/* ---- Orders that no loop promises ---- */

static const char *rule_of_luck(parting_side node, parting_side other)
{
    const callback *ours = node.callback, *theirs = other.callback;
    if (are_timers(node, other) && ours->delay_ms != theirs->delay_ms)
        return "none; this is luck on either loop. Timers of different delays that fall due close "
               "together run in an order that depends on how long earlier code took.";
    if (other.run->loop != TRACE_LOOP_NODE10 || !ours || !theirs)
        return NULL;
    if (both_run_in_both(node, other) &&
        ((ours->kind == KIND_TIMER && theirs->kind == KIND_IMMEDIATE) ||
         (ours->kind == KIND_IMMEDIATE && theirs->kind == KIND_TIMER)))
        return "none; this is luck on either loop. A timer beats an immediate only if it is due by "
               "the timers phase that comes first.";
    if (!ours->is_job && !theirs->is_job && (ours->is_io || theirs->is_io))
        return "none; this is luck on either loop. I/O is called back when it happens to be done. "
               "`rondo explore` tries the other orders.";
    return NULL;
}

const char *loop_rule_of_order(parting_side node, parting_side other)
{
    const char *rule = NULL;
    if (other.run->loop == TRACE_LOOP_NODE10)
        rule = rule_of_node10_order(node, other);
    else if (other.run->loop == TRACE_LOOP_BROWSER)
        rule = rule_of_page_order(node, other);
    return rule ? rule : rule_of_luck(node, other);
}
