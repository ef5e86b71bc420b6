#include "unread_words.h"

#define BLOCKS_CHILD ". Its buffer is full, and a child blocks when it writes to a full pipe"
#define DRAIN_CHILD(name)                                                                          \
    "Read it, or discard it with `child." name ".resume()`, or spawn with `{ stdio: 'ignore' }`."
#define DRAIN_STREAM "Read it, pipe it on, or discard its data with `stream.resume()`."

static const struct {
    const char *what, *outcome, *advice;
} forms[] = {
    [UNREAD_RESPONSE] = {"the response from", ", so it keeps its socket",
                         "Read it to its end, or discard it with `response.resume()`."},
    [UNREAD_FETCHED] = {"the body fetched from", ", so it keeps its connection",
                        "Read it to its end, or discard it with `await response.body?.cancel()`."},
    [UNREAD_STDOUT] = {"the stdout of", BLOCKS_CHILD, DRAIN_CHILD("stdout")},
    [UNREAD_STDERR] = {"the stderr of", BLOCKS_CHILD, DRAIN_CHILD("stderr")},
    [UNREAD_AWAITED] = {"this", ", so the end that this line waits for never comes", DRAIN_STREAM},
    [UNREAD_PIPED] = {"this", ", so it is full, and what is piped into it has stopped",
                      DRAIN_STREAM},
};

void word_unread(GString *out, const finding *found)
{
    g_string_append_printf(out, "Nobody reads %s %s", forms[found->unread].what, found->subject);
    if (found->count > 1)
        g_string_append_printf(out, " (%zu times)", found->count);
    g_string_append(out, forms[found->unread].outcome);
    size_t queued = 0;
    for (guint i = 0; i < found->related->len; i++) {
        const mention *waiter = &g_array_index(found->related, mention, i);
        queued += waiter->kind == KIND_OTHER ? waiter->count : 0;
    }
    if (queued > 0)
        g_string_append_printf(out, ", and %zu request%s for one", queued,
                               queued == 1 ? " waits" : "s wait");
}

const char *advice_on_unread(const finding *found)
{
    return forms[found->unread].advice;
}
