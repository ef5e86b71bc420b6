/* The doctor's report as text. */
#include "excerpt.h"
#include "report/terminal.h"
#include "told.h"
#include "tree_words.h"
#include "words.h"

#include <signal.h>
#include <string.h>

enum { LINES_AROUND = 1, MAX_FRAMES = 6, MAX_RELATED = 5 };

typedef struct {
    GString *out;
    const doctor_style *style;
} page;

#define PAINT(page, ...) terminal_paint((page)->out, (page)->style->has_colour, __VA_ARGS__)

static void end_line(page *self)
{
    g_string_append_c(self->out, '\n');
}

#define SAY(page, ...) (PAINT(page, __VA_ARGS__), end_line(page))

/* Begins a line of a table with two columns. */
static void put_label(page *self, const char *label)
{
    PAINT(self, STYLE_DIM, "  %-12s", label);
}

static void put_excerpt(page *self, const call_frame *place)
{
    g_auto(excerpt) code = excerpt_read(place->file, place->text, place->line, LINES_AROUND);
    for (guint i = 0; i < code.lines->len; i++) {
        int number = code.first_line + (int)i;
        const char *text = code.lines->pdata[i];
        bool is_place = number == place->line;
        SAY(self, is_place ? STYLE_BOLD : STYLE_DIM, "  %c %4d |%s%s", is_place ? '>' : ' ', number,
            text[0] ? " " : "", text);
    }
}

/* Recursion shows once, and the user's frame even from deep in a package. */
static void put_stack(page *self, const call_stack *stack)
{
    int shown = 0;
    for (size_t i = 0; i < stack->count && stack->count > 1; i++) {
        const call_frame *frame = &stack->frames[i];
        bool is_repeat = i > 0 && frame->file == frame[-1].file && frame->line == frame[-1].line;
        int most = frame < stack->own ? MAX_FRAMES / 2 : MAX_FRAMES;
        if (is_repeat || shown >= most)
            continue;
        g_autofree char *place = words_place(frame, self->style);
        put_label(self, shown++ ? "" : "stack");
        SAY(self, STYLE_PLAIN, "%s%s%s", place, frame->function[0] ? " in " : "", frame->function);
    }
}

static void put_mentions(page *self, const char *label, const GArray *mentions)
{
    for (guint i = 0; i < MIN(mentions->len, MAX_RELATED); i++) {
        const mention *source = &g_array_index(mentions, mention, i);
        g_autofree char *text = words_mention(source, self->style);
        put_label(self, i ? "" : label);
        if (source->ns)
            PAINT(self, STYLE_PLAIN, "%s: ", words_duration(source->ns).text);
        SAY(self, STYLE_PLAIN, "%s", text);
    }
    if (mentions->len > MAX_RELATED) {
        put_label(self, "");
        SAY(self, STYLE_DIM, "and %u more", mentions->len - MAX_RELATED);
    }
}

static void put_heading(page *self, const finding *found)
{
    g_autofree char *message = words_message(found);
    g_autofree char *place = found->stack ? words_place(found->stack->own, self->style) : NULL;
    PAINT(self, found->excuse ? STYLE_DIM : STYLE_RED, "%s",
          found->excuse ? "note" : words_kind(found));
    if (place)
        PAINT(self, STYLE_CYAN, " %s", place);
    SAY(self, found->excuse ? STYLE_PLAIN : STYLE_BOLD, ": %s.", message);
}

static void put_finding(page *self, const finding *found)
{
    if (found->told.text) {
        g_string_append(self->out, found->told.text);
        return;
    }
    put_heading(self, found);
    if (found->stack) {
        put_excerpt(self, found->stack->own);
        put_stack(self, found->stack);
    }
    if (found->callback.origin) {
        g_autofree char *callback = words_mention(&found->callback, self->style);
        put_label(self, "called by");
        SAY(self, STYLE_PLAIN, "%s", callback);
    }
    if (found->lost_ns) {
        put_label(self, "not counted");
        SAY(self, STYLE_PLAIN,
            "%s more, stopped or waiting for a processor or a reader of the output",
            words_duration(found->lost_ns).text);
    }
    if (found->holders)
        put_mentions(self, "held by", found->holders);
    if (words_related_title(found))
        put_mentions(self, words_related_title(found), found->related);
    put_label(self, "what to do");
    SAY(self, STYLE_YELLOW, "%s", words_advice(found));
    end_line(self);
}

char *doctor_finding_text(const finding *found, const doctor_style *style)
{
    page self = {g_string_new(NULL), style};
    put_finding(&self, found);
    return g_string_free(self.out, FALSE);
}

static void put_verdict(page *self, const diagnosis *found)
{
    guint count = found->findings->len;
    if (count == 0)
        PAINT(self, STYLE_BOLD, "rondo doctor: no findings.");
    else
        PAINT(self, STYLE_BOLD, "rondo doctor: %u finding%s.", count, count == 1 ? "" : "s");
    if (found->ending == ENDING_DRY || found->ending == ENDING_EXIT)
        PAINT(self, STYLE_PLAIN, " The program ended with status %d", found->status);
    else if (found->ending == ENDING_TIMEOUT)
        PAINT(self, STYLE_PLAIN, " The program was stopped by --timeout");
    else if (found->ending == ENDING_INTERRUPT || found->ending == ENDING_SUICIDE)
        PAINT(self, STYLE_PLAIN, " The program was stopped by SIG%s", sigabbrev_np(found->status));
    else
        PAINT(self, STYLE_PLAIN, " The program is still running");
    SAY(self, STYLE_PLAIN, " after %s.", words_duration(found->summary.elapsed_ns).text);
    for (guint i = 0; i < found->gaps->len; i++) {
        g_autofree char *gap = words_gap(found, i);
        SAY(self, STYLE_PLAIN, "%s", gap);
    }
    end_line(self);
}

static void put_phases(page *self, const run_summary *summary)
{
    static const int order[] = {TIME_IN_SCRIPT,   RONDO_PHASE_TIMERS, RONDO_PHASE_PENDING,
                                RONDO_PHASE_POLL, RONDO_PHASE_CHECK,  RONDO_PHASE_CLOSE,
                                TIME_IDLE};
    put_label(self, "phases");
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        PAINT(self, STYLE_PLAIN, "%s%s %s", i ? ", " : "", words_time_place(order[i]),
              words_duration(summary->spent_ns[order[i]]).text);
    }
    end_line(self);
}

static void put_awaited(page *self, const GArray *totals)
{
    for (guint i = 0; i < totals->len; i++) {
        const await_total *total = &g_array_index(totals, await_total, i);
        g_autofree char *place = words_place(total->place->own, self->style);
        g_autofree char *detail = words_detail(&total->on);
        put_label(self, i ? "" : "awaited");
        PAINT(self, STYLE_PLAIN, "%s: %s", words_duration(total->ns).text, place);
        if (total->count > 1)
            PAINT(self, STYLE_PLAIN, ", %zu times", total->count);
        PAINT(self, STYLE_PLAIN, ", on %s", total->on.name);
        if (detail)
            PAINT(self, STYLE_PLAIN, " (%s%s)", total->count > 1 ? "first: " : "", detail);
        end_line(self);
    }
}

static void put_summary(page *self, const diagnosis *found)
{
    const run_summary *summary = &found->summary;
    SAY(self, STYLE_BOLD, "summary");
    put_phases(self, summary);
    put_label(self, "utilisation");
    SAY(self, STYLE_PLAIN, "%.0f%% (turns: %" G_GUINT64_FORMAT ", memory: %s)",
        summary->utilization * 100, summary->turns, words_bytes(summary->memory_bytes).text);
    put_label(self, "loop delay");
    if (summary->delay_max_ns)
        SAY(self, STYLE_PLAIN, "p50 %s, p99 %s, max %s (%d ms is on time)",
            words_duration(summary->delay_p50_ns).text, words_duration(summary->delay_p99_ns).text,
            words_duration(summary->delay_max_ns).text, DELAY_RESOLUTION_MS);
    else
        SAY(self, STYLE_PLAIN, "no p50, p99 or max, as the loop ran for under %d ms",
            DELAY_RESOLUTION_MS);

    put_mentions(self, "slowest", found->slowest);
    put_awaited(self, found->awaited);
}

char *doctor_report_text(const diagnosis *found, const doctor_style *style)
{
    page self = {g_string_new("\n"), style};
    put_verdict(&self, found);
    for (guint i = 0; i < found->findings->len; i++)
        put_finding(&self, found->findings->pdata[i]);
    for (guint i = 0; i < found->notes->len; i++)
        put_heading(&self, found->notes->pdata[i]);
    if (found->notes->len > 0)
        end_line(&self);
    put_summary(&self, found);
    return g_string_free(self.out, FALSE);
}

char *doctor_report_alarm(const diagnosis *found, const doctor_style *style)
{
    page self = {g_string_new(NULL), style};
    for (guint i = 0; i < found->findings->len; i++) {
        const finding *next = found->findings->pdata[i];
        if (!next->is_ongoing)
            continue;
        if (self.out->len == 0) {
            end_line(&self);
            SAY(&self, STYLE_BOLD,
                "rondo doctor: the loop is not turning. Ctrl-C ends the program.");
            end_line(&self);
        }
        put_finding(&self, next);
    }
    return g_string_free(self.out, FALSE);
}
