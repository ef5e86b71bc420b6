/* --run: a script of the nearest package.json, with no pre and post scripts, as in Node. */
#ifndef RONDO_CLI_PACKAGE_SCRIPT_H
#define RONDO_CLI_PACKAGE_SCRIPT_H

/*
 * Enters the package's folder and sets the script's variables. Returns the line for the shell, with
 * `args` after it, which the caller frees, or NULL having complained.
 */
char *package_script_prepare(const char *name, const char *const *args);

#endif
