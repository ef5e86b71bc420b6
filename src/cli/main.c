/* Prepares the process, then hands the command line to its command. */
#include "commands.h"
#include "inherited_state.h"
#include "node_link.h"
#include "runtime/title.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *name;
    command_function *function;
    const char *summary;
} command;

/* The last row has no name, and takes every line that no other does. */
static const command commands[] = {
    {"trace", command_trace, "print each step of the loop as FILE runs"},
    {"view", command_view, "write a page that plays a run of FILE step by step"},
    {"compare", command_compare, "run FILE on all three loops, and explain where they part"},
    {"explore", command_explore, "search the legal orders for one in which FILE fails"},
    {"replay", command_replay, "run an order that explore has found"},
    {"doctor", command_doctor, "say why FILE is stuck, slow, still alive or gone too soon"},
    {"play", command_play, "edit code beside the player in a browser, with lessons"},
    {NULL, command_run, NULL},
};

void commands_print_list(void)
{
    for (const command *row = commands; row->name; row++)
        printf("  %-9s %s\n", row->name, row->summary);
}

/* Otherwise the first file opened would become standard output. */
static bool open_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd)
            return false;
    return true;
}

int main(int argc, char **argv)
{
    if (!open_standard_descriptors() || !inherited_state_replace()) {
        cli_complain("cannot prepare the process: %s", g_strerror(errno));
        return EXIT_FAILURE;
    }
    argv = title_take_arguments(argv);
    node_link_detect(argv[0]);

    char **words = argc > 0 ? argv + 1 : argv;
    const command *chosen = commands;
    while (chosen->name && (node_link_path() || g_strcmp0(chosen->name, *words) != 0))
        chosen++;
    return chosen->function(argc > 0 ? argv[0] : "rondo", chosen->name ? words + 1 : words);
}
