/* rondo play: serves the playground. The server is lib/internal/play/. */
#include "command_frame.h"
#include "commands.h"
#include "explore/keeper.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MAX_PORT = 65535, MAX_TIMEOUT_S = 3600 };

static const option play_options[] = {
    COMMAND_OPTION("no-open", 0, OPTION_SWITCH, NULL, "do not open it in a browser"),
    COMMAND_OPTION("port", 0, OPTION_NUMBER, "N", "listen on this port (default: any free one)"),
    COMMAND_OPTION("timeout", 0, OPTION_SECONDS, "SECONDS", "stop a run after this (default 5)"),
    COMMAND_OPTION("help", 'h', OPTION_SWITCH, NULL, "print this"),
    {0},
};

static int print_help(void)
{
    puts("Usage: rondo play [OPTIONS] [FILE]\n"
         "\n"
         "Serves an editor beside the player, with lessons, and opens it if there is a display.\n"
         "FILE is written only on Save. Code runs as you, so the server listens on loopback alone\n"
         "and its URL is a secret. Ctrl-C ends it. The status is 0, or 2 for an error.\n"
         "\n"
         "Options:");
    options_print_help(play_options);
    puts("\nExample:\n  rondo play\n  rondo play --no-open --port=8080 app.js");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : command_cannot_write(NULL);
}

/* How the server starts each run: under a keeper, so that nothing outlives the run or the server.
 */
static int run_kept(char **words)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && keeper_enter())
        execv(words[0], words);
    cli_complain("cannot start a run: %s", g_strerror(errno));
    return STATUS_ERROR;
}

static bool check_line(const command_line *line)
{
    const char *const *args = line->options.args;
    if (line->exec_argv[0])
        return cli_complain("play takes no %s", line->exec_argv[0]);
    if (args[0] && args[1])
        return cli_complain("play takes one FILE, and options come before it: %s", args[1]);
    if (command_number(line, "port", 0) > MAX_PORT)
        return cli_complain("--port must be from 0 to %d", MAX_PORT);
    return command_timeout_s(line, 0) <= MAX_TIMEOUT_S ||
           cli_complain("--timeout must be %d at most", MAX_TIMEOUT_S);
}

/* NODE_OPTIONS is for the programs that the server runs, so it gets none of those flags. */
static int serve(const command_line *line)
{
    g_autoptr(GArray) flags = g_array_new(TRUE, TRUE, sizeof(runtime_flag));
    g_array_append_vals(flags, &(runtime_flag){.name = "play"}, 1);
    for (const option *row = play_options; row->name; row++) {
        const runtime_flag *given = command_line_find(line, row->name);
        if (given)
            g_array_append_vals(flags, given, 1);
    }
    runtime_options server = line->options;
    server.flags = &g_array_index(flags, runtime_flag, 0);
    return runtime_run(&server);
}

int command_play(const char *argv0, char **words)
{
    if (!g_strcmp0(words[0], "--kept") && words[1])
        return run_kept(words + 1);
    const option *const tables[] = {play_options, program_options, NULL};
    command_line line;
    int status = STATUS_ERROR;
    if (command_line_parse(&line, tables, argv0, words)) {
        if (command_line_find(&line, "help"))
            status = print_help();
        else if (check_line(&line))
            status = serve(&line);
    }
    command_line_close(&line);
    return status;
}
