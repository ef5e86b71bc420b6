/* rondo replay: runs the program of a schedule in that schedule's order. */
#include "command_frame.h"
#include "commands.h"
#include "time_options.h"
#include "traced_run.h"

#include <unistd.h>

static gpointer stop_when_due(gpointer timeout_s)
{
    g_usleep((gulong)MIN(*(double *)timeout_s * G_USEC_PER_SEC, G_MAXLONG / 2.0));
    cli_complain("the program had not ended after %g s", *(double *)timeout_s);
    _exit(STATUS_TIMED_OUT);
}

static int replay(const command_line *line)
{
    if (!line->options.args[0] || line->options.args[1]) {
        cli_complain("replay takes one SCHEDULE, which names the program and its arguments");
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
    if (command_line_parse(&saved, tables, line->options.argv0, words) &&
        time_options_apply(&saved, tables, words)) {
        if (timeout_s > 0)
            g_thread_unref(g_thread_new("timeout", stop_when_due, &timeout_s));
        status = runtime_run(&saved.options);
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
