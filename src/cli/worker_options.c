/* A worker's own options, read by the tables of the command line. */
#include "commands.h"
#include "runtime/ordering.h"

typedef struct {
    command_line line; /* first, so that its options stand for the whole */
    GStrv words;
} worker_line;

static void release(runtime_options *options)
{
    worker_line *own = (worker_line *)options;
    command_line_close(&own->line);
    g_strfreev(own->words);
    g_free(own);
}

static bool is_of_process(const option *const *tables, const runtime_flag *flag)
{
    g_autofree char *word = g_strconcat("--", flag->name, NULL);
    const option *row = options_find(tables, word);
    return row && row->scope == OPTION_OF_PROCESS;
}

/* What holds for the whole process is the parent's, whatever the worker's NODE_OPTIONS says. */
static void inherit(command_line *line, const option *const *tables, const runtime_flag *parents)
{
    for (guint i = line->flags->len; i-- > 0;)
        if (is_of_process(tables, &g_array_index(line->flags, runtime_flag, i)))
            g_array_remove_index(line->flags, i);
    for (; parents->name; parents++)
        if (is_of_process(tables, parents))
            g_array_append_vals(line->flags, parents, 1);
    line->options.flags = &g_array_index(line->flags, runtime_flag, 0);
}

/* Programs pass process.execArgv on, and know nothing of --loop. It may name the present loop. */
static GStrv without_own_loop(char **words)
{
    const char *name = runtime_ordering()->name;
    g_autofree char *joined = g_strconcat("--loop=", name, NULL);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; *words; words++)
        if (g_str_equal(*words, "--loop") && g_strcmp0(words[1], name) == 0)
            words++;
        else if (!g_str_equal(*words, joined))
            g_strv_builder_add(kept, *words);
    return g_strv_builder_end(kept);
}

runtime_options *worker_options_read(const runtime_options *parent, char **words,
                                     char **environment, char **problem)
{
    const option *const tables[] = {run_options, program_options, NULL};
    worker_line *own = g_new0(worker_line, 1);
    own->words = words ? without_own_loop(words) : g_strdupv((char **)parent->exec_argv);
    option_source source = {own->words, environment, words ? FOR_WORKER : FOR_HEIR};
    if (!command_line_read(&own->line, tables, parent->argv0, source, problem)) {
        release(&own->line.options);
        return NULL;
    }
    inherit(&own->line, tables, parent->flags);
    own->line.options.args = parent->args;
    own->line.options.release = release;
    return &own->line.options;
}
