/* rondo trace: runs a program and writes down each step, or does the same for a saved trace. */
#include "commands.h"
#include "recording.h"
#include "report/terminal.h"
#include "report/whole_file.h"
#include "trace/report/trace_writer.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUTPUT_BUFFER_SIZE = 16 * 1024 };

typedef enum { FORMAT_TEXT, FORMAT_JSONL, FORMAT_PERFETTO } trace_format;

static const option trace_options[] = {
    COMMAND_OPTION("output", 'o', OPTION_TEXT, "OUT",
                   "write the steps to OUT, and leave the program's output alone"),
    COMMAND_OPTION("format", 0, OPTION_CHOICE, "text|jsonl|perfetto",
                   "the default is text, or by OUT's ending: .jsonl, .json"),
    NO_CALLS_OPTION,
    RECORDING_OPTIONS,
    {0},
};

static trace_format format_of(const command_line *line, const char *path)
{
    const char *name = command_text(line, "format"), *ending = path ? strrchr(path, '.') : NULL;
    if (name)
        return g_str_equal(name, "jsonl")      ? FORMAT_JSONL
               : g_str_equal(name, "perfetto") ? FORMAT_PERFETTO
                                               : FORMAT_TEXT;
    if (ending && g_ascii_strcasecmp(ending, ".jsonl") == 0)
        return FORMAT_JSONL;
    return ending && g_ascii_strcasecmp(ending, ".json") == 0 ? FORMAT_PERFETTO : FORMAT_TEXT;
}

static trace_reader *writer_of(trace_format format, FILE *out)
{
    if (format == FORMAT_TEXT)
        return trace_writer_of_text(out, terminal_has_colour(out));
    return format == FORMAT_JSONL ? trace_writer_of_lines(out) : trace_writer_of_perfetto(out);
}

/* A reader that has seen enough, such as `head`, is nothing to complain of. */
static int fail_to_write(const char *path, int error)
{
    errno = error;
    return error == EPIPE ? 128 + SIGPIPE : command_cannot_write(path);
}

/* ---- A program ---- */

typedef struct {
    FILE *out;
    trace_reader *writer; /* NULL where the lines go out unread */
    int error;
} sink;

static bool is_sound(sink *self)
{
    if (self->error == 0 && ferror(self->out))
        self->error = errno;
    return self->error == 0;
}

static bool take_line(void *data, const char *line, size_t size)
{
    sink *self = data;
    if (self->writer) {
        (void)trace_reader_take(self->writer, line, size);
    } else {
        (void)fwrite_unlocked(line, 1, size, self->out);
        (void)putc_unlocked('\n', self->out);
    }
    return is_sound(self);
}

static bool take_lines(void *data, const char *lines, size_t size)
{
    sink *self = data;
    (void)fwrite_unlocked(lines, 1, size, self->out);
    return is_sound(self);
}

static void flush(void *data)
{
    sink *self = data;
    (void)fflush(self->out);
    (void)is_sound(self);
}

/* What passes the trace by, such as a child's output, must not land within the JSON. */
static void give_up_standard_output(void *data)
{
    (void)data;
    if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        _exit(STATUS_ERROR);
}

static int trace_program(const command_line *line, const char *path, trace_format format)
{
    /* It is written in place, so that what has come survives even rondo's own death. */
    static char buffer[OUTPUT_BUFFER_SIZE];
    sink to = {.out = path ? output_open_in_place(path, OUTPUT_TRACE) : stdout};
    if (!to.out)
        return command_cannot_write(path);
    (void)setvbuf(to.out, buffer, _IOFBF, sizeof buffer);
    to.writer = format == FORMAT_JSONL ? NULL : writer_of(format, to.out);

    g_autoptr(recording) program = recording_new(line, NULL);
    traced_run run = recording_run(program);
    run.settings.takes_output = !path;
    run.tells_of_cut = path || format != FORMAT_TEXT;
    run.prepare_child = path || format == FORMAT_TEXT ? NULL : give_up_standard_output;
    run.data = &to;
    run.on_line = take_line;
    run.on_lines = to.writer ? NULL : take_lines;
    run.on_pause = flush;
    int status = traced_run_wait(&run);

    if (to.writer)
        trace_reader_free(to.writer);
    if (fclose(to.out) != 0 && to.error == 0)
        to.error = errno;
    if (to.error)
        return fail_to_write(path, to.error);
    return status < 0 ? STATUS_ERROR : status;
}

/* ---- A saved trace ---- */

static int convert(const char *saved, const char *path, trace_format format)
{
    whole_file file = {.stream = stdout};
    if (path && !whole_file_open(&file, path, OUTPUT_TRACE))
        return command_cannot_write(path);
    trace_reader *writer = writer_of(format, file.stream);
    bool is_read = read_saved_trace(saved, writer);
    trace_reader_free(writer);
    if (!is_read) {
        whole_file_abandon(&file);
        return STATUS_ERROR;
    }
    return whole_file_commit(&file) ? EXIT_SUCCESS : fail_to_write(path, errno);
}

static int trace(const command_line *line)
{
    const char *path = command_text(line, "output"), *const *args = line->options.args;
    if (g_strcmp0(path, "-") == 0)
        path = NULL;
    if (!command_check_output(line, path, OUTPUT_TRACE))
        return STATUS_ERROR;
    if (line->typed || !is_saved_trace(args[0]))
        return command_check_program(line) ? trace_program(line, path, format_of(line, path))
                                           : EXIT_FAILURE;
    if (!args[1])
        return check_nothing_to_run(line) ? convert(args[0], path, format_of(line, path))
                                          : STATUS_ERROR;
    cli_complain("a saved trace takes no arguments, and options come before it: %s", args[1]);
    return STATUS_ERROR;
}

int command_trace(const char *argv0, char **words)
{
    static const command_frame frame = {
        .name = "trace",
        .operands = "FILE [ARGS]",
        .about =
            "Runs FILE and prints each step of the loop, with the program's output in place.\n"
            "FILE may also be a saved .jsonl trace. The status is the program's, 124 if\n"
            "--timeout stopped it, or 2 if a trace cannot be read or written.\n\n"
            "Callbacks are numbered, and `from #3` names the one that scheduled it. Under each\n"
            "is what it did: + made, > queued, ~ changed, - ended, | printed, ! printed as an "
            "error.",
        .example = "rondo trace app.js\n  rondo trace -o app.json app.js    # for Perfetto",
        .options = trace_options,
        .bad_usage_status = STATUS_BAD_OPTION,
        .takes_command = true,
        .run = trace,
    };
    return command_frame_run(&frame, argv0, words);
}
