#include "page_stops.h"

#include "parting.h"

/* Gives an event for each run, at the point where `other` parts from the first; false if none. */
typedef bool stop_finder(transcript *const *runs, size_t count, size_t other, uint64_t *events);

/* A callback's start says why it runs now. Once it has printed, the line itself is the news. */
static uint64_t event_of_line(const transcript *run, size_t index, bool is_same_callback)
{
    const transcript_line *line = transcript_line_at(run, index);
    const transcript_line *before = transcript_line_at(run, index - 1);
    /* Past the trace's limit a line has only the event of an earlier one, where runs are alike. */
    if (!line ||
        (run->has_reached_limit && !line->by && line->event == (before ? before->event : 0)))
        return run->last_event;
    bool opens_callback = line->kind == LINE_OUTPUT && line->by && line->by->step > 1 &&
                          (!before || before->by != line->by);
    return opens_callback && !is_same_callback ? line->by->event : line->event;
}

/* As the report of `rondo compare` has it. */
static bool find_line(transcript *const *runs, size_t count, size_t other, uint64_t *events)
{
    parting found = parting_of(runs[0], runs[other]);
    for (size_t i = 0; i < count; i++)
        events[i] = event_of_line(runs[i], found.line_index, found.is_same_callback);
    return found.verdict == RUNS_DIFFERENT;
}

static uint64_t event_of_callback(const transcript *run, const callback *each)
{
    return each ? each->event : run->last_event;
}

static bool find_choice(transcript *const *runs, size_t count, size_t other, uint64_t *events)
{
    parting_side first = {.run = runs[0]}, second = {.run = runs[other]};
    const callback *shared = parting_first_choice(&first, &second);
    const callback *ours = first.callback, *theirs = second.callback;
    /* Jobs differ because the tasks that set them off do, such as the read behind an `await`. */
    const callback *twin = history_twin(runs[other]->history, shared);
    if (ours && theirs && twin && ours->task->step > shared->step &&
        theirs->task->step > twin->step) {
        ours = ours->task;
        theirs = theirs->task;
    }
    for (size_t i = 0; i < count; i++)
        events[i] = event_of_callback(runs[i], history_twin(runs[i]->history, ours));
    events[0] = event_of_callback(runs[0], ours);
    events[other] = event_of_callback(runs[other], theirs);
    return ours || theirs;
}

char *page_stops_to_json(transcript *const *runs, size_t count)
{
    bool is_one_loop = true;
    for (size_t i = 0; count > 1 && i < count; i++) {
        transcript_finish_from_trace(runs[i]);
        is_one_loop &= runs[i]->loop == runs[0]->loop;
    }
    /* Two orders on one loop are shown for their order, which a printed time or port would hide. */
    stop_finder *finders[] = {is_one_loop ? find_choice : find_line,
                              is_one_loop ? find_line : find_choice};
    uint64_t *events = g_new(uint64_t, count);
    g_autoptr(GString) stops = g_string_new(NULL);
    for (size_t finder = 0; finder < G_N_ELEMENTS(finders) && stops->len == 0; finder++) {
        for (size_t other = 1; other < count; other++) {
            if (!finders[finder](runs, count, other, events))
                continue;
            g_string_append_printf(stops, "%s{\"other\":%zu,\"events\":[",
                                   stops->len > 0 ? "," : "", other);
            for (size_t i = 0; i < count; i++)
                g_string_append_printf(stops, "%" G_GUINT64_FORMAT "%s", events[i],
                                       i + 1 < count ? "," : "]}");
        }
    }
    g_free(events);
    return g_strconcat("[", stops->str, "]", NULL);
}
