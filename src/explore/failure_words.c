#include "failure_words.h"

#include <string.h>

char *text_of(GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_utf8_make_valid(size ? data : "", (gssize)size);
}

static char *without(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    char *rest = g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
    return g_strchomp(rest ? rest : g_strdup(text));
}

#define COLOURS "\\e\\[[0-9;]*m"
/* Frames of the runtime, and the fields in which an assertion repeats its message. */
#define NOISE                                                                                      \
    "\\n +at (?:.* \\()?node:[^\\s)]+\\)?| \\{\\n  generatedMessage: .*(?:\\n  .*)*+\\n\\}$"

char *plain_text_of(GBytes *bytes)
{
    g_autofree char *text = text_of(bytes);
    return without(COLOURS, text);
}

char *errors_of(const run_result *result)
{
    g_autofree char *plain = plain_text_of(result->errors);
    return without(NOISE, plain);
}

const char *verb_of(const search *done, const finding *found)
{
    if (found->failed_test)
        return "fails";
    if (found->run->hang)
        return "hangs";
    if (done->compares_outputs && found->run->status == done->baseline->status)
        return "prints something else";
    return found->run->status ? "fails" : "passes";
}

char *test_title(const logged_test *test)
{
    g_autofree char *title = g_strconcat(test->file, *test->name ? " > " : "", test->name, NULL);
    return g_utf8_make_valid(title, -1);
}

char *test_message(const logged_test *test, const finding *found)
{
    const account *told = found ? found->account : NULL;
    story_text whole = told ? told->told->messages[test - found->run->tests] : 0;
    g_autofree char *valid =
        g_utf8_make_valid(whole ? account_text(told, whole) : test->message, -1);
    g_autofree char *plain = without(COLOURS, valid);
    bool is_cut = !whole && strlen(test->message) == sizeof test->message - 1;
    return g_strconcat(plain, is_cut ? "…" : "", NULL);
}

char *finding_explanation(const search *done, const finding *found)
{
    g_autofree char *reasons = g_strjoinv(", and ", found->reasons);
    return g_strdup_printf("%s when %s", verb_of(done, found),
                           *reasons ? reasons : "something outside answers at another time");
}
