#include "explain.h"

#include "choices.h"
#include "schedule/wording.h"
#include "shrink.h"

/* Which of the sources with its subject this one is, in order of making; 0 if there is no other. */
static unsigned ordinal_of(const run_result *result, const log_entry *wanted)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    unsigned ordinal = 0;
    for (const log_entry *entry = result->log; wanted && entry < result->log + result->log_count;
         entry++)
        if (entry->type != LOG_CHOICE && subjects_are_equal(&entry->subject, &wanted->subject) &&
            g_hash_table_add(seen, GSIZE_TO_POINTER(entry->age_rank)))
            ordinal += entry->age_rank <= wanted->age_rank;
    return g_hash_table_size(seen) > 1 ? ordinal : 0;
}

/* The failing run may have ended before the others with that subject showed, and the baseline has
 * them. */
static unsigned ordinal_of_key(const run_result *finding, const run_result *baseline, uint64_t key)
{
    unsigned ordinal = ordinal_of(baseline, entry_with_key(baseline, key));
    return ordinal ? ordinal : ordinal_of(finding, entry_with_key(finding, key));
}

static const log_entry *next_callback(const run_result *result, size_t *place)
{
    while (*place < result->log_count)
        if (resumes_program(&result->log[(*place)++]))
            return &result->log[*place - 1];
    return NULL;
}

/* Time alone breaks nothing, so this looks for the first callbacks that the departure swapped. */
static char *explain_by_effect(inquiry *asking, const run_result *finding, size_t index,
                               const char *text, swap *swapped)
{
    departure_kind kind = finding->plan.departures[index].kind;
    /* These do their harm by themselves. */
    if (is_cut(kind) || kind == EARLY_START)
        return g_strdup(text);
    schedule plan = schedule_without_arrivals(finding->plan);
    plan_remove(&plan, index);
    const run_result *without =
        plan.departure_count ? inquiry_ask(asking, &plan) : asking->baseline;
    for (size_t i = 0, j = 0; without;) {
        const log_entry *now = next_callback(finding, &i), *usual = next_callback(without, &j);
        if (!now || !usual)
            break;
        if (now->key == usual->key)
            continue;
        *swapped = (swap){now->key, *usual};
        g_autofree char *early = subject_to_text(
                            &now->subject, ordinal_of(without, entry_with_key(without, now->key))),
                        *late = subject_to_text(&usual->subject, ordinal_of(without, usual));
        return g_strdup_printf("%s, so that %s comes before %s; it usually comes after", text,
                               early, late);
    }
    return g_strdup(text);
}

explanation explain(inquiry *asking, run_result *finding)
{
    const run_result *baseline = asking->baseline;
    GStrv reasons = g_new0(char *, finding->plan.departure_count + 1);
    swap *swaps = g_new0(swap, finding->plan.departure_count);
    for (size_t i = 0; i < finding->plan.departure_count; i++) {
        departure *taken = &finding->plan.departures[i];
        taken->ordinal = ordinal_of_key(finding, baseline, taken->key);
        size_t place = place_of_departure(finding, i);
        /* What was held until it was closed shows only where its hold began. */
        if (!taken->ordinal && is_hold(taken->kind) && place < finding->log_count)
            taken->ordinal = ordinal_of(finding, &finding->log[place]);
        taken->until_ordinal = ordinal_of_key(finding, baseline, taken->until);
        g_autofree char *text = departure_to_text(taken);
        reasons[i] = taken->until ? g_strdup_printf("%s; it usually %s", text,
                                                    departure_kinds[taken->kind].usually)
                                  : explain_by_effect(asking, finding, i, text, &swaps[i]);
    }
    return (explanation){reasons, swaps};
}

void explanation_clear(explanation *self)
{
    g_strfreev(self->reasons);
    g_free(self->swaps);
    *self = (explanation){0};
}
