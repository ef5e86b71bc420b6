/* Lets a tool see what fs writes to standard output and error, as it sees the console's. */
#include "record/watch.h"
#include "request.h"

#include <unistd.h>

static bool is_named(const fs_request *request, const char *name)
{
    return g_str_equal(request->operation->name, name);
}

static int descriptor_named_by(const char *path)
{
    if (g_str_equal(path, "/dev/stdout"))
        return STDOUT_FILENO;
    return g_str_equal(path, "/dev/stderr") ? STDERR_FILENO : -1;
}

static void write_nothing(fs_request *request)
{
    (void)request;
}

void fs_report_standard_output(fs_request *request)
{
    bool is_whole_file = is_named(request, "fs.writeFile") || is_named(request, "fs.appendFile");
    bool is_vector = is_named(request, "fs.writev");
    if (!is_whole_file && !is_vector && !is_named(request, "fs.write"))
        return;
    int fd = is_whole_file ? descriptor_named_by(request->paths[0]) : request->fd;
    if (fd != STDOUT_FILENO && fd != STDERR_FILENO)
        return;

    struct iovec whole = is_whole_file || is_vector ? request->bytes : fs_window(request);
    const struct iovec *parts = is_vector ? request->vector : &whole;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < (is_vector ? request->vector_length : 1); i++)
        g_string_append_len(text, parts[i].iov_base, (gssize)parts[i].iov_len);
    if (text->len > 0 && watch_report_output(fd, text->str, text->len)) {
        request->status = (int64_t)text->len;
        request->next = write_nothing;
    }
}
