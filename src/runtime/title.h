/* What `ps` and `top` call the process. */
#ifndef RONDO_TITLE_H
#define RONDO_TITLE_H

/* Keeps the memory of main's arguments for the title, and returns a copy to use in their place. */
char **title_take_arguments(char **argv);
/* It is cut to the length that the command line had. Returns 0 or a negative errno. */
int title_set(const char *title);

#endif
