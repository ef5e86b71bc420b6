/* The file system: one native runs any operation in the tables, at once or on the pool. */
#include "request.h"

#include "record/effects.h"
#include "record/steer.h"
#include "record/watch.h"
#include "runtime/binding.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_OPERATIONS = 64, FIRST_ARGUMENT = 2 };

static const fs_operation *const tables[] = {fs_single_calls, fs_sequences};
static _Thread_local const fs_operation *operations[MAX_OPERATIONS];
static _Thread_local const char *failed_syscall = "";
static _Thread_local size_t failed_path_size;

bool fs_check(fs_request *request, int64_t returned)
{
    if (request->status >= 0)
        request->status = returned < 0 ? -errno : returned;
    return request->status >= 0;
}

bool fs_reserve(fs_request *request, size_t more)
{
    if (request->capacity - request->size >= more)
        return true;
    size_t capacity = MAX(request->size + more, 2 * request->capacity);
    char *data = realloc(request->data, capacity);
    if (!data)
        return fs_check(request, -1);
    request->data = data;
    request->capacity = capacity;
    return true;
}

js_value fs_text(const fs_request *request, const char *bytes, size_t size)
{
    return request->as_text ? js_string_from_utf8(bytes, size) : js_buffer_copy(bytes, size);
}

static void run_next_step(fs_request *request)
{
    fs_step *step = request->next;
    request->next = NULL;
    if (steer_current())
        fs_step_in_virtual_time(request, step);
    else
        step(request);
}

static bool take_step(pool_call *call)
{
    fs_request *request = (fs_request *)call;
    if (steer_current() && fs_waits_beside_loop(request))
        return fs_step_beside_loop(request);
    run_next_step(request);
    return request->next != NULL;
}

static const fs_operation *operation_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const fs_operation *row = tables[i]; row->name; row++)
            if (g_str_equal(row->name, name))
                return row;
    g_assert_not_reached();
}

void fs_run_part(const fs_request *whole, const char *name, fs_request *part)
{
    part->call.callback = whole->call.callback;
    part->operation = operation_named(name);
    part->syscall = part->operation->syscall;
    for (part->next = part->operation->first; part->next;)
        run_next_step(part);
    free(part->data);
}

static js_value make_result(pool_call *call)
{
    fs_request *request = (fs_request *)call;
    if (request->status < 0) {
        failed_syscall = request->syscall;
        failed_path_size = request->paths[0] ? strlen(request->paths[0]) : 0;
    } else if (request->operation->result) {
        return request->operation->result(request);
    }
    return js_number((double)request->status);
}

static void release(pool_call *call)
{
    fs_request *request = (fs_request *)call;
    free(request->paths[0]);
    free(request->paths[1]);
    if (request->vector != &request->bytes)
        free(request->vector);
    free(request->data);
    free(request);
}

static const pool_call_kind kind = {take_step, make_result, release};

static struct iovec borrow(const fs_request *request, js_value view)
{
    js_bytes bytes = pool_call_is_async(&request->call) ? js_pin_bytes(view) : js_bytes_of(view);
    return (struct iovec){bytes.data, bytes.size};
}

static bool take_bytes(fs_request *request, js_value value)
{
    if (js_is_string(value)) {
        request->bytes.iov_base = request->data = js_to_c_string(value, &request->bytes.iov_len);
        return request->data != NULL;
    }
    request->call.kept = value;
    request->bytes = borrow(request, value);
    return true;
}

/* The array must be lib/'s own: it is what keeps its elements alive. */
static bool take_vector(fs_request *request, js_value array)
{
    request->call.kept = array;
    request->vector_length = js_length(array);
    request->vector = calloc(request->vector_length + 1, sizeof *request->vector);
    if (!request->vector)
        return js_throw_out_of_memory();
    for (uint32_t i = 0; i < request->vector_length; i++) {
        js_value view = js_get_index(array, i);
        if (!view)
            return false;
        request->vector[i] = borrow(request, view);
    }
    return true;
}

/* A double has no room for the nanoseconds of a present-day time, so this keeps microseconds. */
static struct timespec to_timespec(double seconds)
{
    if (!(fabs(seconds) < 0x1p62))
        return (struct timespec){.tv_nsec = -1};
    double whole = floor(seconds);
    return (struct timespec){(time_t)whole, MIN(lround((seconds - whole) * 1e6), 999999) * 1000};
}

static bool take_arguments(fs_request *request, js_args args)
{
    size_t index = FIRST_ARGUMENT, paths = 0, numbers = 0, times = 0;
    bool taken = true;
    for (const char *letter = request->operation->signature; taken && *letter; letter++) {
        js_value value = js_arg(args, index++);
        switch (*letter) {
        case 'p':
            request->paths[paths] = js_to_c_string(value, NULL);
            taken = request->paths[paths++] != NULL;
            break;
        case 'f':
            request->fd = js_to_int(value);
            break;
        case 'n':
            request->numbers[numbers++] = js_to_int64(value);
            break;
        case 't':
            request->times[times++] = to_timespec(js_to_number(value));
            break;
        case 'b':
            taken = take_bytes(request, value);
            break;
        case 'v':
            taken = take_vector(request, value);
            break;
        default:
            request->as_text = js_is_true(value);
        }
    }
    return taken;
}

/* From the working folder if it is under that. NULL if the descriptor is no file. */
static char *path_of_descriptor(int fd)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autofree char *path = g_file_read_link(link, NULL), *folder = g_get_current_dir();
    if (!path || path[0] != '/')
        return NULL;
    size_t size = strlen(folder);
    return g_strdup(g_str_has_prefix(path, folder) && path[size] == '/' ? path + size + 1 : path);
}

source_resource fs_resource_of(const fs_request *request)
{
    const char *path = request->paths[0];
    source_resource file = {.access = request->operation->access,
                            .path = path ? g_strdup(path) : path_of_descriptor(request->fd),
                            .second_path = g_strdup(request->paths[1]),
                            .fd = path ? -1 : request->fd};
    file.type = file.path ? RESOURCE_FILE : RESOURCE_DESCRIPTOR;
    file.makes_parents = g_str_equal(request->operation->name, "fs.mkdir") && request->numbers[1];
    if (path && file.access == ACCESS_NONE)
        file.access = request->numbers[0] & (O_CREAT | O_TRUNC) ? ACCESS_WRITE : ACCESS_READ;
    /* A read or a write: its bytes, then an offset and a length in them, and a position. */
    if (g_str_equal(request->operation->signature, "fbnnn") && request->numbers[2] >= 0) {
        file.range.start = request->numbers[2];
        file.range.size = MAX(request->numbers[1], 0);
    }
    return file;
}

static void report_effects(const fs_request *request)
{
    const fs_operation *operation = request->operation;
    const char *path = request->paths[0], *second = request->paths[1];
    bool opens_to_write =
        operation->access == ACCESS_NONE && request->numbers[0] & (O_ACCMODE | O_CREAT | O_TRUNC);
    if (!path || (operation->access != ACCESS_WRITE && !opens_to_write))
        return;
    /* A copy or a link leaves its source as it is. */
    if (!second || g_str_equal(operation->syscall, "rename"))
        effect_report(g_str_equal(operation->syscall, "mkdir") ? EFFECT_MAKE_FOLDER : EFFECT_WRITE,
                      path, 0);
    if (second)
        effect_report(EFFECT_WRITE, second, 0);
}

static js_value run(js_args args)
{
    uint32_t id = js_to_int(js_arg(args, 0));
    const fs_operation *operation = id < MAX_OPERATIONS ? operations[id] : NULL;
    if (!operation)
        return js_throw_error("RangeError", "There is no file operation %u", id);
    fs_request *request = malloc(sizeof *request);
    if (!request)
        return js_throw_out_of_memory();
    *request = (fs_request){
        .call = {.kind = &kind, .name = operation->name, .callback = js_arg(args, 1)},
        .operation = operation,
        .next = operation->first,
        .syscall = operation->syscall,
    };
    if (!take_arguments(request, args)) {
        release(&request->call);
        return NULL;
    }
    if (effect_listener)
        report_effects(request);
    if (watch_is_on())
        fs_report_standard_output(request);
    if (pool_call_is_watched(&request->call))
        request->call.touches = fs_resource_of(request);
    return pool_call_run(&request->call);
}

static js_value get_failed_syscall(js_args args)
{
    (void)args;
    return js_string(failed_syscall);
}

static js_value get_failed_path_size(js_args args)
{
    (void)args;
    return js_number((double)failed_path_size);
}

static js_value get_error_text(js_args args)
{
    return js_string(g_strerror(js_to_int(js_arg(args, 0))));
}

static bool add_operations(js_value exports)
{
    js_value ids = js_object();
    int id = 0;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        for (const fs_operation *row = tables[i]; row->name && id < MAX_OPERATIONS; row++) {
            operations[id] = row;
            if (!js_set(ids, row->name + strlen("fs."), js_int(id++)))
                return false;
        }
    }
    return js_set(exports, "operations", ids);
}

static const binding_function functions[] = {{"run", run},
                                             {"failedSyscall", get_failed_syscall},
                                             {"failedPathSize", get_failed_path_size},
                                             {"errorText", get_error_text},
                                             {"statFields", fs_stat_fields},
                                             {"takeContents", fs_take_contents},
                                             {0}};

BINDING("fs", functions, add_operations);
