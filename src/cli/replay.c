/* rondo replay: runs the program of a schedule in that schedule's order. */
#include "command_frame.h"
#include "commands.h"
#include "explore/keeper.h"
#include "launch.h"
#include "record/watch.h"
#include "time_options.h"
#include "traced_run.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static bool has_passed;

static void note_status(int status)
{
    has_passed = (status & UINT8_MAX) == 0;
}

static char *title_of(const char *file, const char *name)
{
    return g_strconcat(file, name && *name ? " > " : "", name, NULL);
}

/* False if the schedule names no failing test, or that has failed again. */
static bool remark_on_test(const schedule_file *saved, const run_log *log)
{
    const logged_test *named = NULL, *other = NULL;
    for (size_t i = 0; log && i < MIN(log->test_count, MAX_LOGGED_TESTS); i++)
        if (log->tests[i].key == saved->test.key)
            named = &log->tests[i];
        else if (log->tests[i].outcome == TEST_FAILED && (!other || !*other->name))
            other = &log->tests[i];
    if (!log || (named && named->outcome == TEST_FAILED))
        return false;
    g_autofree char *title = title_of(saved->test.file, saved->test.name),
                    *other_title = other ? title_of(other->file, other->name) : NULL;
    const char *fate = !named || named->outcome == TEST_SKIPPED ? "did not run"
                       : named->outcome == TEST_PASSED          ? "passed"
                                                                : "did not finish";
    if (has_passed)
        cli_complain("%s %s, but it failed in this order when that was saved. Either the race is "
                     "mended, or it depends on something that a schedule does not hold; `rondo "
                     "explore` looks again.",
                     title, fate);
    else
        cli_complain("this is not the failure that was saved: %s %s%s%s%s", title, fate,
                     other ? ", and " : "", other ? other_title : "", other ? " failed" : "");
    return true;
}

/* A misfit ends the process before this. With --outputs, an order that passes can be a finding. */
static void remark_on_pass(void)
{
    const schedule_file *saved = time_options_schedule();
    if (remark_on_test(saved, time_options_log()))
        return;
    if (has_passed && !saved->has_status)
        cli_complain("the program passed, but this order failed when it was saved (or, under "
                     "--outputs, printed something else)");
    else if (has_passed && saved->status != 0)
        cli_complain("the program passed, but this order failed when it was saved (status %d). "
                     "Either the race is mended, or it depends on something that a schedule does "
                     "not hold; `rondo explore` looks again.",
                     saved->status);
}

static void watch_for_pass(void)
{
    static const watch_listener listener = {.on_exit = note_status};
    watch_add(&listener);
    if (at_quick_exit(remark_on_pass) != 0)
        g_error("out of memory");
}

static gpointer stop_when_due(gpointer timeout_s)
{
    g_usleep((gulong)MIN(*(double *)timeout_s * G_USEC_PER_SEC, G_MAXLONG / 2.0));
    cli_complain("the program had not ended after %g s", *(double *)timeout_s);
    _exit(STATUS_TIMED_OUT);
}

static int run_saved(const command_line *line)
{
    return runtime_run(&line->options);
}

static int replay(const command_line *line)
{
    if (!line->options.args[0] || line->options.args[1]) {
        cli_complain("replay takes one SCHEDULE, which names the program and its arguments");
        return STATUS_ERROR;
    }
    if (!keeper_enter()) {
        cli_complain("cannot run the program: %s", g_strerror(errno));
        return STATUS_ERROR;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *follow = g_strconcat("--schedule=", line->options.args[0], NULL);
    g_strv_builder_addv(builder, (const char **)line->exec_argv);
    g_strv_builder_add(builder, follow);
    g_auto(GStrv) words = g_strv_builder_end(builder);

    const option *const tables[] = {time_options, program_options, NULL};
    command_line saved;
    double timeout_s = command_timeout_s(line, 0);
    int status = STATUS_ERROR;
    time_options_want_log();
    if (command_line_parse(&saved, tables, line->options.argv0, words) &&
        time_options_apply(&saved, tables, words)) {
        if (timeout_s > 0)
            g_thread_unref(g_thread_new("timeout", stop_when_due, &timeout_s));
        watch_for_pass();
        status = launch_within(&saved, tables, run_saved);
    }
    command_line_close(&saved);
    return status;
}

int command_replay(const char *argv0, char **words)
{
    static const option no_options[] = {{0}};
    static const command_frame frame = {
        .name = "replay",
        .operands = "SCHEDULE",
        .about = "Runs the order that `rondo explore` saved, from any folder and under any load.\n"
                 "The status is the program's, or 2 if the schedule no longer fits it.",
        .example = "rondo replay cache.schedule",
        .options = no_options,
        .steers_by_itself = true,
        .run = replay,
    };
    return command_frame_run(&frame, argv0, words);
}
