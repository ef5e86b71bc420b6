#include "slow_words.h"

#include "words.h"

static void add_subject(GString *out, const finding *found)
{
    const char *name = found->stack->own->function;
    g_string_append_printf(out, "%s%s", name[0] ? name : "The program", name[0] ? "()" : "");
}

void word_waiting(GString *out, const finding *found)
{
    const mention *on = &g_array_index(found->related, mention, 0);
    g_autofree char *detail = words_detail(on);
    add_subject(out, found);
    g_string_append_printf(out, " waited here %zu times in a row, on %s", found->row.length,
                           on->name);
    if (detail)
        g_string_append_printf(out, " (%s%s)", detail,
                               on->kind == KIND_TCP || on->is_timed ? "" : " and others");
    g_string_append_printf(out, ". That took %s, %s each, with the loop mostly idle",
                           words_duration(found->worst_ns).text,
                           words_duration(found->worst_ns / found->row.length).text);
    if (found->row.runs > 1)
        g_string_append_printf(out, ". It was the slowest of %zu such runs, which took %s in all",
                               found->row.runs, words_duration(found->total_ns).text);
}

const char *advice_on_waiting(void)
{
    return "Unless their order matters, start them together: `await Promise.all(items.map(async "
           "(item) => { ... }))`, in batches if there are many. Or ask for all in one query.";
}

void word_leak(GString *out, const finding *found)
{
    add_subject(out, found);
    g_string_append_printf(out,
                           found->leak.is_listeners ? " keeps adding listeners for '%s': they"
                                                    : " keeps adding to `%s`: its entries",
                           found->subject);
    g_string_append_printf(
        out,
        " grew from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
        " or more in %s, and did not level off. Memory went from %s to %s",
        found->growth.from, found->growth.to, words_duration(found->worst_ns).text,
        words_bytes(found->growth.memory_from).text, words_bytes(found->growth.memory_to).text);
}

const char *advice_on_leak(const finding *found)
{
    if (found->leak.is_listeners)
        return "Remove the listener when its work is done, with off() or removeEventListener(), "
               "or add it only once.";
    return "Remove each entry when it is no longer needed, or set a limit and remove the oldest "
           "when it is reached.";
}
