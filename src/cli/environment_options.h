/* The options that come from the environment, and not from a command line. */
#ifndef RONDO_CLI_ENVIRONMENT_OPTIONS_H
#define RONDO_CLI_ENVIRONMENT_OPTIONS_H

#include "runtime/runtime.h"

/*
 * NODE_OPTIONS as the env files among `flags` set it, or NULL. The caller frees it. The program
 * loads those files itself, but too late for options.
 */
char *options_in_env_files(const runtime_flag *flags);

/* The options that variables such as NODE_PRESERVE_SYMLINKS stand for, as GStrv for the caller. */
char **options_in_variables(char **environment);

#endif
