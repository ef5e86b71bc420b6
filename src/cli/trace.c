/* rondo trace: runs a program and writes down each step. */
#include "commands.h"
#include "traced_run.h"

#include <stdio.h>

static const option trace_options[] = {
    COMMAND_OPTION("output", 'o', OPTION_TEXT, "OUT", "write the trace to OUT"),
    COMMAND_OPTION("no-calls", 0, OPTION_SWITCH, NULL,
                   "leave out calls and lines, which is faster"),
    {0},
};

static bool write_line(void *out, const char *line, size_t size)
{
    return fwrite(line, 1, size, out) == size && fputc('\n', out) != EOF;
}

int command_trace(const char *argv0, char **words)
{
    const option *const tables[] = {trace_options, program_options, NULL};
    command_line line;
    int status = STATUS_BAD_OPTION;
    if (command_line_parse(&line, tables, argv0, words)) {
        const runtime_flag *output = command_line_find(&line, "output");
        FILE *out = output ? fopen(output->value, "we") : stdout;
        trace_settings settings = {.has_calls = !command_line_find(&line, "no-calls"),
                                   .takes_output = !output,
                                   .event_limit = DEFAULT_EVENT_LIMIT};
        traced_run run = {&line.options, settings, .data = out, .on_line = write_line};
        status = out ? traced_run_wait(&run) : -1;
        if (status < 0 || fclose(out) != 0)
            status = cli_complain("cannot write the trace") + 2;
    }
    command_line_close(&line);
    return status;
}
