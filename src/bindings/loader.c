/* What loading a program needs, so that it can start without fs, path and process. */
#include "cache_code.h"
#include "record/draft.h"
#include "record/effects.h"
#include "runtime/binding.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <linux/openat2.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { KIND_FILE, KIND_FOLDER };
enum { FIRST_CAPACITY = 64 * 1024, MAX_SOURCE_SIZE = 1 << 30 };

/* Calls `use` with the first argument. A path that holds a NUL names no file: -ENOENT. */
static js_value with_path(js_args args, js_value (*use)(const char *path))
{
    size_t size;
    char *path = js_to_c_string(js_arg(args, 0), &size);
    if (!path)
        return NULL;
    js_value result = strlen(path) == size ? use(path) : js_int(-ENOENT);
    free(path);
    return result;
}

static js_value kind_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0)
        return js_int(-errno);
    return js_int(S_ISDIR(status.st_mode) ? KIND_FOLDER : KIND_FILE);
}

/* The kernel says in one call what realpath asks of each folder in turn. An old one says no. */
static bool is_real_already(const char *path)
{
    bool is_normal =
        path[0] == '/' && !strstr(path, "//") && !strstr(path, "/./") && !strstr(path, "/../");
    if (!is_normal || strchr("/.", path[strlen(path) - 1]))
        return false;
    struct open_how how = {.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_NO_SYMLINKS};
    int fd = (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);
    return fd >= 0 && close(fd) == 0;
}

static js_value real_path_of(const char *path)
{
    if (is_real_already(path))
        return js_string(path);
    char real[PATH_MAX];
    return realpath(path, real) ? js_string(real) : js_int(-errno);
}

/* Standard input may have been left non-blocking by another process. */
static ssize_t read_waiting(int fd, char *out, size_t capacity)
{
    for (;;) {
        ssize_t count = read(fd, out, capacity);
        if (count >= 0)
            return count;
        if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1) >= 0)
            continue;
        if (errno != EINTR)
            return -errno;
    }
}

static bool is_too_large(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_size >= MAX_SOURCE_SIZE;
}

static js_value read_to_end(int fd)
{
    char *bytes = NULL;
    size_t size = 0, capacity = 0;
    ssize_t count;
    do {
        if (size == capacity) {
            capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
            bool fits = capacity <= MAX_SOURCE_SIZE && !(size && is_too_large(fd));
            char *larger = fits ? realloc(bytes, capacity) : NULL;
            if (!larger) {
                free(bytes);
                return js_int(fits ? -ENOMEM : -EFBIG);
            }
            bytes = larger;
        }
        count = read_waiting(fd, bytes + size, capacity - size);
        size += MAX(count, 0);
    } while (count > 0);
    if (count == 0)
        return js_string_taking_utf8(bytes, size);
    free(bytes);
    return js_int((int)count);
}

static js_value text_at(const char *path)
{
    effect_report(EFFECT_MODULE, path, 0);
    int fd = open(draft_or_file(path), O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return js_int(-errno);
    js_value text = read_to_end(fd);
    close(fd);
    return text;
}

static js_value normal_form_of(const char *path)
{
    /* GLib keeps two slashes at the start. */
    while (path[0] == '/' && path[1] == '/')
        path++;
    g_autofree char *normal = g_canonicalize_filename(path, "/");
    return js_string(normal);
}

/* Of an absolute, normal folder cut to `length`. The root's length is 0, and its parent's -1. */
static int parent_length(const char *folder, int length)
{
    const char *slash = memrchr(folder, '/', length);
    return length == 0 ? -1 : slash ? (int)(slash - folder) : 0;
}

static int full_length(const char *folder)
{
    return g_str_equal(folder, "/") ? 0 : (int)strlen(folder);
}

static bool holds_packages(const char *folder, int length)
{
    static const char name[] = "/node_modules";
    int size = sizeof name - 1;
    return length >= size && memcmp(folder + length - size, name, size) == 0;
}

static char *join(const char *folder, int length, const char *rest)
{
    return g_string_free(g_string_append(g_string_new_len(folder, length), rest), FALSE);
}

static js_value package_folders_of(const char *folder)
{
    js_value list = js_array(NULL, 0);
    uint32_t count = 0;
    for (int length = full_length(folder); length >= 0; length = parent_length(folder, length)) {
        if (holds_packages(folder, length))
            continue;
        g_autofree char *path = join(folder, length, "/node_modules");
        if (!js_set_index(list, count++, js_string(path)))
            return NULL;
    }
    return list;
}

static js_value package_scope_of(const char *folder)
{
    for (int length = full_length(folder); length >= 0 && !holds_packages(folder, length);
         length = parent_length(folder, length)) {
        g_autofree char *path = join(folder, length, "/package.json");
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return js_string_from_utf8(folder, length);
    }
    return js_undefined();
}

static js_value variable_named(const char *name)
{
    const char *value = getenv(name);
    return value ? js_string(value) : js_undefined();
}

static js_value kind(js_args args)
{
    return with_path(args, kind_at);
}

static js_value real_path(js_args args)
{
    return with_path(args, real_path_of);
}

static js_value read_text(js_args args)
{
    return with_path(args, text_at);
}

static js_value normalize(js_args args)
{
    return with_path(args, normal_form_of);
}

static js_value is_plain_path(js_args args)
{
    js_text path = js_text_of(js_arg(args, 0));
    const char *chars = path.chars;
    bool is_plain = js_is_string(js_arg(args, 0)) && !path.wide;
    for (size_t i = 0; is_plain && i < path.length; i++)
        is_plain = g_ascii_isalnum(chars[i]) || (chars[i] && strchr("/._-@+", chars[i]));
    return js_boolean(is_plain);
}

static js_value package_folders(js_args args)
{
    return with_path(args, package_folders_of);
}

static js_value package_scope(js_args args)
{
    return with_path(args, package_scope_of);
}

static js_value variable(js_args args)
{
    return with_path(args, variable_named);
}

static js_value read_input(js_args args)
{
    (void)args;
    return read_to_end(STDIN_FILENO);
}

static js_value input_is_terminal(js_args args)
{
    (void)args;
    return js_boolean(isatty(STDIN_FILENO));
}

static js_value evaluate(js_args args)
{
    char *url = js_to_c_string(js_arg(args, 1), NULL);
    js_value result = url ? code_cache_evaluate(js_global(), js_arg(args, 0), url, 1) : NULL;
    free(url);
    return result;
}

static js_value check_syntax(js_args args)
{
    return code_cache_check_syntax(js_arg(args, 0)) ? js_undefined() : NULL;
}

static js_value collect_garbage(js_args args)
{
    (void)args;
    js_collect_garbage();
    return js_undefined();
}

static js_value hide_error_keys(js_args args)
{
    return js_hide_error_keys(js_arg(args, 0));
}

static const binding_function functions[] = {
    {"kind", kind},
    {"realPath", real_path},
    {"readText", read_text},
    {"normalize", normalize},
    {"isPlainPath", is_plain_path},
    {"packageFolders", package_folders},
    {"packageScope", package_scope},
    {"readInput", read_input},
    {"inputIsTerminal", input_is_terminal},
    {"variable", variable},
    {"evaluate", evaluate},
    {"checkSyntax", check_syntax},
    {"collectGarbage", collect_garbage},
    {"hideErrorKeys", hide_error_keys},
    {0},
};

BINDING("loader", functions, NULL);
