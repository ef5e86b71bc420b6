#include "command_frame.h"

#include "commands.h"
#include "launch.h"
#include "page_options.h"
#include "report/whole_file.h"
#include "schedule/blocking.h"
#include "schedule/latencies.h"
#include "time_options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const option shared_options[] = {
    COMMAND_OPTION("timeout", 0, OPTION_SECONDS, "SECONDS", "stop the program after this long"),
    COMMAND_OPTION("help", 'h', OPTION_SWITCH, NULL, "print this"),
    {0},
};

static int print_help(const command_frame *frame)
{
    printf("Usage: rondo %s [OPTIONS] %s\n", frame->name, frame->operands);
    if (frame->takes_command)
        printf("       rondo %s [OPTIONS] COMMAND [ARGS]\n", frame->name);
    printf("\n%s\n\nOptions:\n", frame->about);
    options_print_help(frame->options);
    for (const option *row = time_options; !frame->steers_by_itself && row->name; row++)
        if (!frame->refused || !g_strv_contains(frame->refused, row->name))
            options_print_help((option[]){*row, {0}});
    options_print_help(shared_options);
    printf("\nThe options of a program, such as --env-file, work too: `rondo --help` lists them.\n"
           "\nExample:\n  %s\n",
           frame->example);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : command_cannot_write(NULL);
}

static bool check_refused(const command_frame *frame, const command_line *line)
{
    for (const char *const *name = frame->refused; name && *name; name++) {
        /* A page brings its loop, which the user need not have asked for. */
        bool is_implied = g_str_equal(*name, "loop") && command_line_has_page(line);
        if (!is_implied && command_line_find(line, *name))
            return cli_complain("%s takes no --%s", frame->name, *name);
    }
    return true;
}

int command_frame_run(const command_frame *frame, const char *argv0, char **words)
{
    const option *const tables[] = {frame->options, shared_options, program_options,
                                    frame->steers_by_itself ? NULL : time_options, NULL};
    if (frame->steers_by_itself) {
        blocking_share_lengths();
        latencies_share();
    }
    command_line line;
    int status = frame->bad_usage_status ? frame->bad_usage_status : STATUS_ERROR;
    if (command_line_parse(&line, tables, argv0, words)) {
        if (command_line_find(&line, "help"))
            status = print_help(frame);
        else if (!check_refused(frame, &line) ||
                 (!frame->steers_by_itself && !time_options_apply(&line, tables, words)))
            status = STATUS_ERROR;
        else if (line.options.args[0] || command_line_find(&line, "test"))
            status =
                frame->takes_command ? launch_within(&line, tables, frame->run) : frame->run(&line);
        else
            cli_complain("%s needs a %.*s (`rondo %s --help` has an example, and `rondo ./%s` "
                         "runs a file of that name)",
                         frame->name, (int)strcspn(frame->operands, " "), frame->operands,
                         frame->name, frame->name);
    }
    command_line_close(&line);
    return status;
}

const command_line *command_as_typed(const command_line *line)
{
    return line->typed ? line->typed : line;
}

const char *command_text(const command_line *line, const char *name)
{
    const runtime_flag *flag = command_line_find(line, name);
    return flag ? flag->value : NULL;
}

uint64_t command_number(const command_line *line, const char *name, uint64_t otherwise)
{
    const char *text = command_text(line, name);
    return text ? g_ascii_strtoull(text, NULL, 10) : otherwise;
}

double command_timeout_s(const command_line *line, double otherwise)
{
    const char *text = command_text(line, "timeout");
    return text ? g_ascii_strtod(text, NULL) : otherwise;
}

bool command_check_program(const command_line *line)
{
    const char *file = line->options.args[0];
    static const char *const fileless[] = {"test", "eval", "print", NULL};
    if (command_line_has_any(line, fileless) || g_str_equal(file, "-") || access(file, R_OK) == 0)
        return true;
    int error = errno;
    g_autofree char *completed = g_strconcat(file, ".js", NULL);
    return access(completed, R_OK) == 0 ||
           cli_complain("cannot read %s: %s", file, g_strerror(error));
}

static bool is_operand(const command_line *line, const char *path)
{
    struct stat input, output;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return false;
    for (const char *const *word = line->options.args; *word; word++) {
        if (stat(*word, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return true;
    }
    return false;
}

bool command_check_output(const command_line *line, const char *path, output_kind kind)
{
    if (!path)
        return true;
    if (is_operand(line, path))
        return cli_complain("writing %s would replace the input; name another file with -o", path);
    if (output_is_stream(path) || output_may_replace(path, kind))
        return true;
    if (errno == EEXIST)
        return cli_complain("%s exists and is not %s of rondo's; remove it, or name another file "
                            "with -o",
                            path, output_kind_name(kind));
    command_cannot_write(path);
    return false;
}

char *command_default_output(const command_line *line, const char *ending)
{
    const char *file = command_as_typed(line)->options.args[0];
    g_autofree char *name = g_path_get_basename(!file               ? "test"
                                                : strcmp(file, "-") ? file
                                                                    : "stdin");
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return g_strconcat(name, ending, NULL);
}

int command_cannot_write(const char *path)
{
    cli_complain("cannot write to %s: %s", path ? path : "standard output",
                 errno == EEXIST ? "another file has taken that name, and is kept"
                                 : g_strerror(errno));
    return STATUS_ERROR;
}
