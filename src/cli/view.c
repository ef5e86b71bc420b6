/* rondo view: writes a page that plays a run, or saved traces, step by step. */
#include "commands.h"
#include "page_options.h"
#include "player_file.h"
#include "recording.h"
#include "time_options.h"

#include <stdlib.h>

static const option view_options[] = {
    COMMAND_OPTION("output", 'o', OPTION_TEXT, "OUT", "write the page to OUT (default NAME.html)"),
    COMMAND_OPTION("no-open", 0, OPTION_SWITCH, NULL, "do not open it in a browser"),
    COMMAND_OPTION("with-baseline", 0, OPTION_SWITCH, NULL,
                   "play the usual order beside a --schedule"),
    NO_CALLS_OPTION,
    RECORDING_OPTIONS,
    {0},
};

static void keep_baseline(void *data)
{
    (void)data;
    time_options_keep_baseline();
}

static void add_runs(player_file *page, const command_line *line)
{
    const char *file = command_as_typed(line)->options.args[0],
               *schedule_path = command_text(line, "schedule");
    g_autoptr(recording) program = recording_new(line, NULL);
    traced_run run = recording_run(program), usual = run;
    usual.prepare_child = keep_baseline;
    bool has_baseline = command_line_find(line, "with-baseline");
    g_autoptr(transcript) first = has_baseline ? transcript_new("") : NULL;
    g_autoptr(transcript) second = has_baseline ? transcript_new("") : NULL;
    if (has_baseline && (player_file_add_run(page, "the usual order", &usual, first) < 0 ||
                         traced_run_was_interrupted()))
        return;
    g_autofree char *label = g_path_get_basename(schedule_path ? schedule_path
                                                 : file        ? file
                                                               : "--test");
    player_file_add_run(page, label, &run, second);
    page->has_failed |= time_options_have_misfit();
}

static void add_saved(player_file *page, const char *const *paths)
{
    while (*paths && player_file_add_saved(page, *paths, *paths))
        paths++;
}

static bool check_saved(const command_line *line)
{
    for (const char *const *path = line->options.args; *path; path++) {
        if (**path == '-' && !g_file_test(*path, G_FILE_TEST_EXISTS))
            return cli_complain("options come before the traces: %s", *path);
    }
    return check_nothing_to_run(line);
}

static int view(const command_line *line)
{
    const char *named = command_text(line, "output");
    const char *ending = command_line_has_page(line) ? ".player.html" : ".html";
    g_autofree char *out = named ? g_strdup(named) : command_default_output(line, ending);
    bool is_saved = !line->typed && is_saved_trace(line->options.args[0]);
    bool is_valid = (is_saved ? check_saved(line) : command_check_program(line)) &&
                    command_check_output(line, out, OUTPUT_PAGE);
    if (is_valid && command_line_find(line, "with-baseline") &&
        !command_line_find(line, "schedule"))
        is_valid = cli_complain("--with-baseline needs a --schedule to set beside the usual order");
    player_file page;
    if (!is_valid || !player_file_open(&page, out))
        return STATUS_ERROR;
    if (is_saved)
        add_saved(&page, line->options.args);
    else
        add_runs(&page, line);
    if (!player_file_close(&page))
        return STATUS_ERROR;
    player_file_announce(out, !command_line_find(line, "no-open"));
    return EXIT_SUCCESS;
}

int command_view(const char *argv0, char **words)
{
    static const command_frame frame = {
        .name = "view",
        .operands = "FILE [ARGS]",
        .about =
            "Runs FILE, writes one HTML page that plays the run step by step, and opens it if\n"
            "there is a display. Saved .jsonl traces in place of FILE are shown side by side.\n"
            "A --schedule names its program, so it needs no FILE. The status is 0, or 2 for an "
            "error.",
        .example = "rondo view app.js\n  rondo view --schedule=app.schedule --with-baseline\n  "
                   "rondo view -o both.html before.jsonl after.jsonl",
        .options = view_options,
        .takes_command = true,
        .run = view,
    };
    return command_frame_run(&frame, argv0, words);
}
