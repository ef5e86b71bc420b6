#include "recording.h"

#include <errno.h>
#include <string.h>

struct recording {
    const command_line *line;
    bool is_flat; /* `compare` goes by what the first thread does */
    runtime_options program;
    GArray *flags;
    GStrv exec_argv;
};

static void add_flag(recording *self, const char *name, const char *value)
{
    g_array_append_vals(self->flags, &(runtime_flag){.name = name, .value = value}, 1);
}

recording *recording_new(const command_line *line, const char *loop)
{
    recording *self = g_new(recording, 1);
    *self = (recording){line, loop != NULL, line->options,
                        g_array_new(TRUE, TRUE, sizeof(runtime_flag)), NULL};
    g_array_append_vals(self->flags, line->flags->data, line->flags->len);

    g_autoptr(GStrvBuilder) exec_argv = g_strv_builder_new();
    g_strv_builder_addv(exec_argv, (const char **)line->exec_argv);
    if (loop) {
        g_autofree char *word = g_strconcat("--loop=", loop, NULL);
        g_strv_builder_add(exec_argv, word);
        add_flag(self, "loop", loop);
    }
    self->exec_argv = g_strv_builder_end(exec_argv);
    self->program.exec_argv = (const char *const *)self->exec_argv;
    self->program.flags = &g_array_index(self->flags, runtime_flag, 0);
    return self;
}

void recording_free(recording *self)
{
    g_array_unref(self->flags);
    g_strfreev(self->exec_argv);
    g_free(self);
}

traced_run recording_run(const recording *self)
{
    const command_line *line = self->line;
    return (traced_run){
        .program = &self->program,
        .settings = {.has_calls = !command_line_find(line, "no-calls"),
                     .has_package_calls = command_line_find(line, "node-modules"),
                     .is_flat = self->is_flat,
                     .event_limit = command_number(line, "max-events", DEFAULT_EVENT_LIMIT)},
        .timeout_s = command_timeout_s(line, 0),
        .tells_of_cut = true,
    };
}

static bool begins_as_trace(const char *path)
{
    static const char header[] = "{\"format\":\"rondo-trace\"";
    /* Reading from a pipe would take the bytes from the program. */
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!stream)
        return false;
    char start[sizeof header + 2] = {0}; /* with room for a byte order mark */
    size_t size = fread(start, 1, sizeof start, stream);
    (void)fclose(stream);
    return memmem(start, size, header, strlen(header)) && start[0] != '/';
}

bool is_saved_trace(const char *path)
{
    const char *ending = path ? strrchr(path, '.') : NULL;
    /* A .json file is no program, so whoever names one has taken it for a trace. */
    if (ending && (!g_ascii_strcasecmp(ending, ".jsonl") || !g_ascii_strcasecmp(ending, ".json")))
        return true;
    return path && begins_as_trace(path);
}

bool check_nothing_to_run(const command_line *line)
{
    static const char *const of_a_run[] = {"no-calls",     "node-modules", "max-events", "timeout",
                                           "virtual-time", "schedule",     NULL};
    const char *const *name = of_a_run;
    while (*name && !command_line_find(line, *name))
        name++;
    return (!*name && !line->exec_argv[0]) ||
           cli_complain("a saved trace is not run again, so it takes no %s%s", *name ? "--" : "",
                        *name ? *name : line->exec_argv[0]);
}

bool read_saved_trace(const char *path, trace_reader *reader)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return cli_complain("cannot read %s: %s", path, g_strerror(errno));
    bool is_read = trace_reader_read(reader, stream);
    (void)fclose(stream);
    return is_read || cli_complain("%s %s", path, trace_reader_problem(reader));
}
