/* Each command has a file of its own, and a row in main.c. See also command_frame.h. */
#ifndef RONDO_CLI_COMMANDS_H
#define RONDO_CLI_COMMANDS_H

#include "options.h"

/* `words` is what follows the command's name, and ends with NULL. Returns the exit status. */
typedef int command_function(const char *argv0, char **words);

command_function command_run, command_view, command_compare, command_explore, command_replay,
    command_trace;
command_function command_doctor, command_play;

/* A line for each named command, for --help. */
void commands_print_list(void);

/* Node's options, for every command that runs a program. */
extern const option program_options[];
extern const option node_options[];
/* Those of `rondo FILE` alone, such as --eval. */
extern const option run_options[];

runtime_options_reader worker_options_read;

/* For a plain run: if a process under `doctor` has started it, it is watched too. */
void command_doctor_join(void);

#endif
