/* rondo doctor: runs a program and says why it is stuck, slow, still alive or gone too soon. */
#include "command_frame.h"
#include "commands.h"
#include "descendants.h"
#include "doctor/report/page.h"
#include "doctor/report/told.h"
#include "doctor/tree/tree.h"
#include "player_file.h"
#include "report/terminal.h"
#include "report/whole_file.h"

#include <signal.h>
#include <stdlib.h>

enum { STATUS_FINDINGS = 1, DEFAULT_BLOCKED_MS = 100, MAX_BLOCKED_MS = 1000000000 };

static const option doctor_options[] = {
    COMMAND_OPTION("output", 'o', OPTION_TEXT, "OUT",
                   "write the report to OUT; as a page if it ends in .html"),
    COMMAND_OPTION("json", 0, OPTION_SWITCH, NULL, "write it as JSON"),
    COMMAND_OPTION("blocked", 0, OPTION_NUMBER, "MS",
                   "how long a callback may run, or a request wait (default 100)"),
    {0},
};

/* Both paths are absolute, as the program may change its folder. */
static struct {
    char *path, *folder;
    bool is_json;
    const char *page_title; /* NULL unless the report is a page */
} destination;

/* A file is replaced by each report, while a stream that a program reads must get only one. */
static bool takes_unasked_reports(void)
{
    if (!destination.path)
        return !destination.is_json;
    return !output_is_stream(destination.path);
}

static doctor_style report_style(void)
{
    return (doctor_style){.folder = destination.folder,
                          .has_colour = !destination.path && terminal_has_colour(stderr)};
}

static char *word_report(const diagnosis *found, bool may_be_page)
{
    doctor_style style = report_style();
    if (destination.is_json)
        return doctor_report_json(found, &style);
    if (destination.page_title && may_be_page)
        return doctor_report_page(found, &style, page_template("text:doctor-page"),
                                  destination.page_title);
    bool is_alarm = found->ending == ENDING_STUCK && !destination.path;
    return (is_alarm ? doctor_report_alarm : doctor_report_text)(found, &style);
}

static int report(const diagnosis *found)
{
    int status = found->findings->len > 0 ? STATUS_FINDINGS : EXIT_SUCCESS;
    if (found->ending == ENDING_STUCK && !takes_unasked_reports())
        return status;
    g_autofree char *text = word_report(found, true);
    if (!destination.path ||
        !whole_file_write(destination.path, OUTPUT_REPORT, text, strlen(text))) {
        if (destination.path) {
            status = command_cannot_write(destination.path);
            g_free(text);
            text = word_report(found, false);
        }
        if (fputs(text, stderr) == EOF)
            status = STATUS_ERROR;
    }
    /* They would otherwise live on, and hold the pipes that our own parent is reading. */
    if (found->ending == ENDING_TIMEOUT)
        descendants_signal(SIGTERM);
    return status;
}

static bool can_write_report(void)
{
    whole_file trial;
    if (output_is_stream(destination.path))
        return true;
    if (!whole_file_open(&trial, destination.path, OUTPUT_REPORT))
        return false;
    whole_file_abandon(&trial);
    return true;
}

static char *find_entry_file(const command_line *line)
{
    const char *file = line->options.args[0];
    if (!file || command_line_find(line, "test") || command_line_find(line, "eval"))
        return NULL;
    static const char *const endings[] = {"", ".js", "/index.js"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(file, endings[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return realpath(path, NULL);
    }
    return NULL;
}

static const tree_courier courier = {told_write, told_read, told_forget};

void command_doctor_join(void)
{
    doctor_join_tree(&courier);
}

static int run_watched(const command_line *line, uint64_t blocked_ms)
{
    static doctor_settings settings = {.report = report};
    settings.blocked_ns = MIN(blocked_ms, MAX_BLOCKED_MS) * NS_PER_MS;
    settings.timeout_s = command_timeout_s(line, 0);
    settings.entry_file = find_entry_file(line);

    doctor_style style = report_style();
    int status = doctor_start_tree(&settings, &courier, style.folder, style.has_colour);
    if (status == 0)
        return runtime_run(&line->options);
    cli_complain("cannot start the doctor: %s", g_strerror(-status));
    return STATUS_ERROR;
}

static int run(const command_line *line)
{
    const char *output = command_text(line, "output");
    uint64_t blocked_ms = command_number(line, "blocked", DEFAULT_BLOCKED_MS);
    if (!command_check_program(line) || !command_check_output(line, output, OUTPUT_REPORT))
        return STATUS_ERROR;
    if (blocked_ms == 0) {
        cli_complain("--blocked must be 1 ms or more");
        return STATUS_ERROR;
    }
    g_autofree char *here = g_get_current_dir();
    destination.folder = realpath(".", NULL);
    if (output)
        destination.path = g_build_filename(g_path_is_absolute(output) ? "/" : here, output, NULL);
    destination.is_json = command_line_find(line, "json");
    const char *program = (line->typed ? line->typed : line)->options.args[0];
    if (output && g_regex_match_simple("\\.html?\\z", output, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        destination.page_title = program ? program : "";
    if (output && !can_write_report())
        return command_cannot_write(output);
    return run_watched(line, blocked_ms);
}

int command_doctor(const char *argv0, char **words)
{
    static const command_frame frame = {
        .name = "doctor",
        .operands = "FILE [ARGS]",
        .about =
            "Runs FILE, and reports on standard error what blocked or starved the loop, what kept\n"
            "it alive at --timeout or Ctrl-C, which await never ended, what piled up, and what\n"
            "held the thread pool. SIGUSR2 prints the report so far. The exit status is 0 if the\n"
            "program is healthy, 1 if there are findings, and 2 on an error.",
        .example = "rondo doctor --timeout=10 server.js",
        .options = doctor_options,
        .takes_command = true,
        .run = run};
    return command_frame_run(&frame, argv0, words);
}
