#include "blocked_stacks.h"

enum { MAX_STACKS = 1000 };

static void add(GArray *stacks, blocked_stack added)
{
    for (guint i = 0; i < stacks->len; i++) {
        blocked_stack *known = &g_array_index(stacks, blocked_stack, i);
        if (known->stack == added.stack && known->use == added.use) {
            known->ns += added.ns;
            return;
        }
    }
    g_array_append_val(stacks, added);
}

static int heavier_first(gconstpointer first, gconstpointer second)
{
    const blocked_stack *a = first, *b = second;
    return (a->ns < b->ns) - (a->ns > b->ns);
}

/* Half go at once, which leaves a newcomer room to gain weight. Their time is kept. */
static void fold_lightest(GArray *stacks)
{
    blocked_stack rest = {.use = BLOCKED_ELSEWHERE};
    for (guint i = MAX_STACKS / 2; i < stacks->len; i++)
        rest.ns += g_array_index(stacks, blocked_stack, i).ns;
    add(g_array_set_size(stacks, MAX_STACKS / 2), rest);
    g_array_sort(stacks, heavier_first);
}

void blocked_stacks_add(GArray *stacks, const GArray *samples)
{
    for (guint i = 0; i < samples->len; i++) {
        const sample *taken = &g_array_index(samples, sample, i);
        bool is_loading = taken->activity == AT_LOADER || taken->activity == AT_OWN_LOADING;
        if (taken->ns > 0)
            add(stacks, (blocked_stack){taken->stack,
                                        is_loading ? BLOCKED_LOADING : BLOCKED_AT_WORK, taken->ns});
    }
    g_array_sort(stacks, heavier_first);
    if (stacks->len > MAX_STACKS)
        fold_lightest(stacks);
}
