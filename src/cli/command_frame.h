/* What the named commands share: their options, their --help, and the checks before they run. */
#ifndef RONDO_CLI_COMMAND_FRAME_H
#define RONDO_CLI_COMMAND_FRAME_H

#include "options.h"
#include "report/output_kind.h"

enum { STATUS_ERROR = 2 };

typedef struct {
    const char *name;
    const char *operands; /* such as "FILE [ARGS]"; the first is required, except with --test */
    const char *about;    /* a paragraph, with its exit statuses */
    const char *example;
    const option *options;      /* beside --help, --timeout and the program's */
    int bad_usage_status;       /* 0 stands for STATUS_ERROR */
    bool steers_by_itself;      /* it does not take the time options */
    const char *const *refused; /* shared options that it does not take; ends with NULL */
    bool takes_command;         /* a COMMAND such as `npm test` may stand for the operands */
    int (*run)(const command_line *line);
} command_frame;

/* Reads the line, and prints the help or runs the command. Returns the exit status. */
int command_frame_run(const command_frame *frame, const char *argv0, char **words);

/* The line as the user gave it, before a COMMAND was turned into a program. */
const command_line *command_as_typed(const command_line *line);

/* The value of an option's last use, or NULL. */
const char *command_text(const command_line *line, const char *name);
uint64_t command_number(const command_line *line, const char *name, uint64_t otherwise);
double command_timeout_s(const command_line *line, double otherwise);

/* False, having complained, if node would find no program by the name of FILE. */
bool command_check_program(const command_line *line);
/*
 * False, having complained, if `path` holds an operand or anything but output
 * of this kind. `path` may be NULL.
 */
bool command_check_output(const command_line *line, const char *path, output_kind kind);
/* FILE's name, with no folder and `ending` in place of its own. The caller frees it. */
char *command_default_output(const command_line *line, const char *ending);
/* Complains by errno, and returns STATUS_ERROR. A NULL `path` is standard output. */
int command_cannot_write(const char *path);

#endif
