/* Child processes, for lib/internal/child_process/. */
#include "runtime/binding.h"
#include "bindings/handle.h"
#include "command.h"
#include "record/watch.h"

#include <errno.h>

typedef struct {
    owned_handle owned;
    rondo_child child;
} js_child;

static const owned_handle_kind child_kind = {sizeof(js_child), NULL};

static void on_child_exit(rondo_child *child, int status, int signal_number)
{
    const owned_handle *owned = child->handle.source.data;
    owned_handle_callback(owned, js_get(owned->owner, "onExit"),
                          JS_ARGS(js_int(status), js_int(signal_number)));
}

static void describe(const rondo_child *child, char *const *args)
{
    g_autofree char *words = g_strjoinv(" ", (char **)args);
    watch_set_resource(
        &child->handle.source, ROLE_NONE,
        &(source_resource){.type = RESOURCE_PROCESS, .command = words, .pid = child->pid});
}

static js_value start(js_value owner, command *given)
{
    js_value pipes = js_array(NULL, 0);
    js_child *self = js_set(owner, "pipes", pipes) ? owned_handle_new(&child_kind, owner) : NULL;
    if (!self)
        return NULL;
    int status = command_spawn(given, runtime_loop(), &self->child, on_child_exit);
    if (status)
        owned_handle_discard(&self->owned);
    else if (!js_set(owner, "box", owned_handle_adopt(&self->owned, &self->child.handle, "child")))
        return NULL;
    if (status == 0 && given->options.args && watch_is_on())
        describe(&self->child, given->options.args);
    for (int i = 0; i < given->options.fd_count; i++)
        if (!js_set_index(pipes, i, js_int(given->pipes[i])))
            return NULL;
    return js_int(status ? status : self->child.pid);
}

static js_value spawn(js_args args)
{
    command given;
    js_value result = command_read(&given, js_arg(args, 1)) ? start(js_arg(args, 0), &given) : NULL;
    command_free(&given);
    return result;
}

static js_value kill_child(js_args args)
{
    js_child *self = owned_handle_of(js_arg(args, 0), &child_kind);
    steer_note_kill();
    return js_int(self ? rondo_child_kill(&self->child, js_to_int(js_arg(args, 1))) : -ESRCH);
}

static bool extend(js_value exports)
{
    return js_set(exports, "NO_FD", js_int(COMMAND_NO_FD)) &&
           js_set(exports, "PIPE", js_int(COMMAND_PIPE));
}

static const binding_function functions[] = {
    {"spawn", spawn},
    {"spawnSync", command_run_sync},
    {"kill", kill_child},
    {0},
};

BINDING("child", functions, extend);
