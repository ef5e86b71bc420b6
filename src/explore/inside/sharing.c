#include "sharing.h"

#include "record/watch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Thread_local run_effects *run;

static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

/* Links are followed as far as the path exists. */
static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (real || g_str_equal(parent, path))
        return real ? real : g_strdup(path);
    g_autofree char *real_parent = resolve(parent);
    return g_canonicalize_filename(name, g_path_is_absolute(real_parent) ? real_parent : NULL);
}

static bool is_private(const char *path)
{
    return is_within(path, run->own_folder) || is_within(path, "/proc") ||
           (is_within(path, "/dev") && !is_within(path, "/dev/shm"));
}

/* A runner's caches and logs bear sharing. What it builds or reports in the project does not. */
static bool is_runners_output(const char *path)
{
    if (!is_within(path, run->work_folder))
        return false;
    const char *rest = path + strlen(run->work_folder);
    return run->has_fixed_date ||
           !(strstr(rest, "/node_modules/") || strstr(rest, "/.npm/") || strstr(rest, "/.cache/"));
}

/* What any other program does cannot be seen. */
static bool is_rondo(const char *command)
{
    g_autofree char *found = g_find_program_in_path(command);
    g_autofree char *real = found ? realpath(found, NULL) : NULL;
    g_autofree char *own = realpath("/proc/self/exe", NULL);
    return real && g_strcmp0(real, own) == 0;
}

static void note_shared(effect_kind kind, const char *name, int port, const call_stack *origin)
{
    if (!atomic_exchange(&run->is_claimed, true)) {
        g_strlcpy(run->name, name ? name : "", sizeof run->name);
        g_strlcpy(run->file, origin ? origin->own->file : "", sizeof run->file);
        run->line = origin ? origin->own->line : 0;
        run->port = port;
        run->kind = kind;
    }
    while (run->has_company)
        pause();
}

static void judge(effect_kind kind, const char *name, int port)
{
    const call_stack *stack = call_stack_capture();
    bool is_runners = watch_is_runners_call(stack);
    run->progress += is_runners && kind == EFFECT_WRITE;
    if (!is_runners || (kind == EFFECT_WRITE && is_runners_output(name)))
        note_shared(kind, name, port, watch_origin_of(stack));
}

static void judge_path(effect_kind kind, const char *name)
{
    g_autofree char *path = resolve(name);
    if (!is_private(path))
        judge(kind, path, 0);
}

static void on_effect(effect_kind kind, const char *name, int port)
{
    run->progress += kind == EFFECT_MODULE;
    /* One is enough, and taking a stack is slow. */
    if (run->is_claimed && !run->has_company && !watch_is_runner())
        return;
    switch (kind) {
    case EFFECT_MAKE_FOLDER:
        if (access(name, F_OK) != 0)
            judge_path(EFFECT_WRITE, name);
        break;
    case EFFECT_WRITE:
        judge_path(kind, name);
        break;
    case EFFECT_SOCKET:
        if (*name == '@')
            judge(kind, name, 0);
        else
            judge_path(kind, name);
        break;
    case EFFECT_PORT:
        if (port && !run->own_ports[port])
            judge(kind, NULL, port);
        break;
    case EFFECT_HAS_PORT:
        run->own_ports[port] = true;
        break;
    case EFFECT_PROGRAM:
        if (!is_rondo(name))
            judge(kind, name, 0);
        break;
    case EFFECT_ADDON:
        judge(kind, name, 0);
        break;
    case EFFECT_MODULE:
    case EFFECT_NONE:
        break;
    }
}

void sharing_start(run_effects *effects)
{
    run = effects;
    effect_listener = on_effect;
}
