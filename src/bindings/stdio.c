/* Writing to standard output and error. */
#include "record/steer.h"
#include "record/traffic.h"
#include "record/watch.h"
#include "runtime/binding.h"
#include "runtime/output.h"
#include "runtime/runtime.h"

#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 32 * 1024 };

typedef struct {
    rondo_wakeup wakeup;
    js_value callback;
    cause cause;
} waiter;

/* The main thread's: a worker sends its output there. */
static waiter waiters[STDERR_FILENO + 1];

static _Thread_local uint64_t bytes_sent[STDERR_FILENO + 1];

static int write_all(int fd, const void *data, size_t size)
{
    if ((unsigned)fd <= STDERR_FILENO)
        bytes_sent[fd] += size;
    if (!watch_is_on())
        return output_write(fd, data, size);
    traffic_report_output(fd, data, size);
    int status = watch_report_output(fd, data, size) ? 0 : output_write(fd, data, size);
    watch_report_blocking_call(false);
    /* The reader's speed must not show in a run that has to repeat. */
    return status == OUTPUT_QUEUED && steer_current() ? OUTPUT_WRITTEN : status;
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
    } while (status >= 0 && text.length > 0);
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

static js_value flush(js_args args)
{
    output_flush(js_to_int(js_arg(args, 0)));
    return js_undefined();
}

static js_value count_sent(js_args args)
{
    unsigned fd = (unsigned)js_to_int(js_arg(args, 0));
    return js_number(fd <= STDERR_FILENO ? (double)bytes_sent[fd] : 0);
}

static js_value is_pipe(js_args args)
{
    struct stat status;
    return js_boolean(fstat(js_to_int(js_arg(args, 0)), &status) == 0 &&
                      (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)));
}

static void on_written(rondo_wakeup *wakeup)
{
    waiter *self = (waiter *)wakeup;
    js_value callback = g_steal_pointer(&self->callback);
    cause source = self->cause;
    rondo_unref(&wakeup->handle);
    runtime_callback_for(source, callback, js_undefined(),
                         JS_ARGS(js_int(output_outcome((int)(self - waiters)))));
    cause_end(&source);
    js_release(callback);
}

static js_value when_written(js_args args)
{
    int fd = js_to_int(js_arg(args, 0)) == STDOUT_FILENO ? STDOUT_FILENO : STDERR_FILENO;
    waiter *self = &waiters[fd];
    if (runtime_is_worker() || self->callback)
        return js_throw_error("Error", "Descriptor %d cannot be waited for here", fd);
    if (!self->wakeup.handle.source.loop) {
        rondo_wakeup_init(runtime_loop(), &self->wakeup, on_written);
        self->wakeup.handle.source.name = fd == STDOUT_FILENO ? "stdout" : "stderr";
    }
    self->callback = js_hold(js_arg(args, 1));
    rondo_ref(&self->wakeup.handle);
    output_when_written(fd, &self->wakeup);
    self->cause = cause_begin("write", NULL);
    return js_undefined();
}

static const binding_function functions[] = {
    {"write", write_data},
    {"writeLine", write_line},
    {"whenWritten", when_written},
    {"countSent", count_sent},
    {"isPipe", is_pipe},
    {"flush", flush},
    {0},
};

BINDING("stdio", functions, NULL);
