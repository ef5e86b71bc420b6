/* rondo compare: runs a program under each loop, and shows where their output parts. */
#include "commands.h"
#include "compare/comparison_text.h"
#include "kept_streams.h"
#include "page_options.h"
#include "player_file.h"
#include "recording.h"
#include "report/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_TIMEOUT_S = 10, STATUS_DIFFERENT = 1 };

static const char *const loops[LOOP_COUNT] = {"node", "node10", "browser"};

static const option compare_options[] = {
    COMMAND_OPTION("output", 'o', OPTION_TEXT, "OUT.html", "also write three players side by side"),
    RECORDING_OPTIONS,
    {0},
};

typedef struct {
    const command_line *line;
    player_file *page; /* may be NULL */
    kept_streams streams;
    transcript *current;
} session;

static void enter_streams(void *data)
{
    if (!kept_streams_enter(&((session *)data)->streams))
        _exit(STATUS_ERROR);
}

static bool take_line(void *data, const char *line, size_t size)
{
    (void)trace_reader_take(((session *)data)->current->reader, line, size);
    return true;
}

/* False, having complained, if the run is of no use. */
static bool run_under(session *self, transcript *result)
{
    g_autoptr(recording) program = recording_new(self->line, result->loop_name);
    traced_run run = recording_run(program);
    run.timeout_s = command_timeout_s(self->line, DEFAULT_TIMEOUT_S);
    run.tells_of_cut = false;
    run.data = self;
    run.prepare_child = enter_streams;
    run.on_line = take_line;
    self->current = result;

    if (!kept_streams_begin_run(&self->streams))
        return cli_complain("cannot run the program: %s", g_strerror(errno));
    int status = self->page ? player_file_add_run(self->page, result->loop_name, &run, result)
                            : traced_run_wait(&run);
    kept_streams_end_run(&self->streams);
    if (status < 0)
        return false;
    if (traced_run_was_interrupted())
        return cli_complain("interrupted during the run under %s", result->loop_name);

    const GString *output = self->streams.output;
    g_autofree char *stopped = g_strdup_printf("stopped after %g s", run.timeout_s);
    const char *cut = output->len == MAX_KEPT_OUTPUT_SIZE ? "too much output to compare"
                      : status == STATUS_TIMED_OUT && !result->has_exited ? stopped
                                                                          : NULL;
    transcript_finish(result, output->str, output->len, status, cut);
    return true;
}

static int report(comparison *compared)
{
    parting_verdict worst = RUNS_SAME;
    for (size_t i = 0; i < LOOP_COUNT - 1; i++) {
        compared->partings[i] = parting_of(compared->runs[0], compared->runs[i + 1]);
        worst = MAX(worst, compared->partings[i].verdict);
    }
    g_autofree char *text =
        comparison_to_text(compared, terminal_columns(stdout), terminal_has_colour(stdout));
    if (fputs(text, stdout) == EOF || fflush(stdout) != 0)
        return command_cannot_write(NULL);
    if (worst == RUNS_UNFINISHED)
        cli_complain(
            "the runs were cut before they differed or ended, by --timeout or for too much output");
    return worst == RUNS_SAME        ? EXIT_SUCCESS
           : worst == RUNS_DIFFERENT ? STATUS_DIFFERENT
                                     : STATUS_ERROR;
}

static int run_all(const command_line *line, player_file *page)
{
    session self = {.line = line, .page = page};
    comparison compared = {0};
    size_t count = 0;
    bool has_all = true;
    kept_streams_init(&self.streams);
    for (; has_all && count < LOOP_COUNT; count++)
        has_all = run_under(&self, compared.runs[count] = transcript_new(loops[count]));
    kept_streams_clear(&self.streams);

    /* A page that could not be written has stopped the runs, so their output proves nothing. */
    if (page) {
        page->has_failed |= !has_all;
        has_all = player_file_close(page);
    }
    int status = has_all ? report(&compared) : STATUS_ERROR;
    if (page && has_all)
        player_file_announce(page->path, false);
    while (count > 0)
        transcript_unref(compared.runs[--count]);
    return status;
}

static bool check_line(const command_line *line, const char *out)
{
    const char *file = line->options.args[0];
    if (command_line_has_page(line))
        return cli_complain("compare needs a script that Node can run too, and %s is a page; "
                            "`rondo view` shows its run",
                            file);
    if (is_saved_trace(file))
        return cli_complain("compare needs a program, and %s is none; `rondo view A.jsonl B.jsonl` "
                            "shows saved traces side by side",
                            file);
    return command_check_program(line) && command_check_output(line, out, OUTPUT_PAGE);
}

static int compare(const command_line *line)
{
    const char *out = command_text(line, "output");
    player_file page;
    if (!check_line(line, out) || (out && !player_file_open(&page, out)))
        return STATUS_ERROR;
    return run_all(line, out ? &page : NULL);
}

int command_compare(const char *argv0, char **words)
{
    static const char *const refused[] = {"loop", "schedule", NULL};
    static const command_frame frame = {
        .name = "compare",
        .operands = "FILE [ARGS]",
        .about =
            "Runs FILE under Node's loop, Node 10's and a browser's, prints the three outputs\n"
            "side by side, and explains where they part. The status is 0 if they are the same,\n"
            "1 if they differ, and 2 for an error. --timeout is for each run (default 10).\n"
            "Each loop runs in its usual order, so it takes no --loop or --schedule.",
        .example = "rondo compare timers.js",
        .options = compare_options,
        .refused = refused,
        .run = compare,
    };
    return command_frame_run(&frame, argv0, words);
}
