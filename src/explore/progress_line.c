#include "progress_line.h"

#include "report/terminal.h"

#include <math.h>
#include <stdio.h>

enum { MAX_SHOWN_S = 100 * 3600 - 1 };

/* By whichever limit comes first. A find, or the last schedule, can end the search sooner. */
static unsigned seconds_left(const search *state, double elapsed_s, double rate)
{
    double left_s = (double)(state->budget - state->run_count) / rate;
    if (state->time_limit_s > 0)
        left_s = MIN(left_s, state->time_limit_s - elapsed_s);
    return (unsigned)ceil(CLAMP(left_s, 0, MAX_SHOWN_S));
}

void progress_line_show(const search *state)
{
    int columns = terminal_columns(stderr);
    if (columns <= 0)
        return;
    double elapsed_s = search_elapsed_s(state), rate = (double)state->run_count / elapsed_s;
    unsigned left_s = seconds_left(state, elapsed_s, rate);
    bool is_suite = search_is_of_suite(state);
    guint count = is_suite ? state->findings->len : state->outcomes->len;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "run %zu", state->run_count);
    if (state->budget != SIZE_MAX)
        g_string_append_printf(text, " of %zu", state->budget);
    g_string_append_printf(text, "%s, %.*f a second, at most %u:%02u left, %u %s%s",
                           state->random_count ? " (random)" : "", rate < 10, rate, left_s / 60,
                           left_s % 60, count, is_suite ? "race" : "outcome",
                           count == 1 ? "" : "s");
    /* A line that wraps could not be written over. */
    fprintf(stderr, "\r\033[K%.*s", columns - 1, text->str);
}

void progress_line_clear(void)
{
    if (terminal_columns(stderr) > 0)
        fputs("\r\033[K", stderr);
}
