#include "diagnosis.h"

enum { MAX_MENTIONS = 256, FEW_HANDLES = 3 };

static void free_finding(gpointer self)
{
    g_array_unref(((finding *)self)->related);
    g_clear_pointer(&((finding *)self)->holders, g_array_unref);
    g_free(self);
}

GPtrArray *findings_new(void)
{
    return g_ptr_array_new_with_free_func(free_finding);
}

finding *findings_add(GPtrArray *findings, const finding *model)
{
    finding *copy = g_memdup2(model, sizeof *model);
    copy->related =
        model->related ? g_array_copy(model->related) : g_array_new(FALSE, FALSE, sizeof(mention));
    copy->holders = model->holders ? g_array_copy(model->holders) : NULL;
    g_ptr_array_add(findings, copy);
    return copy;
}

finding *findings_get(GPtrArray *findings, const finding *model)
{
    for (guint i = 0; i < findings->len; i++) {
        finding *known = findings->pdata[i];
        if (known->kind == model->kind && known->excuse == model->excuse &&
            call_stack_same_line(known->stack, model->stack) &&
            (model->kind == FINDING_BACKLOG || g_strcmp0(known->subject, model->subject) == 0))
            return known;
    }
    return findings_add(findings, model);
}

void mentions_add(GArray *mentions, mention added)
{
    for (guint i = 0; i < mentions->len; i++) {
        mention *known = &g_array_index(mentions, mention, i);
        /* A family has a name for each of its members. */
        if (call_stack_same_line(known->origin, added.origin) && known->kind == added.kind &&
            (known->name == added.name || g_str_equal(known->name, added.name))) {
            known->count += added.count;
            known->ns = MAX(known->ns, added.ns);
            return;
        }
    }
    added.detail = g_intern_string(added.detail);
    if (mentions->len < MAX_MENTIONS)
        g_array_append_val(mentions, added);
}

static int larger_first(uint64_t a, uint64_t b)
{
    return (a < b) - (a > b);
}

static int compare_mentions(gconstpointer a, gconstpointer b)
{
    return larger_first(((const mention *)a)->ns, ((const mention *)b)->ns);
}

void mentions_sort(GArray *mentions)
{
    g_array_sort(mentions, compare_mentions);
}

/* A block and a chain cost the same thing, so they are ranked together. */
static int rank_of(const finding *self)
{
    return self->kind == FINDING_STARVED ? FINDING_BLOCKED : (int)self->kind;
}

/* What keeps a finished test run from ending comes before all but a loop that does not turn. */
static int urgency_of(const finding *self)
{
    return self->is_ongoing && rank_of(self) == FINDING_BLOCKED ? 2 : self->is_left_over;
}

static int compare_findings(gconstpointer first, gconstpointer second)
{
    const finding *a = *(finding *const *)first, *b = *(finding *const *)second;
    if (urgency_of(a) != urgency_of(b))
        return urgency_of(b) - urgency_of(a);
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    if (a->is_ongoing != b->is_ongoing)
        return b->is_ongoing - a->is_ongoing;
    if (a->kind == FINDING_LEAK)
        return larger_first(a->leak.bytes, b->leak.bytes);
    if (a->kind == FINDING_BACKLOG)
        return larger_first(a->growth.to, b->growth.to);
    /* A few handles from one line are ordinary, and then the oldest is likely the cause. */
    if (a->kind == FINDING_UNSETTLED ||
        (a->kind == FINDING_ALIVE && MAX(a->count, b->count) > FEW_HANDLES))
        return larger_first(a->count, b->count);
    return larger_first(MAX(a->total_ns, a->worst_ns), MAX(b->total_ns, b->worst_ns));
}

void diagnosis_take_findings(diagnosis *self, GPtrArray *all)
{
    self->findings = findings_new();
    self->notes = findings_new();
    g_ptr_array_sort(all, compare_findings);
    for (guint i = 0; i < all->len; i++) {
        finding *next = all->pdata[i];
        mentions_sort(next->related);
        g_ptr_array_add(next->excuse ? self->notes : self->findings, next);
    }
    g_free(g_ptr_array_free(all, FALSE));
}

void diagnosis_clear(diagnosis *self)
{
    g_ptr_array_unref(self->findings);
    g_ptr_array_unref(self->notes);
    g_array_unref(self->slowest);
    g_array_unref(self->gaps);
    g_array_unref(self->blocked);
    g_array_unref(self->waits);
    g_array_unref(self->awaited);
}
