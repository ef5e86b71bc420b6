/* Runs a child to its end on a loop of its own, so that none of the program's callbacks can run. */
#include "command.h"
#include "record/steer.h"
#include "record/watch.h"
#include "runtime/output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024 };

typedef struct {
    rondo_stream stream;
    bool is_open, is_output;
    char *bytes;
    size_t size, capacity;
} sync_pipe;

typedef struct {
    rondo_loop *loop;
    rondo_child child;
    rondo_timer timer;
    rondo_stream_request write, shutdown;
    struct iovec input;
    sync_pipe *pipes;
    int pipe_count, kill_signal;
    double timeout_ms, room; /* how many more bytes of output are allowed */
    bool has_started, is_killed;
    int error, pipe_error, status, signal_number;
    char read_buffer[READ_SIZE];
} sync_run;

/* The pipes close too, as the child's own children may hold them open for ever. */
static void give_up(sync_run *run, int error)
{
    if (run->is_killed)
        return;
    run->is_killed = true;
    run->error = error;
    steer_note_kill();
    if (rondo_child_kill(&run->child, run->kill_signal) == -EINVAL)
        (void)rondo_child_kill(&run->child, SIGKILL);
    for (int i = 0; i < run->pipe_count; i++)
        if (run->pipes[i].is_open)
            rondo_close(&run->pipes[i].stream.handle, NULL);
}

static void note_pipe_error(sync_run *run, int status)
{
    if (!run->pipe_error && status != -ENOTCONN)
        run->pipe_error = status;
}

static bool append(sync_pipe *pipe, const char *bytes, size_t size)
{
    if (size > pipe->capacity - pipe->size) {
        size_t capacity = 2 * pipe->capacity + size;
        char *grown = realloc(pipe->bytes, capacity);
        if (!grown)
            return false;
        pipe->bytes = grown;
        pipe->capacity = capacity;
    }
    memcpy(pipe->bytes + pipe->size, bytes, size);
    pipe->size += size;
    return true;
}

static void on_read(rondo_stream *stream, ssize_t size)
{
    sync_run *run = stream->handle.source.data;
    if (size <= 0)
        note_pipe_error(run, (int)size);
    else if (!append((sync_pipe *)stream, run->read_buffer, size))
        give_up(run, -ENOMEM);
    else if ((run->room -= (double)size) < 0)
        give_up(run, -ENOBUFS);
}

static void on_written(rondo_stream_request *request, int status)
{
    note_pipe_error(request->stream->handle.source.data, status);
}

static void on_timeout(rondo_timer *timer)
{
    give_up(timer->handle.source.data, -ETIMEDOUT);
}

static void on_child_exit(rondo_child *child, int status, int signal_number)
{
    sync_run *run = child->handle.source.data;
    run->status = status;
    run->signal_number = signal_number;
    if (status < 0 && !run->error)
        run->error = status;
}

static int open_pipe(sync_run *run, int index, int fd)
{
    sync_pipe *pipe = &run->pipes[index];
    rondo_stream *stream = &pipe->stream;
    rondo_stream_init(run->loop, stream);
    stream->handle.source.data = run;
    pipe->is_open = true;
    pipe->is_output = index != STDIN_FILENO;
    int status = rondo_stream_open(stream, fd);
    if (status) {
        close(fd);
        return status;
    }
    if (pipe->is_output)
        return rondo_stream_read_start(stream, run->read_buffer, READ_SIZE, on_read);
    if (run->input.iov_len > 0)
        status = rondo_stream_write(stream, &run->write, &run->input, 1, on_written);
    return status ? status : rondo_stream_shutdown(stream, &run->shutdown, on_written);
}

static int start_timer(sync_run *run)
{
    rondo_timer_init(run->loop, &run->timer);
    run->timer.handle.source.data = run;
    rondo_unref(&run->timer.handle);
    rondo_loop_update_time(run->loop);
    return rondo_timer_start(&run->timer, on_timeout, (uint64_t)run->timeout_ms, 0);
}

static void close_if_handle(rondo_source *source, void *data)
{
    (void)data;
    if (rondo_source_is_handle(source))
        rondo_close((rondo_handle *)source, NULL);
}

static void run_command(sync_run *run, command *given)
{
    run->error = command_spawn(given, run->loop, &run->child, on_child_exit);
    run->has_started = run->error == 0;
    run->child.handle.source.data = run;
    int status = 0;
    for (int i = 0; i < run->pipe_count; i++) {
        if (given->pipes[i] >= 0 && run->has_started && status == 0)
            status = open_pipe(run, i, given->pipes[i]);
        else if (given->pipes[i] >= 0)
            close(given->pipes[i]);
    }
    if (!run->has_started)
        return;
    if (steer_current())
        steer_current()->adopt_loop(run->loop, run->child.pid);
    if (status == 0 && run->timeout_ms > 0)
        status = start_timer(run);
    if (status)
        give_up(run, status);
    status = rondo_loop_run(run->loop, RONDO_RUN_DEFAULT);
    if (status < 0)
        give_up(run, status);
    rondo_loop_walk(run->loop, close_if_handle, NULL);
    (void)rondo_loop_run(run->loop, RONDO_RUN_DEFAULT);
}

static void block_on_command(sync_run *run, command *given)
{
    watch_report_blocking_call(true);
    /* What the child prints comes after what the program has printed. */
    for (int i = 0; i < given->options.fd_count; i++)
        output_flush(given->options.fds[i]);
    const steerer *steered = steer_current();
    if (steered)
        steered->begin_wait("spawnSync", given->options.args);
    run_command(run, given);
    if (steered)
        steered->end_wait(true);
    watch_report_blocking_call(false);
}

static js_value take_output(sync_pipe *pipe)
{
    if (!pipe->is_output)
        return js_null();
    char *bytes = pipe->bytes;
    pipe->bytes = NULL;
    return bytes ? js_buffer_adopt(bytes, pipe->size) : js_buffer_copy("", 0);
}

static js_value describe_outcome(sync_run *run)
{
    js_value outcome = js_object(), output = js_array(NULL, 0);
    bool ok = js_set(outcome, "output", output) &&
              js_set(outcome, "error", js_int(run->error ? run->error : run->pipe_error)) &&
              js_set(outcome, "pid", js_int(run->has_started ? run->child.pid : 0)) &&
              js_set(outcome, "status", js_int(run->status)) &&
              js_set(outcome, "signal", js_int(run->signal_number));
    for (int i = 0; ok && i < run->pipe_count; i++)
        ok = js_set_index(output, i, take_output(&run->pipes[i]));
    return ok ? outcome : NULL;
}

static js_value run_with_limits(command *given, js_args args)
{
    sync_run *run = calloc(1, sizeof *run);
    sync_pipe *pipes = calloc(given->options.fd_count + 1, sizeof *pipes);
    js_value outcome = NULL;
    if (run && pipes) {
        js_bytes input = js_bytes_of(js_arg(args, 1));
        run->input = (struct iovec){input.data, input.size};
        run->timeout_ms = js_to_number(js_arg(args, 2));
        run->room = js_to_number(js_arg(args, 3));
        run->kill_signal = js_to_int(js_arg(args, 4));
        run->pipes = pipes;
        run->pipe_count = given->options.fd_count;
        run->error = rondo_loop_create(&run->loop);
        if (run->error == 0) {
            block_on_command(run, given);
            (void)rondo_loop_destroy(run->loop);
        }
        outcome = describe_outcome(run);
    } else {
        js_throw_out_of_memory();
    }
    for (int i = 0; pipes && i < given->options.fd_count; i++)
        free(pipes[i].bytes);
    free(pipes);
    free(run);
    return outcome;
}

js_value command_run_sync(js_args args)
{
    command given;
    js_value outcome = command_read(&given, js_arg(args, 0)) ? run_with_limits(&given, args) : NULL;
    command_free(&given);
    return outcome;
}
