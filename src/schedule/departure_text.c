/* Departures in the user's terms. */
#include "schedule.h"

#include <glib.h>
#include <string.h>

char *label_to_text(const char *label, unsigned ordinal)
{
    static const struct {
        const char *kind, *before;
    } phrases[] = {
        {"child", "the exit of "},
        {"child's stdout", "output on "},
        {"child's stderr", "output on "},
        {"child's stdin", "room in "},
        {"tcp server", "a connection to "},
        {"pipe server", "a connection to "},
        {"client socket", "I/O on "},
        {"server socket", "I/O on "},
        {"tcp", "I/O on "},
        {"pipe", "I/O on "},
        {"UDP socket", "a datagram on "},
        {"file watcher", "a change for "},
        {"MessagePort", "a message on "},
        {"Worker", "the end of "},
        {"thread-safe function", "a call of "},
        {"addon thread", "the end of "},
    };
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    g_autofree char *kind = g_strchomp(g_strndup(label, strcspn(label, "(")));
    const char *before = "";
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        before = g_str_equal(kind, phrases[i].kind) ? phrases[i].before : before;
    if (ordinal > 0) {
        unsigned digit = ordinal % 100 / 10 == 1 ? 0 : ordinal % 10;
        return g_strdup_printf("%sthe %u%s %s", before, ordinal,
                               endings[digit < G_N_ELEMENTS(endings) ? digit : 0], label);
    }
    bool is_function = strchr(kind, '.') && !g_ascii_isdigit(kind[0]);
    return g_strconcat(before, is_function ? "" : "the ", label, NULL);
}

char *departure_to_text(const departure *taken)
{
    static const char *const verbs[] = {
        [LATE_START] = "starts",
        [LATE_STEP] = "pauses between its system calls",
        [LATE_FINISH] = "finishes",
        [LATE_EVENT] = "is noticed",
    };
    if (taken->kind == EARLY_TURN)
        return g_strdup("the first turn begins before the 1 ms timer is due");
    if (taken->kind == LATE_FRAME)
        return g_strdup_printf("%s comes %u ms late", taken->label, taken->ms);
    g_autofree char *subject = label_to_text(taken->label, taken->ordinal);
    if (taken->kind == PAUSE)
        return g_strdup_printf("a pause of %u ms follows the setting of %s", taken->ms, subject);
    if (taken->kind == LATE_CALLBACK)
        return g_strdup_printf("the callback for %s begins %u ms late", subject, taken->ms);
    if (taken->kind == SLOW_CALLBACK)
        return g_strdup_printf("%s%s takes %u ms",
                               g_str_equal(taken->label, "script") ? "" : "the callback for ",
                               subject, taken->ms);
    bool pauses = taken->kind == LATE_STEP;
    if (!taken->until)
        return g_strdup_printf(pauses ? "%s %s for %u ms" : "%s %s %u ms late", subject,
                               verbs[taken->kind], taken->ms);
    g_autofree char *other = label_to_text(taken->until_label, taken->until_ordinal);
    return g_strdup_printf("%s %s %s %s", subject, verbs[taken->kind],
                           pauses ? "until after" : "after", other);
}
