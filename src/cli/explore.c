/* rondo explore: searches the legal orders of a program for one that fails. */
#include "command_frame.h"
#include "commands.h"
#include "explore/ci_reports.h"
#include "explore/inside/checkpoint.h"
#include "explore/inside/steered.h"
#include "explore/inside/warm_start.h"
#include "explore/progress_line.h"
#include "explore/verdict.h"
#include "report/paths.h"
#include "report/terminal.h"
#include "report/whole_file.h"
#include "schedule/schedule_file.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_RUNS = 200,
    MAX_RUNS = 10000000,
    MAX_JOBS = 1024,
    DEFAULT_TIMEOUT_S = 20,
    DEFAULT_COMMAND_TIMEOUT_S = 60, /* it may build the project first */
    MAX_SLUG_LENGTH = 32,
    STATUS_FOUND = 1
};

static const option explore_options[] = {
    COMMAND_OPTION("output", 'o', OPTION_TEXT, "OUT",
                   "save the schedule as OUT (default NAME.schedule)"),
    COMMAND_OPTION("runs", 0, OPTION_NUMBER, "N", "try N schedules at most (default 200)"),
    COMMAND_OPTION("time", 0, OPTION_SECONDS, "SECONDS",
                   "search for this long; without --runs, try any number"),
    COMMAND_OPTION("strategy", 0, OPTION_CHOICE, STRATEGY_NAMES, "what to try first"),
    COMMAND_OPTION("jobs", 0, OPTION_NUMBER, "N", "run N at a time (default: one a core)"),
    COMMAND_OPTION("max-delay", 0, OPTION_NUMBER, "MS", "delay nothing for longer (default 100)"),
    COMMAND_OPTION("seed", 0, OPTION_NUMBER, "N", "for the search and Math.random (default 1)"),
    COMMAND_OPTION("shard", 0, OPTION_TEXT, "I/N", "search the Ith of N parts"),
    COMMAND_OPTION("outputs", 0, OPTION_SWITCH, NULL, "list every output; a second is a finding"),
    COMMAND_OPTION("json", 0, OPTION_SWITCH, NULL, "report as JSON"),
    COMMAND_OPTION("reporter", 0, OPTION_TEXT, "NAME", "report as text, json, junit or github"),
    COMMAND_OPTION("also-json", 0, OPTION_TEXT, "OUT",
                   NULL), /* the playground needs both reports */
    COMMAND_OPTION("virtual-time", 0, OPTION_SWITCH, NULL, NULL),
    {0},
};

static void run_program(void *line, const schedule *plan, run_log *log)
{
    warm_start_learn();
    steered_start((steered_run){.plan = plan, .log = log});
    _exit(runtime_run(&((const command_line *)line)->options));
}

static bool warm_up(void *line, const schedule *plan)
{
    return warm_start_prepare(&((const command_line *)line)->options, plan);
}

/* ---- Settings ---- */

static bool check_range(const command_line *line, const char *name, uint64_t low, uint64_t high)
{
    uint64_t value = command_number(line, name, low);
    return (value >= low && value <= high) ||
           cli_complain("--%s must be from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, name, low,
                        high);
}

/* Some CI services count from 0 and some from 1, so part 0 is part N. */
static bool read_shard(const char *text, shard *share)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", -1);
    guint64 index, count;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT32, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, count, &index, NULL))
        return cli_complain("invalid value for --shard: '%s' is not I/N with I up to N, as in 2/4",
                            text);
    *share = (shard){index % count, count};
    return true;
}

static const char *reporter_of(const command_line *line)
{
    const char *named = command_text(line, "reporter");
    if (named || command_line_find(line, "json"))
        return named ? named : "json";
    const char *actions = g_getenv("GITHUB_ACTIONS");
    return actions && *actions && !g_str_equal(actions, "false") ? "github" : "text";
}

static bool check_reporter(const command_line *line)
{
    static const char *const known[] = {"text", "json", "junit", "github", NULL};
    const char *name = reporter_of(line);
    if (!g_strv_contains(known, name))
        return cli_complain("invalid value for --reporter: '%s' is not text, json, junit or github",
                            name);
    return !command_line_find(line, "json") || g_str_equal(name, "json") ||
           cli_complain("--json and --reporter=%s cannot be used together", name);
}

static bool check_settings(const command_line *line, const char *out, shard *share)
{
    g_autofree char *folder = g_path_get_dirname(out);
    if (!g_strcmp0(line->options.args[0], "-"))
        return cli_complain("explore runs the program many times, so it cannot be standard input");
    if (command_text(line, "output") && !output_is_stream(out) && access(folder, W_OK) != 0)
        return cli_complain("cannot write to %s: %s", out, g_strerror(errno));
    return check_reporter(line) && check_range(line, "runs", 1, MAX_RUNS) &&
           check_range(line, "jobs", 1, MAX_JOBS) &&
           check_range(line, "max-delay", 1, MAX_DELAY_LIMIT_MS) &&
           check_range(line, "seed", 0, UINT32_MAX) &&
           read_shard(command_text(line, "shard"), share) && command_check_program(line) &&
           command_check_output(line, out, OUTPUT_SCHEDULE);
}

/* ---- Saving ---- */

/* The last part may be a link, such as those in node_modules/.bin. NULL if there is no such file.
 */
static char *locate(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file), *name = g_path_get_basename(file);
    g_autofree char *real_folder = realpath(folder, NULL);
    if (!real_folder)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(name, real_folder),
                    *completed = g_strconcat(path, ".js", NULL);
    return access(path, F_OK) == 0        ? g_steal_pointer(&path)
           : access(completed, F_OK) == 0 ? g_steal_pointer(&completed)
                                          : NULL;
}

static bool save_schedule(const command_line *line, const finding *race, const char *out)
{
    const command_line *typed = command_as_typed(line);
    const char *const *args = typed->options.args;
    g_autofree char *out_folder = g_path_get_dirname(out);
    g_autofree char *home = realpath(out_folder, NULL), *here = realpath(".", NULL);
    if (!home || !here)
        return false;
    g_autofree char *found = args[0] && typed == line ? locate(args[0]) : NULL;
    g_autofree char *folder = path_from(home, here),
                    *program = found ? path_from(home, found) : NULL;
    const logged_test *test = finding_test(race);
    g_autofree char *test_file = test ? g_utf8_make_valid(test->file, -1) : NULL,
                    *test_name = test && *test->name ? g_utf8_make_valid(test->name, -1) : NULL;
    g_autofree char *text =
        schedule_file_to_text(&(schedule_file){.plan = race->run->plan,
                                               .folder = folder,
                                               .program = program,
                                               .options = typed->exec_argv,
                                               .args = (GStrv)args + (found != NULL),
                                               .test = {test_file, test_name, race->failed_test},
                                               .has_status = true,
                                               .status = race->run->status});
    errno = EILSEQ;
    return text && whole_file_write(out, OUTPUT_SCHEDULE, text, strlen(text));
}

/* "adds-an-item", of "cart > adds an item!" */
static char *slug_of(const logged_test *test)
{
    g_autofree char *file = g_path_get_basename(test ? test->file : "run");
    const char *last = test && *test->name ? g_strrstr(test->name, " > ") : NULL;
    g_autofree char *valid = g_utf8_make_valid(last                  ? last
                                               : test && *test->name ? test->name
                                                                     : file,
                                               -1);
    g_auto(GStrv) words = g_str_tokenize_and_fold(valid, NULL, NULL);
    g_autofree char *joined = g_strjoinv("-", words);
    g_autofree char *slug =
        g_utf8_substring(joined, 0, MIN(g_utf8_strlen(joined, -1), MAX_SLUG_LENGTH));
    return g_utf8_normalize(*slug ? slug : "test", -1, G_NORMALIZE_NFC);
}

/* Beside `out`, and after the test. A name that is taken gets a number. */
static char *further_name(const char *out, const finding *race, GHashTable *taken)
{
    static const char ending[] = ".schedule";
    g_autofree char *stem =
        g_strndup(out, strlen(out) - (g_str_has_suffix(out, ending) ? strlen(ending) : 0));
    g_autofree char *slug = slug_of(finding_test(race));
    char *path = g_strconcat(stem, "-", slug, ending, NULL);
    for (unsigned number = 2; g_hash_table_contains(taken, path) ||
                              (!output_may_replace(path, OUTPUT_SCHEDULE) && errno == EEXIST);
         number++) {
        g_free(path);
        path = g_strdup_printf("%s-%s-%u%s", stem, slug, number, ending);
    }
    return path;
}

/* False, having complained, if one could not be written. A stream takes them all. */
static bool save_schedules(const command_line *line, const GPtrArray *findings, const char *out)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    bool has_saved_all = true;
    for (guint i = 0; i < findings->len; i++) {
        finding *race = findings->pdata[i];
        g_autofree char *path =
            i == 0 || output_is_stream(out) ? g_strdup(out) : further_name(out, race, taken);
        if (save_schedule(line, race, path)) {
            race->schedule_path = g_steal_pointer(&path);
            g_hash_table_add(taken, race->schedule_path);
        } else {
            command_cannot_write(path);
            has_saved_all = false;
        }
    }
    return has_saved_all;
}

/* ---- The command ---- */

/* A file goes by its name, and a command as it was typed. */
static char *name_of_program(const command_line *line)
{
    const command_line *typed = command_as_typed(line);
    if (!typed->options.args[0])
        return g_strdup("The test run");
    return typed == line ? g_path_get_basename(typed->options.args[0])
                         : g_strjoinv(" ", (GStrv)typed->options.args);
}

static char *report_to_text(const command_line *line, const search *done)
{
    g_autofree char *program = name_of_program(line);
    const char *reporter = reporter_of(line);
    if (g_str_equal(reporter, "json"))
        return verdict_to_json(done);
    if (g_str_equal(reporter, "junit"))
        return verdict_to_junit(done, program);
    g_autofree char *text = verdict_to_text(done, program, terminal_has_colour(stdout));
    g_autofree char *annotations =
        g_str_equal(reporter, "github") ? verdict_to_annotations(done, program) : NULL;
    return g_strconcat(text, annotations, NULL);
}

static int report(const command_line *line, const search *done, const char *out)
{
    int interruption = done->runs->interrupted_by;
    if (interruption)
        cli_complain("interrupted after %zu run%s", done->run_count,
                     done->run_count == 1 ? "" : "s");
    if (done->verdict == VERDICT_STOPPED) {
        cli_complain("cannot run the program: %s", g_strerror(done->runs->error));
        return STATUS_ERROR;
    }
    int status = done->verdict == VERDICT_NONE_FOUND ? EXIT_SUCCESS
                 : done->verdict == VERDICT_FOUND    ? STATUS_FOUND
                                                     : STATUS_ERROR;
    if (!save_schedules(line, done->findings, out))
        status = STATUS_ERROR;
    const char *json_path = command_text(line, "also-json");
    g_autofree char *json = json_path ? verdict_to_json(done) : NULL;
    if (json && !whole_file_write(json_path, OUTPUT_REPORT, json, strlen(json)))
        status = command_cannot_write(json_path);
    g_autofree char *text = report_to_text(line, done);
    if (fputs(text, stdout) == EOF || fflush(stdout) != 0)
        status = command_cannot_write(NULL);
    return interruption ? 128 + interruption : status;
}

static int explore(const command_line *line)
{
    const char *named = command_text(line, "output");
    g_autofree char *out = named ? g_strdup(named) : command_default_output(line, ".schedule");
    bool compares_outputs = command_line_find(line, "outputs");
    runner runs = {
        .run_program = run_program,
        .warm_up = warm_up,
        .expect_checkpoint = checkpoint_expect,
        .data = (void *)line,
        .jobs = command_number(line, "jobs", g_get_num_processors()),
        .timeout_s = command_timeout_s(
            line, command_as_typed(line) == line ? DEFAULT_TIMEOUT_S : DEFAULT_COMMAND_TIMEOUT_S),
        .is_timeout_given = command_line_find(line, "timeout"),
        .fixed_date_ms = compares_outputs ? g_get_real_time() / 1000 : 0,
    };
    const char *time_limit = command_text(line, "time");
    search state = {
        .runs = &runs,
        .strategy_name = command_text(line, "strategy"),
        .budget = command_number(line, "runs", time_limit ? SIZE_MAX : DEFAULT_RUNS),
        .time_limit_s = time_limit ? g_ascii_strtod(time_limit, NULL) : 0,
        .max_delay_ms = (uint32_t)command_number(line, "max-delay", DEFAULT_MAX_DELAY_MS),
        .seed = (uint32_t)command_number(line, "seed", 1),
        .compares_outputs = compares_outputs,
        .guesses_hangs = !command_line_find(line, "timeout"),
        .on_progress = progress_line_show,
    };
    if (!check_settings(line, out, &state.share))
        return STATUS_ERROR;
    warm_start_open();
    search_run(&state);
    runner_close(&runs);
    progress_line_clear();
    int status = report(line, &state, out);
    search_close(&state);
    return status;
}

int command_explore(const char *argv0, char **words)
{
    static const command_frame frame = {
        .name = "explore",
        .operands = "FILE [ARGS]",
        .about =
            "Runs FILE in one legal order after another, until a run fails or hangs. It then\n"
            "shrinks that order, explains it and saves it for `rondo replay`. In a suite it goes\n"
            "on, and saves an order for each flaky test. The status is 0 if none was found, 1 if\n"
            "one was, and 2 for an error or a program that fails in the default order.\n"
            "\n"
            "Every run repeats the program's side effects. Checking and shrinking take runs "
            "beyond\n"
            "--runs, and the report gives the total. Runs that would share a file or a port go\n"
            "one at a time. --timeout is for each run.",
        .example = "rondo explore mocha test/orders.js",
        .options = explore_options,
        .steers_by_itself = true,
        .takes_command = true,
        .run = explore,
    };
    return command_frame_run(&frame, argv0, words);
}
