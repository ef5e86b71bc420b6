#include "stuck_words.h"

#include "words.h"

static void add_waiter(GString *out, const finding *found)
{
    const char *name = found->stack ? found->stack->own->function : "";
    if (found->count > 1)
        g_string_append_printf(out, "%zu calls of ", found->count);
    if (name[0])
        g_string_append_printf(out, "%s()", name);
    else if (found->count > 1)
        g_string_append(out, "this function");
    else
        g_string_append(out, out->len > 0 ? "the code" : "The code");
}

static void add_holders(GString *out, const finding *found)
{
    size_t count = 0;
    for (guint i = 0; i < found->holders->len; i++)
        count += g_array_index(found->holders, mention, i).count;
    bool is_one = count == 1;
    if (found->wait.reason == WAIT_LOST_SLOT) {
        g_string_append(out, ". No task is running: the last one failed, and the next never began");
        return;
    }
    if (is_one)
        g_string_append(out, ". An earlier call got through, and ");
    else
        g_string_append_printf(out, ". %zu earlier calls got through, and ", count);
    if (found->wait.reason == WAIT_NOT_RELEASED)
        g_string_append(out,
                        is_one ? "never released what it took" : "never released what they took");
    else if (found->wait.reason == WAIT_DEADLOCK)
        g_string_append(out, is_one ? "is stuck at a lock or pool while it holds this one"
                                    : "are stuck at a lock or pool while they hold this one");
    else
        g_string_append(out, is_one ? "can never finish" : "can never finish their work");
}

void word_unsettled(GString *out, const finding *found)
{
    if (!found->is_ongoing)
        g_string_append(out, "The loop ran dry while ");
    add_waiter(out, found);
    if (found->is_ongoing)
        g_string_append_printf(out, found->count > 1 ? " have waited up to %s" : " has waited %s",
                               words_duration(found->worst_ns).text);
    else
        g_string_append(out, " still waited");
    if (found->holders) {
        g_string_append_printf(out, " for %s()", found->wait.call);
        add_holders(out, found);
        return;
    }
    g_string_append_printf(out, " at this %s, ", found->source == KIND_THEN ? ".then" : "await");
    if (found->is_ongoing)
        g_string_append(out, "for a promise that nothing can settle any more");
    else if (found->source == KIND_THEN)
        g_string_append(out, "so its callback never ran");
    else
        g_string_append(out, "so what follows it never ran");
}

const char *advice_on_unsettled(const finding *found)
{
    switch (found->wait.reason) {
    case WAIT_NOT_RELEASED:
        return "Where it is taken (\"held by\"), put what follows in `try`, and release it in "
               "`finally`, so that a throw or an early return releases it too.";
    case WAIT_DEADLOCK:
        return "Do not ask again while holding it: pass on what is held, or release it first. Take "
               "several locks in the same order everywhere.";
    case WAIT_HOLDER_STUCK:
        return "Find why the work at \"held by\" never settles, or give it a time limit.";
    case WAIT_LOST_SLOT:
        return "Have the limiter free a task's place in `finally`, so that a failure frees it too.";
    default:
        return "Nothing is left that could settle the promise. Look for a path that calls neither "
               "resolve nor reject, or an event that had already passed.";
    }
}
