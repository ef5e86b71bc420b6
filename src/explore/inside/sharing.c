#include "sharing.h"

#include "record/packages.h"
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

static bool is_installed(const char *command, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "node_modules/.bin", command, NULL);
    g_autofree char *parent = g_path_get_dirname(folder);
    return access(path, X_OK) == 0 ||
           (!g_str_equal(parent, folder) && is_installed(command, parent));
}

/*
 * The first command of a shell's script that may have effects out of rondo's sight, or NULL. What
 * is not understood counts as one. For g_free.
 */
static char *unseen_command(const char *script)
{
    static const char *const harmless[] = {"npm",  "npx",  "pnpm", "yarn",  "cd",    "echo",
                                           "exit", "true", "test", "sleep", "false", NULL};
    if (strpbrk(script, ">`") || strstr(script, "$("))
        return g_strdup("a shell");
    g_auto(GStrv) commands = g_strsplit_set(script, ";&|\n", -1);
    for (char **command = commands; *command; command++) {
        g_auto(GStrv) words = NULL;
        if (*g_strstrip(*command) && !g_shell_parse_argv(*command, NULL, &words, NULL))
            return g_strdup("a shell");
        char **name = words;
        while (name && *name && strchr(*name, '='))
            name++;
        if (name && *name && !g_strv_contains(harmless, *name) && !is_rondo(*name) &&
            !is_installed(*name, run->work_folder))
            return g_strdup(*name);
    }
    return NULL;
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
    /* A runner's helpers, such as git, are harmless. The user's command, or npm's script, is not.
     */
    bool is_in_package = stack && package_path_of(stack->frames[0].file);
    bool is_command = kind == EFFECT_SCRIPT || (kind == EFFECT_PROGRAM && !is_in_package);
    if (!is_runners || is_command || (kind == EFFECT_WRITE && is_runners_output(name)))
        note_shared(kind, name, port, watch_origin_of(stack));
}

static void judge_path(effect_kind kind, const char *name)
{
    g_autofree char *path = resolve(name);
    if (!is_private(path))
        judge(kind, path, 0);
}

static void judge_script(const char *script)
{
    g_autofree char *command = unseen_command(script);
    if (command)
        judge(EFFECT_SCRIPT, command, 0);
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
    case EFFECT_SCRIPT:
        judge_script(name);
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
