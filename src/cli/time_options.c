#include "time_options.h"

#include "command_frame.h"
#include "commands.h"
#include "explore/inside/steered.h"
#include "record/watch.h"
#include "schedule/schedule_file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

const option time_options[] = {
    COMMAND_OPTION("virtual-time", 0, OPTION_SWITCH, NULL, "skip the waits for timers"),
    COMMAND_OPTION("seed", 0, OPTION_NUMBER, "N", "with that, make Math.random repeat"),
    COMMAND_OPTION("schedule", 0, OPTION_TEXT, "FILE", "follow an order that explore has found"),
    {0},
};

/* These last as long as the process. */
static struct {
    const char *path;
    schedule_file file;
    char *folder;
    GStrv words;
    bool wants_log;
    run_log *log;
    bool *has_misfit; /* shared with the children that run the program */
} steering;

static void on_misfit(const char *sentence)
{
    *steering.has_misfit = true;
    cli_complain("%s no longer fits: %s. Run `rondo explore` again.", steering.path, sentence);
}

static bool read_schedule(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0)
        return cli_complain("cannot read %s: %s", path, g_strerror(errno));
    if (info.st_size > MAX_SCHEDULE_FILE_SIZE)
        return cli_complain("%s is no rondo schedule: it is over %d MB", path,
                            MAX_SCHEDULE_FILE_SIZE >> 20);
    g_autofree char *text = NULL, *problem = NULL;
    g_autoptr(GError) error = NULL;
    gsize size;
    if (!g_file_get_contents(path, &text, &size, &error))
        return cli_complain("%s", error->message);
    return schedule_file_parse(&steering.file, text, size, &problem) ||
           cli_complain("%s %s", path, problem);
}

/* Only the program moves there: the files that a command writes are relative to where it was run.
 */
static void enter_folder(rondo_loop *loop)
{
    (void)loop;
    if (chdir(steering.folder) != 0 || setenv("PWD", steering.folder, true) != 0) {
        cli_complain("cannot enter %s: %s", steering.folder, g_strerror(errno));
        _exit(STATUS_MISFIT);
    }
}

static bool add_saved_program(GStrvBuilder *words)
{
    static const watch_listener listener = {.on_start = enter_folder};
    g_autofree char *real_path = realpath(steering.path, NULL);
    if (!real_path)
        return cli_complain("cannot tell the folder of %s: %s", steering.path, g_strerror(errno));
    g_autofree char *home = g_path_get_dirname(real_path);
    g_autofree char *folder = g_canonicalize_filename(steering.file.folder, home);
    /* A schedule may have been moved together with its program alone. */
    steering.folder = g_strdup(g_file_test(folder, G_FILE_TEST_IS_DIR) ? folder : home);
    watch_add(&listener);

    g_strv_builder_add(words, "--");
    if (steering.file.program) {
        g_autofree char *program = g_canonicalize_filename(steering.file.program, home);
        if (access(program, R_OK) != 0)
            return cli_complain("%s no longer fits: cannot read its program, %s: %s", steering.path,
                                program, g_strerror(errno));
        g_strv_builder_add(words, program);
    }
    g_strv_builder_addv(words, (const char **)steering.file.args);
    return true;
}

static bool follow_schedule(command_line *line, const option *const *tables, char **words)
{
    if (!read_schedule(steering.path))
        return false;
    steering.has_misfit =
        mmap(NULL, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (steering.has_misfit == MAP_FAILED ||
        (steering.wants_log && steering.file.test.key && !(steering.log = run_log_open())))
        return cli_complain("cannot follow %s: %s", steering.path, g_strerror(errno));
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    bool has_program = line->options.args[0];
    g_strv_builder_addv(all, (const char **)steering.file.options);
    for (; *words && (has_program || !g_str_equal(*words, "--")); words++)
        g_strv_builder_add(all, *words);
    if (!has_program && !add_saved_program(all))
        return false;

    const char *argv0 = line->options.argv0;
    steering.words = g_strv_builder_end(all);
    command_line_close(line);
    steered_start((steered_run){&steering.file.plan, steering.log, on_misfit});
    return command_line_parse(line, tables, argv0, steering.words);
}

bool time_options_apply(command_line *line, const option *const *tables, char **words)
{
    const runtime_flag *saved = command_line_find(line, "schedule"),
                       *seed = command_line_find(line, "seed");
    if (saved) {
        steering.path = saved->value;
        return seed ? cli_complain("--schedule has a seed of its own, so it takes no --seed")
                    : follow_schedule(line, tables, words);
    }
    if (!command_line_find(line, "virtual-time"))
        return !seed || cli_complain("--seed needs --virtual-time");
    if (command_number(line, "seed", 0) > UINT32_MAX)
        return cli_complain("--seed must be from 0 to %u", UINT32_MAX);
    steering.file.plan = (schedule){.start_date_ms = g_get_real_time() / 1000,
                                    .has_seed = seed,
                                    .seed = (uint32_t)command_number(line, "seed", 0)};
    steered_start((steered_run){.plan = &steering.file.plan});
    return true;
}

const schedule_file *time_options_schedule(void)
{
    return &steering.file;
}

void time_options_want_log(void)
{
    steering.wants_log = true;
}

const run_log *time_options_log(void)
{
    return steering.log;
}

const char *time_options_folder(void)
{
    return steering.folder;
}

bool time_options_have_misfit(void)
{
    return steering.has_misfit && *steering.has_misfit;
}

void time_options_keep_baseline(void)
{
    steering.file.plan = schedule_without_arrivals(steering.file.plan);
    steering.file.plan.departure_count = 0;
}
