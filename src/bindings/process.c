/* The process itself: where it is, what it is called, and what keeps it running. */
#include "record/watch.h"
#include "runtime/binding.h"
#include "runtime/output.h"
#include "runtime/runtime.h"
#include "runtime/title.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#if defined(__x86_64__)
#define ARCH "x64"
#elif defined(__aarch64__)
#define ARCH "arm64"
#else
#error "rondo runs on x86-64 and AArch64"
#endif

static js_value get_cwd(js_args args)
{
    (void)args;
    char *path = getcwd(NULL, 0);
    if (!path)
        return js_int(-errno);
    js_value result = js_string(path);
    free(path);
    return result;
}

static js_value change_directory(js_args args)
{
    char *path = js_to_c_string(js_arg(args, 0), NULL);
    if (!path)
        return NULL;
    int status = chdir(path) < 0 ? -errno : 0;
    free(path);
    return js_int(status);
}

static js_value get_exec_path(js_args args)
{
    (void)args;
    if (runtime_get_options()->node_path)
        return js_string(runtime_get_options()->node_path);
    char path[PATH_MAX];
    ssize_t size = readlink("/proc/self/exe", path, sizeof path);
    return size < 0 ? js_string(runtime_get_options()->argv0) : js_string_from_utf8(path, size);
}

static js_value get_glibc_version(js_args args)
{
    (void)args;
#ifdef __GLIBC__
    return js_string(gnu_get_libc_version());
#else
    return js_undefined();
#endif
}

static js_value get_parent_pid(js_args args)
{
    (void)args;
    return js_int(getppid());
}

static js_value set_name(js_args args)
{
    char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    int status = runtime_is_worker() ? 0 : title_set(name);
    free(name);
    return js_int(status);
}

static js_value swap_umask(js_args args)
{
    mode_t previous = umask(js_to_int64(js_arg(args, 0)) & ACCESSPERMS);
    if (!js_is_number(js_arg(args, 0)))
        umask(previous);
    return js_number(previous);
}

static js_value abort_process(js_args args)
{
    (void)args;
    output_flush_all();
    abort();
}

/* Takes a file, a count, that many arguments, then NAME=value. A tool would lose the run. */
static js_value replace_process(js_args args)
{
    if (watch_is_on())
        return js_undefined();
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(free);
    for (size_t i = 0; i < (size_t)args.count; i++) {
        char *word = i == 1 ? NULL : js_to_c_string(js_arg(args, i), NULL);
        if (i != 1 && !word)
            return NULL;
        g_ptr_array_add(words, word);
    }
    int64_t count = js_to_int64(js_arg(args, 1));
    if (count < 0 || count > (int64_t)words->len - 2)
        return js_int(-EINVAL);
    g_ptr_array_insert(words, (int)count + 2, NULL);
    g_ptr_array_add(words, NULL);
    char **all = (char **)words->pdata;
    output_flush_all();
    execve(all[0], all + 2, all + count + 3);
    return js_int(-errno);
}

typedef struct {
    js_value names; /* NULL once adding one has thrown */
    uint32_t count;
    bool handles;
} source_list;

/* Node lists a referenced socket even while it neither reads nor listens. */
static bool is_listed(rondo_source *source)
{
    return rondo_source_keeps_alive(source) ||
           (strcmp(source->name, "tcp") == 0 && rondo_has_ref((rondo_handle *)source));
}

static void add_source(rondo_source *source, void *data)
{
    source_list *list = data;
    if (!list->names || rondo_source_is_handle(source) != list->handles || !is_listed(source))
        return;
    if (!js_set_index(list->names, list->count++, js_string(source->name)))
        list->names = NULL;
}

static js_value active_sources(js_args args)
{
    (void)args;
    source_list list = {js_array(NULL, 0), 0, false};
    rondo_loop_walk(runtime_loop(), add_source, &list);
    list.handles = true;
    rondo_loop_walk(runtime_loop(), add_source, &list);
    return list.names;
}

static bool extend(js_value exports)
{
    return js_set(exports, "pid", js_int(getpid())) && js_set(exports, "arch", js_string(ARCH)) &&
           js_set(exports, "nodeVersion", js_string(NODE_VERSION)) &&
           js_set(exports, "rondoVersion", js_string(RONDO_VERSION));
}

static const binding_function functions[] = {
    {"cwd", get_cwd},
    {"chdir", change_directory},
    {"execPath", get_exec_path},
    {"glibcVersion", get_glibc_version},
    {"parentPid", get_parent_pid},
    {"setName", set_name},
    {"umask", swap_umask},
    {"abort", abort_process},
    {"replace", replace_process},
    {"activeSources", active_sources},
    {0},
};

BINDING("process", functions, extend);
