/* Writing to standard output and error. Nothing is queued, so nothing can be lost or pile up. */
#include "runtime/binding.h"
#include "runtime/watch.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { CHUNK_SIZE = 32 * 1024 };

/* Another process may have made a shared descriptor non-blocking, so this waits by itself. */
static int write_waiting(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)data + done, size - done);
        if (written >= 0) {
            done += written;
        } else if (errno == EAGAIN) {
            if (poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1) < 0 && errno != EINTR)
                return -errno;
        } else if (errno != EINTR) {
            return -errno;
        }
    }
    return 0;
}

static int write_all(int fd, const void *data, size_t size)
{
    if (!watch_is_on())
        return write_waiting(fd, data, size);
    int status = watch_report_output(fd, data, size) ? 0 : write_waiting(fd, data, size);
    watch_report_blocking_call(false);
    return status;
}

static int write_text(int fd, js_text text, bool newline)
{
    char chunk[CHUNK_SIZE + 1];
    int status;
    do {
        size_t units;
        size_t size = js_text_write_utf8(text, chunk, CHUNK_SIZE, &units);
        text.chars = (const char *)text.chars + (text.wide ? 2 * units : units);
        text.length -= units;
        if (newline && text.length == 0)
            chunk[size++] = '\n';
        status = write_all(fd, chunk, size);
    } while (status == 0 && text.length > 0);
    return status;
}

static js_value write_data(js_args args)
{
    int fd = js_to_int(js_arg(args, 0));
    js_value data = js_arg(args, 1);
    if (js_is_string(data))
        return js_int(write_text(fd, js_text_of(data), false));
    js_bytes bytes = js_bytes_of(data);
    return js_int(write_all(fd, bytes.data, bytes.size));
}

static js_value write_line(js_args args)
{
    return js_int(write_text(js_to_int(js_arg(args, 0)), js_text_of(js_arg(args, 1)), true));
}

static const binding_function functions[] = {{"write", write_data}, {"writeLine", write_line}, {0}};

BINDING("stdio", functions, NULL);
