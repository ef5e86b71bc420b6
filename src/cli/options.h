/* Reads a command line by tables of options. As everywhere in GLib, lack of memory is fatal. */
#ifndef RONDO_CLI_OPTIONS_H
#define RONDO_CLI_OPTIONS_H

#include "runtime/runtime.h"

#include <glib.h>

enum { STATUS_BAD_OPTION = 9 };

/* Holds the options that came before a COMMAND. Scripts overwrite NODE_OPTIONS, so it cannot. */
#define TREE_OPTIONS "RONDO_NODE_OPTIONS"

typedef enum {
    OPTION_SWITCH,
    OPTION_TEXT,
    OPTION_OPTIONAL_TEXT,
    OPTION_NUMBER,  /* whole, and not negative */
    OPTION_SECONDS, /* above 0, and may have a fraction */
    OPTION_CHOICE,  /* one of the words in value_name, which are parted by | */
    OPTION_LIST,    /* text, and may be repeated */
    OPTION_ALIAS,   /* another name for the word in value_name */
    /* These would change behaviour and are not implemented, so they are refused by name. */
    OPTION_LACKING_SWITCH,
    OPTION_LACKING_TEXT,
} option_kind;

typedef enum {
    OPTION_OF_THREAD,  /* a worker may have its own */
    OPTION_OF_PROCESS, /* a worker has its parent's */
    OPTION_OF_COMMAND, /* left out of process.execArgv, which a forked child is given */
} option_scope;

typedef struct {
    const char *name;
    const char *value_name;
    const char *help; /* NULL keeps it out of --help */
    option_kind kind;
    char letter;
    bool not_in_environment; /* refused in NODE_OPTIONS */
    option_scope scope;
} option;

/* An option of a command such as `trace`, and not of the program that it runs. */
#define COMMAND_OPTION(name, letter, kind, value_name, help)                                       \
    {                                                                                              \
        name, value_name, help, kind, letter, true, OPTION_OF_COMMAND                              \
    }

typedef struct command_line {
    runtime_options options;
    /* If a COMMAND stood for this line, the one that named it. */
    const struct command_line *typed;
    GArray *flags;
    GStrv exec_argv;
    GStrv variable_words, environment_words, tree_words;
} command_line;

/*
 * Reads NODE_OPTIONS, then the options that `words` begins with. `tables` and `words` end with
 * NULL, and each table with {0}. False if it has reported a bad option. Close the line either way.
 */
bool command_line_parse(command_line *line, const option *const *tables, const char *argv0,
                        char **words);

typedef struct {
    char **words, **environment;
    enum {
        FOR_PROCESS,
        FOR_WORKER, /* the words may hold only options of a thread */
        FOR_HEIR,   /* a worker that is given its parent's words */
    } reader;
} option_source;

/* The same from any source. It reports nothing, and the caller frees `problem`. */
bool command_line_read(command_line *line, const option *const *tables, const char *argv0,
                       option_source source, char **problem);
void command_line_close(command_line *line);

/* The last use of an option, or NULL. */
const runtime_flag *command_line_find(const command_line *line, const char *name);
/* `names` ends with NULL. */
bool command_line_has_any(const command_line *line, const char *const *names);

/* The row for a word such as -r or --require=x, in `tables` or else in node_options, or NULL. */
const option *options_find(const option *const *tables, const char *word);
void options_print_help(const option *table);

/* Writes "rondo: MESSAGE" to standard error, with control characters as text. Returns false. */
bool cli_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
