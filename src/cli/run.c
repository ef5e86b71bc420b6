/* The command with no name: runs a program as node would. */
#include "command_frame.h"
#include "commands.h"
#include "explore/inside/steered.h"
#include "launch.h"
#include "lookup.h"
#include "node_link.h"
#include "record/watch.h"
#include "time_options.h"
#include "trace/actors.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

const option run_options[] = {
    {"eval", "CODE", "run CODE in place of a file", OPTION_TEXT, 'e', true, OPTION_OF_THREAD},
    {"print", "CODE", "run CODE and print its value", OPTION_OPTIONAL_TEXT, 'p', true,
     OPTION_OF_THREAD},
    {"check", NULL, "check the syntax and run nothing", OPTION_SWITCH, 'c', true, OPTION_OF_THREAD},
    {"interactive", NULL, "start the REPL, even if the input is not a terminal", OPTION_SWITCH, 'i',
     true, OPTION_OF_THREAD},
    COMMAND_OPTION("run", 0, OPTION_TEXT, "SCRIPT", "run a script of package.json"),
    {"version", NULL, "print rondo's version", OPTION_SWITCH, 'v', true, OPTION_OF_PROCESS},
    {"help", NULL, "print this", OPTION_SWITCH, 'h', true, OPTION_OF_PROCESS},
    {0},
};

static void print_help(void)
{
    puts("rondo runs JavaScript on an event loop with exactly Node's order.\n"
         "\n"
         "Usage: rondo [OPTIONS] FILE [ARGS]\n"
         "       rondo [OPTIONS] PAGE.html      (on a browser's loop)\n"
         "       rondo [OPTIONS] -e CODE [--] [ARGS]\n"
         "       rondo [OPTIONS] - [ARGS]       (the program is standard input)\n"
         "       rondo [OPTIONS]                (the REPL)\n"
         "       rondo [OPTIONS] COMMAND [ARGS] (such as `npm test`, with rondo as its node)\n"
         "       rondo TOOL [OPTIONS] FILE|COMMAND [ARGS]\n"
         "\n"
         "Commands that are tools (each has its own --help; a file of such a name runs as "
         "./trace):");
    commands_print_list();
    puts("\nOptions:");
    options_print_help(run_options);
    options_print_help(time_options);
    puts("\nOptions of a program, which every command but play takes too:");
    options_print_help(program_options);
    puts("\n"
         "Environment:\n"
         "  NODE_OPTIONS         options that come before those of the command line\n"
         "  NODE_PATH            more folders to look for modules in, parted by colons\n"
         "  PATH                 where a COMMAND is looked for, after node_modules/.bin\n"
         "  RONDO_REPL_HISTORY   the REPL's history (default ~/.rondo_history; empty for none)\n"
         "  UV_THREADPOOL_SIZE   threads for file work (default 4)\n"
         "\n"
         "Example:\n"
         "  rondo -e 'setTimeout(console.log, 0, 2); process.nextTick(console.log, 1)'");
}

static int run(const command_line *line)
{
    if (command_line_find(line, "version")) {
        puts(node_link_path() ? "v" NODE_VERSION : "v" RONDO_VERSION);
    } else if (command_line_find(line, "help")) {
        print_help();
    } else if (command_line_find(line, "check") &&
               (command_line_find(line, "eval") || command_line_find(line, "print"))) {
        cli_complain("either --check or --eval can be used, not both");
        return STATUS_BAD_OPTION;
    } else if (g_getenv("NODE_V8_COVERAGE") && *g_getenv("NODE_V8_COVERAGE")) {
        cli_complain("NODE_V8_COVERAGE is set, and rondo cannot measure coverage");
        return STATUS_BAD_OPTION;
    } else {
        steered_join(!watch_is_on());
        traced_actor_join();
        command_doctor_join();
        return runtime_run(&line->options);
    }
    if (fflush(stdout) == 0)
        return EXIT_SUCCESS;
    cli_complain("cannot write to standard output: %s", g_strerror(errno));
    return EXIT_FAILURE;
}

int command_run(const char *argv0, char **words)
{
    const option *const tables[] = {run_options, time_options, program_options, NULL};
    command_line line;
    int status = STATUS_BAD_OPTION;
    if (command_line_parse(&line, tables, argv0, words)) {
        if (command_line_find(&line, "run"))
            status = launch_script(&line, tables);
        else if (lookup_is_command(&line) && !command_line_find(&line, "schedule"))
            status = launch_command(&line, tables);
        else if (time_options_apply(&line, tables, words))
            status = command_line_find(&line, "schedule") ? launch_within(&line, tables, run)
                                                          : run(&line);
        else if (command_line_find(&line, "schedule"))
            status = STATUS_ERROR;
    }
    command_line_close(&line);
    return status;
}
