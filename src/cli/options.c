#include "options.h"

#include "commands.h"
#include "environment_options.h"
#include "node_link.h"
#include "page_options.h"
#include "report/terminal.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HELP_COLUMN = 34 };

/* The value of a switch that was given in its opposite spelling. */
static const char TAKEN_BACK[] = "";

typedef struct {
    const option *const *tables;
    GArray *flags;
    char **next;
    bool in_environment;
    GPtrArray *exec_argv; /* may be NULL */
    GString *foreign;     /* if not NULL, takes the words that are no option of a thread */
    char **problem;
} parser;

bool cli_complain(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *message = g_strdup_vprintf(format, list);
    va_end(list);

    g_autofree char *safe = terminal_safe(message);
    fprintf(stderr, "rondo: %s\n", safe);
    return false;
}

__attribute__((format(printf, 2, 3))) static bool refuse(parser *state, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    *state->problem = g_strdup_vprintf(format, list);
    va_end(list);
    return false;
}

/* Node takes --expose_gc for --expose-gc. */
static char *name_in(const char *word)
{
    return g_strdelimit(g_strndup(word, strcspn(word, "=")), "_", '-');
}

static const option *find_in(const option *table, const char *name)
{
    bool is_long = name[1] == '-';
    for (const option *row = table; row->name; row++)
        if (is_long ? g_str_equal(name + 2, row->name) : name[1] == row->letter && !name[2])
            return row;
    return NULL;
}

const option *options_find(const option *const *tables, const char *word)
{
    g_autofree char *name = name_in(word);
    const option *row = NULL;
    for (; *tables && !row; tables++)
        row = find_in(*tables, name);
    return row ? row : find_in(node_options, name);
}

static bool is_switch(const option *row)
{
    return row->kind == OPTION_SWITCH || row->kind == OPTION_LACKING_SWITCH;
}

static bool is_lacking(const option *row)
{
    return row->kind == OPTION_LACKING_SWITCH || row->kind == OPTION_LACKING_TEXT;
}

static bool has_opposite(const option *row)
{
    return is_switch(row) && !row->not_in_environment;
}

static char *opposite_of(const char *name)
{
    return g_str_has_prefix(name, "no-") ? g_strconcat("--", name + strlen("no-"), NULL)
                                         : g_strconcat("--no-", name, NULL);
}

/* The switch that `word` takes back, as --warnings does --no-warnings, or NULL. */
static const option *find_opposite(const option *const *tables, const char *word)
{
    g_autofree char *name = name_in(word);
    g_autofree char *opposite = name[1] == '-' ? opposite_of(name + 2) : NULL;
    const option *row = opposite ? options_find(tables, opposite) : NULL;
    return row && has_opposite(row) ? row : NULL;
}

/* Removes each flag that says TAKEN_BACK, and the earlier ones of its name. */
static void drop_taken_back(GArray *flags)
{
    for (guint i = 0; i < flags->len;) {
        runtime_flag flag = g_array_index(flags, runtime_flag, i++);
        for (guint at = flag.value == TAKEN_BACK ? i : 0; at-- > 0;) {
            if (g_array_index(flags, runtime_flag, at).name == flag.name) {
                g_array_remove_index(flags, at);
                i--;
            }
        }
    }
}

static bool check_value(parser *state, const option *row, const char *value)
{
    if (row->kind == OPTION_NUMBER &&
        !g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, NULL, NULL))
        return refuse(state, "invalid value for --%s: '%s' is no whole number", row->name, value);
    char *rest;
    if (row->kind == OPTION_SECONDS && (!(g_ascii_strtod(value, &rest) > 0) || *rest))
        return refuse(state, "invalid value for --%s: '%s' is no number of seconds above 0",
                      row->name, value);
    if (row->kind != OPTION_CHOICE)
        return true;
    g_auto(GStrv) choices = g_strsplit(row->value_name, "|", -1);
    return g_strv_contains((const char *const *)choices, value) ||
           refuse(state, "invalid value for --%s: '%s' is none of %s", row->name, value,
                  row->value_name);
}

static bool is_option(const char *word)
{
    return word && word[0] == '-' && word[1];
}

static bool parse_option(parser *state, const char *word)
{
    char **first = state->next - 1;
    const char *spelling = word;
    const option *row = options_find(state->tables, word);
    if (row && row->kind == OPTION_ALIAS)
        row = options_find(state->tables, spelling = row->value_name);
    const option *opposite = row ? NULL : find_opposite(state->tables, spelling);
    if (opposite)
        row = opposite;
    if (state->in_environment && (!row || row->not_in_environment))
        return refuse(state, "%s is not allowed in NODE_OPTIONS", word);
    bool is_default = opposite && is_lacking(opposite);
    if (state->foreign && (!row || (row->scope != OPTION_OF_THREAD && !is_default))) {
        g_string_append_printf(state->foreign, "%s%s", state->foreign->len ? ", " : "", word);
        return true;
    }
    if (!row)
        return refuse(state, "bad option: %s (`rondo --help` lists the options)", word);
    if (is_lacking(row) && !opposite)
        return refuse(state, "--%s%s is an option of Node's that rondo does not implement",
                      row->name, state->in_environment ? ", in NODE_OPTIONS," : "");

    const char *equals = strchr(word, '=');
    runtime_flag flag = {row->name, equals ? equals + 1 : NULL, row->kind == OPTION_LIST};
    if (is_switch(row) && equals)
        return refuse(state, "--%s takes no argument", row->name);
    if (!is_switch(row) && !equals && *state->next && !is_option(*state->next))
        flag.value = *state->next++;
    if (!flag.value && !is_switch(row) && row->kind != OPTION_OPTIONAL_TEXT)
        return refuse(state, "%s requires an argument", word);
    if (opposite)
        flag.value = TAKEN_BACK;
    g_array_append_val(state->flags, flag);
    for (; state->exec_argv && row->scope != OPTION_OF_COMMAND && first < state->next; first++)
        g_ptr_array_add(state->exec_argv, *first);
    return check_value(state, row, flag.value);
}

/* Stops at the first word that is no option, or at "--". */
static bool parse_options(parser *state)
{
    while (is_option(*state->next) && !g_str_equal(*state->next, "--")) {
        const char *word = *state->next++;
        if (!parse_option(state, g_str_equal(word, "-pe") ? "-p" : word))
            return false;
    }
    return true;
}

static bool parse_node_options(parser *state, const char *text, GStrv *words)
{
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(text, NULL, words, &error))
        return error->code == G_SHELL_ERROR_EMPTY_STRING ||
               refuse(state, "invalid value for NODE_OPTIONS: its quotes do not match");
    state->next = *words;
    return parse_options(state) &&
           (!*state->next || refuse(state, "%s is not allowed in NODE_OPTIONS", *state->next));
}

/* These go in front of the line's own, which are read first as they can name an env file. */
static bool parse_environment(command_line *line, const option *const *tables, option_source source,
                              char **problem)
{
    g_autofree char *text = g_strdup(g_environ_getenv(source.environment, "NODE_OPTIONS"));
    if (!text && source.reader == FOR_PROCESS)
        text = options_in_env_files(&g_array_index(line->flags, runtime_flag, 0));
    g_autoptr(GArray) flags = g_array_new(TRUE, TRUE, sizeof(runtime_flag));
    line->variable_words = options_in_variables(source.environment);
    parser state = {tables, flags, line->variable_words, true, .problem = problem};
    const char *of_tree =
        node_link_path() ? g_environ_getenv(source.environment, TREE_OPTIONS) : NULL;
    bool is_valid = parse_options(&state) &&
                    (!text || parse_node_options(&state, text, &line->environment_words)) &&
                    (!of_tree || parse_node_options(&state, of_tree, &line->tree_words));
    g_array_prepend_vals(line->flags, flags->data, flags->len);
    return is_valid;
}

static char **list_environment_options(void)
{
    const option *const tables[] = {program_options, node_options};
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const option *row = tables[i]; row->name; row++) {
            g_autofree char *word = g_strconcat("--", row->name, NULL);
            g_autofree char *opposite = opposite_of(row->name);
            if (!row->not_in_environment && !is_lacking(row))
                g_strv_builder_add(words, word);
            if (!row->not_in_environment && row->letter)
                g_strv_builder_add(words, (char[]){'-', row->letter, '\0'});
            if (has_opposite(row))
                g_strv_builder_add(words, opposite);
        }
    }
    return g_strv_builder_end(words);
}

bool command_line_read(command_line *line, const option *const *tables, const char *argv0,
                       option_source source, char **problem)
{
    *line = (command_line){.flags = g_array_new(TRUE, TRUE, sizeof(runtime_flag))};
    g_autoptr(GString) foreign = source.reader == FOR_WORKER ? g_string_new(NULL) : NULL;
    parser state = {tables, line->flags, source.words, false, g_ptr_array_new(), foreign, problem};
    bool is_valid = parse_options(&state) &&
                    (!foreign || !foreign->len || refuse(&state, "%s", foreign->str)) &&
                    parse_environment(line, tables, source, problem);
    g_ptr_array_add(state.exec_argv, NULL);
    line->exec_argv = (GStrv)g_ptr_array_free(state.exec_argv, FALSE);
    if (!is_valid)
        return false;

    if (*state.next && g_str_equal(*state.next, "--"))
        state.next++;
    drop_taken_back(line->flags);
    line->options = (runtime_options){
        .argv0 = argv0,
        .node_path = node_link_path(),
        .exec_argv = (const char *const *)line->exec_argv,
        .args = (const char *const *)state.next,
        .flags = &g_array_index(line->flags, runtime_flag, 0),
        .list_environment_options = list_environment_options,
        .read_for_worker = worker_options_read,
    };
    return true;
}

bool command_line_parse(command_line *line, const option *const *tables, const char *argv0,
                        char **words)
{
    g_autofree char *problem = NULL;
    option_source source = {words, environ, FOR_PROCESS};
    if (command_line_read(line, tables, argv0, source, &problem))
        problem = page_options_apply(line);
    return !problem || cli_complain("%s", problem);
}

void command_line_close(command_line *line)
{
    g_array_unref(line->flags);
    g_free((void *)line->exec_argv);
    g_strfreev(line->variable_words);
    g_strfreev(line->environment_words);
    g_strfreev(line->tree_words);
}

const runtime_flag *command_line_find(const command_line *line, const char *name)
{
    const runtime_flag *found = NULL;
    for (const runtime_flag *flag = line->options.flags; flag->name; flag++)
        if (g_str_equal(flag->name, name))
            found = flag;
    return found;
}

bool command_line_has_any(const command_line *line, const char *const *names)
{
    while (*names && !command_line_find(line, *names))
        names++;
    return *names;
}

void options_print_help(const option *table)
{
    for (const option *row = table; row->name; row++) {
        if (!row->help)
            continue;
        int width = row->letter ? printf("  -%c, ", row->letter) : printf("      ");
        width += printf("--%s", row->name);
        if (row->value_name)
            width += printf("=%s", row->value_name);
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", row->help);
    }
}
