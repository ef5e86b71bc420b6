#include "parting.h"

#include <string.h>

/* ---- Back from two callbacks to the choice that put them in that order ---- */

/* NULL stands for never. */
static bool is_before(const callback *early, const callback *late)
{
    return early && (!late || early->step < late->step);
}

/* Whether the other run takes its own callback before its twin of `ours`. */
static bool is_overtaken(const callback *ours, parting_side other)
{
    const callback *twin = history_twin(other.run->history, ours);
    return ours && (!twin || is_before(other.callback, twin));
}

/* Our callback had no chance in the other run: there its cause came too late, or it was cleared. */
static bool step_back(parting_side *ours, parting_side *other)
{
    const callback *canceller = history_canceller(other->run->history, ours->callback);
    if (canceller && canceller != other->callback && is_overtaken(canceller, *ours))
        other->callback = canceller;
    else if (ours->callback && is_overtaken(ours->callback->cause, *other))
        ours->callback = ours->callback->cause;
    else
        return false;
    return true;
}

/* The two wait in one queue, which they entered in another order. */
static bool step_back_together(parting_side *node, parting_side *other)
{
    const callback *ours = node->callback, *theirs = other->callback;
    if (!ours || !theirs || !g_str_equal(ours->kind_name, theirs->kind_name) ||
        MAX(ours->delay_ms, 1) != MAX(theirs->delay_ms, 1))
        return false;
    parting_side our_cause = {.run = node->run, .callback = ours->cause};
    parting_side their_cause = {.run = other->run, .callback = theirs->cause};
    if (!is_overtaken(ours->cause, their_cause) || !is_overtaken(theirs->cause, our_cause))
        return false;
    *node = our_cause;
    *other = their_cause;
    return true;
}

/* Moves both sides back to the choice, and gives its rule or NULL. */
static const char *rule_behind(parting_side *node, parting_side *other)
{
    if ((node->callback && !is_overtaken(node->callback, *other)) ||
        (other->callback && !is_overtaken(other->callback, *node)))
        return NULL;
    /* A step to a canceller may go forward, so the walk needs a bound. */
    const callback *our_last = history_last(node->run->history);
    const callback *their_last = history_last(other->run->history);
    uint64_t steps_left = our_last && their_last ? our_last->step + their_last->step : 0;
    while (steps_left-- > 0 &&
           (step_back(node, other) || step_back(other, node) || step_back_together(node, other)))
        continue;
    return loop_rule_of_order(*node, *other);
}

/* ---- Forward to the first callbacks that differ ---- */

static void advance(parting_side *side)
{
    do
        side->callback =
            history_step(side->run->history, side->callback ? side->callback->step + 1 : 1);
    while (side->callback && !side->callback->has_own_code);
}

static bool are_twins(const callback *a, const callback *b)
{
    return a && b && a->key == b->key;
}

const callback *parting_first_choice(parting_side *node, parting_side *other)
{
    const callback *shared = NULL;
    do {
        shared = node->callback;
        advance(node);
        advance(other);
    } while (are_twins(node->callback, other->callback));
    return shared;
}

static void look_for_cause(parting *found)
{
    parting_side node = {.run = found->node.run, .callback = found->node.callback};
    parting_side other = {.run = found->other.run, .callback = found->other.callback};
    if ((found->rule = rule_behind(&node, &other))) {
        if (node.callback != found->node.callback || other.callback != found->other.callback)
            found->cause = CAUSE_EARLIER;
    } else {
        /* The lines differ by what the program has computed, which an unseen order may change. */
        node.callback = other.callback = NULL;
        parting_first_choice(&node, &other);
        bool comes_later = is_before(found->node.callback, node.callback) &&
                           is_before(found->other.callback, other.callback);
        if (!comes_later && (found->rule = rule_behind(&node, &other)))
            found->cause = CAUSE_LIKELY;
    }
    found->earlier_node = node;
    found->earlier_other = other;
}

/* ---- Lines ---- */

static bool are_equal(const transcript_line *a, const transcript_line *b)
{
    return a && b && a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

static bool is_cut(const transcript_line *line)
{
    return line && line->kind == LINE_CUT;
}

static bool ends_in_cut(const transcript *run)
{
    return is_cut(transcript_line_at(run, (size_t)run->lines->len - 1));
}

static parting_side side_at_line(const transcript *run, size_t index)
{
    const transcript_line *line = transcript_line_at(run, index);
    return (parting_side){run, line, line ? line->by : NULL};
}

parting parting_of(const transcript *node, const transcript *other)
{
    size_t index = 0;
    while (are_equal(transcript_line_at(node, index), transcript_line_at(other, index)) &&
           !is_cut(transcript_line_at(node, index)))
        index++;
    parting found = {.line_index = index,
                     .node = side_at_line(node, index),
                     .other = side_at_line(other, index)};
    if (!found.node.line && !found.other.line)
        return found;
    if (ends_in_cut(node) && ends_in_cut(other) &&
        (is_cut(found.node.line) || is_cut(found.other.line))) {
        found.verdict = RUNS_UNFINISHED;
        return found;
    }
    found.verdict = RUNS_DIFFERENT;
    found.is_same_callback = are_twins(found.node.callback, found.other.callback);
    if (!(found.rule = loop_rule_of_lines(found.node, found.other)))
        look_for_cause(&found);
    return found;
}
