#include "command.h"

#include "record/effects.h"
#include "record/watch.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static void free_strings(char *const *strings)
{
    for (size_t i = 0; strings && strings[i]; i++)
        free(strings[i]);
    free((void *)strings);
}

static bool read_string(js_value value, const char **out)
{
    return value && (!js_is_string(value) || (*out = js_to_c_string(value, NULL)));
}

static bool read_strings(js_value list, char *const **out)
{
    if (!list || js_is_undefined(list))
        return list != NULL;
    uint32_t count = js_length(list);
    char **strings = calloc((size_t)count + 1, sizeof *strings);
    if (!(*out = strings))
        return js_throw_out_of_memory();
    for (uint32_t i = 0; i < count; i++) {
        js_value item = js_get_index(list, i);
        if (!item || !(strings[i] = js_to_c_string(item, NULL)))
            return false;
    }
    return true;
}

static bool read_fds(js_value list, command *self)
{
    if (!list)
        return false;
    uint32_t count = js_length(list);
    /* The second half is for the options. */
    self->pipes = calloc(2 * (size_t)count + 1, sizeof *self->pipes);
    if (!self->pipes)
        return js_throw_out_of_memory();
    self->options.fds = self->pipes + count;
    self->options.fd_count = (int)count;
    for (uint32_t i = 0; i < count; i++) {
        js_value fd = js_get_index(list, i);
        if (!fd)
            return false;
        self->pipes[i] = -1;
        self->pipes[count + i] = js_to_int(fd);
    }
    return true;
}

bool command_read(command *self, js_value description)
{
    *self = (command){0};
    rondo_child_options *options = &self->options;
    js_value uid = js_get(description, "uid");
    js_value gid = uid ? js_get(description, "gid") : NULL;
    js_value detached = gid ? js_get(description, "detached") : NULL;
    if (!detached)
        return false;
    options->flags = (js_is_true(detached) ? RONDO_CHILD_DETACHED : 0) |
                     (js_is_number(uid) ? RONDO_CHILD_SET_UID : 0) |
                     (js_is_number(gid) ? RONDO_CHILD_SET_GID : 0);
    options->uid = js_to_int(uid);
    options->gid = js_to_int(gid);
    return read_string(js_get(description, "file"), &options->file) &&
           read_string(js_get(description, "cwd"), &options->cwd) &&
           read_strings(js_get(description, "args"), &options->args) &&
           read_strings(js_get(description, "env"), &options->env) &&
           read_fds(js_get(description, "fds"), self);
}

static bool is_script(const rondo_child_options *options)
{
    return g_strv_length((char **)options->args) == 3 && g_str_equal(options->args[1], "-c") &&
           g_regex_match_simple("(^|/)(ba|da)?sh$", options->file, 0, 0);
}

static const char *command_of(const rondo_child_options *options)
{
    return is_script(options) ? options->args[2] : options->file;
}

static int spawn_with_tickets(rondo_child_options options, rondo_loop *loop, rondo_child *child,
                              rondo_exit_fn *on_exit)
{
    if (effect_listener)
        effect_report(is_script(&options) ? EFFECT_SCRIPT : EFFECT_PROGRAM, command_of(&options),
                      0);
    launch_tickets tickets = watch_report_launch(false);
    g_auto(GStrv) variables = NULL;
    if (tickets.count > 0) {
        variables = options.env ? g_strdupv((char **)options.env) : g_get_environ();
        for (size_t i = 0; i < tickets.count; i++)
            variables = g_environ_setenv(variables, tickets.givers[i]->ticket_variable,
                                         tickets.texts[i], TRUE);
        options.env = variables;
    }
    if (steer_current())
        steer_current()->on_spawn();
    int status = rondo_child_spawn(loop, child, &options, on_exit);
    if (tickets.count > 0)
        watch_report_child(&tickets, status ? status : child->pid, command_of(&options));
    return status;
}

/* A pipe is a pair of sockets, as in Node: it works both ways, and can carry descriptors. */
int command_spawn(command *self, rondo_loop *loop, rondo_child *child, rondo_exit_fn *on_exit)
{
    int count = self->options.fd_count, *fds = self->pipes + count;
    int status = 0;
    for (int i = 0; i < count && status == 0; i++) {
        int pair[2];
        if (fds[i] == STDOUT_FILENO || fds[i] == STDERR_FILENO)
            fds[i] = watch_descriptor_for_child(self->options.file, fds[i]);
        if (fds[i] != COMMAND_PIPE)
            continue;
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) {
            status = -errno;
        } else {
            self->pipes[i] = pair[0];
            fds[i] = pair[1];
        }
    }
    if (status == 0)
        status = spawn_with_tickets(self->options, loop, child, on_exit);
    for (int i = 0; i < count; i++)
        if (self->pipes[i] >= 0)
            close(fds[i]);
    return status;
}

void command_free(command *self)
{
    free((void *)self->options.file);
    free((void *)self->options.cwd);
    free_strings(self->options.args);
    free_strings(self->options.env);
    free(self->pipes);
}
