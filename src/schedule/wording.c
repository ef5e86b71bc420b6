#include "wording.h"

#include "report/source_words.h"

const departure_row departure_kinds[DEPARTURE_KIND_COUNT] = {
    [LATE_ACTOR] = {"late-actor", 1, "comes", "comes first"},
    [LATE_START] = {"late-start", 1, "starts", "starts first"},
    [LATE_STEP] = {"late-step", 2, "pauses between its system calls", "goes straight through"},
    [LATE_FINISH] = {"late-finish", 0, "finishes", "finishes first"},
    [LATE_EVENT] = {"late-event", 0, "is noticed", "comes first"},
    [LATE_CALLBACK] = {"late-callback", 2, NULL, NULL},
    [SLOW_CALLBACK] = {"slow-callback", 1, NULL, NULL},
    [PAUSE] = {"pause", 2, NULL, NULL},
    [LATE_WAKE] = {"late-wake", 1, NULL, NULL},
    [EARLY_TURN] = {"early-turn", 0, NULL, NULL},
    [LATE_FRAME] = {"late-frame", 1, NULL, NULL},
    [EARLY_ACTOR] = {"early-actor", 0, NULL, NULL},
    [SPLIT_READ] = {"split-read", 1, NULL, NULL},
    [SHORT_WRITE] = {"short-write", 1, NULL, NULL},
    [EARLY_CLICK] = {"early-click", 0, NULL, NULL},
    [LATE_ARRIVAL] = {"late-arrival", 0, "comes", NULL},
    [EARLY_START] = {"early-start", 1, NULL, NULL},
};

char *subject_to_label(const event_subject *about)
{
    GString *label = g_string_new(NULL);
    if (about->is_timed)
        g_string_append_printf(label, "%u ms ", about->delay_ms);
    if (about->frame)
        g_string_append_printf(label, "frame %u", about->frame);
    else
        g_string_append(label, kind_label(about->name, about->role));
    if (about->line)
        g_string_append_printf(label, " (%s:%d)", about->file, about->line);
    return g_string_free(label, FALSE);
}

static char *exchange_to_text(const event_subject *about, unsigned ordinal)
{
    bool is_reply = about->part == EXCHANGE_REPLY;
    GString *text = g_string_new(about->whose_line == LINE_OF_OPENER ? "a " : "the ");
    g_string_append(text, is_reply ? "reply" : "request");
    if (about->peer[0])
        g_string_append_printf(text, " %s %s", is_reply ? "from" : "to", about->peer);
    if (about->whose_line == LINE_OF_OPENER)
        g_string_append(text, " on the connection opened");
    else if (about->whose_line == LINE_OF_WAITER)
        g_string_append(text, " awaited");
    else if (is_reply)
        g_string_append(text, " to the request");
    if (about->line)
        g_string_append_printf(text, " at %s:%d", about->file, about->line);
    else
        g_string_append(text, " earlier");
    if (ordinal)
        g_string_append_printf(text, " (connection %u)", ordinal);
    return g_string_free(text, FALSE);
}

char *subject_to_text(const event_subject *about, unsigned ordinal)
{
    if (about->part != EXCHANGE_NONE)
        return exchange_to_text(about, ordinal);
    g_autofree char *label = subject_to_label(about);
    if (!about->actor_ordinal)
        return source_in_sentence(about->name, about->role, label, ordinal);
    g_autofree char *actor = source_in_sentence(
        "", ROLE_NONE, about->is_in_worker ? "worker" : "child", about->actor_ordinal);
    if (about->kind == KIND_SCRIPT)
        return about->line
                   ? g_strdup_printf("the start of %s (%s:%d)", actor, about->file, about->line)
                   : g_strconcat("the start of ", actor, NULL);
    g_autofree char *text = source_in_sentence(about->name, about->role, label, ordinal);
    return g_strconcat(text, " in ", actor, NULL);
}

static char *cut_to_text(const departure *taken)
{
    static const char *const places[CUT_PLACE_COUNT] = {
        [CUT_IN_CHARACTER] = ", inside a UTF-8 character",
        [CUT_IN_BODY] = ", inside the HTTP body",
        [CUT_BETWEEN_WRITES] = ", between two writes",
        [CUT_BETWEEN_RECORDS] = ", between two TLS records",
        [CUT_AFTER_HEAD] = ", between the HTTP head and the body",
        [CUT_IN_HEAD] = ", inside the HTTP head",
        [CUT_AFTER_LINE] = ", between two lines",
        [CUT_BEFORE_LAST_BYTE] = ", before the last one",
    };
    g_autofree char *label = subject_to_label(taken->subject);
    if (taken->kind == SHORT_WRITE)
        return g_strdup_printf("the %s has room for only %u bytes of a write, and the rest waits",
                               label, taken->bytes);
    return g_strdup_printf("a read on the %s comes in two parts, cut after byte %u%s", label,
                           taken->bytes, places[taken->cut] ? places[taken->cut] : "");
}

char *departure_to_text(const departure *taken)
{
    if (is_cut(taken->kind))
        return cut_to_text(taken);
    const char *verb = departure_kinds[taken->kind].verb;
    if (taken->kind == EARLY_TURN)
        return g_strdup("the first turn begins before the 1 ms timer is due");
    if (taken->kind == LATE_FRAME)
        return g_strdup_printf("frame %u comes %u ms late", taken->subject->frame, taken->ms);
    g_autofree char *subject = subject_to_text(taken->subject, taken->ordinal);
    if (taken->kind == EARLY_ACTOR || taken->kind == EARLY_CLICK)
        return g_strdup_printf("%s comes %u ms early", subject, taken->ms);
    if (taken->kind == EARLY_START)
        return g_strdup_printf("%s starts at once, ahead of a synchronous call that follows it",
                               subject);
    if (taken->kind == PAUSE)
        return g_strdup_printf("a pause of %u ms follows the setting of %s", taken->ms, subject);
    if (taken->kind == LATE_WAKE)
        return g_strdup_printf("the loop wakes %u ms late for %s", taken->ms, subject);
    if (taken->kind == LATE_CALLBACK)
        return g_strdup_printf("the callback for %s begins %u ms late", subject, taken->ms);
    if (taken->kind == SLOW_CALLBACK)
        return g_strdup_printf("%s%s takes %u ms",
                               taken->subject->kind == KIND_SCRIPT ? "" : "the callback for ",
                               subject, taken->ms);
    bool pauses = taken->kind == LATE_STEP;
    if (!taken->until)
        return g_strdup_printf(pauses ? "%s %s for %u ms" : "%s %s %u ms late", subject, verb,
                               taken->ms);
    g_autofree char *other = subject_to_text(taken->until_subject, taken->until_ordinal);
    return g_strdup_printf("%s %s %s %s", subject, verb, pauses ? "until after" : "after", other);
}
