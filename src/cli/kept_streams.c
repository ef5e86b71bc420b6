#include "kept_streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { CHUNK_SIZE = 64 * 1024, READ_END = 0, WRITE_END = 1 };

void kept_streams_init(kept_streams *self)
{
    /* What is typed for one run would be asked for again by the next. */
    *self = (kept_streams){.output = g_string_new(NULL),
                           .input = g_string_new(NULL),
                           .has_all_input = isatty(STDIN_FILENO)};
}

void kept_streams_clear(kept_streams *self)
{
    g_string_free(self->output, TRUE);
    g_string_free(self->input, TRUE);
}

static void close_end(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void close_pipes(kept_streams *self)
{
    int error = errno;
    for (int end = READ_END; end <= WRITE_END; end++) {
        close_end(&self->input_pipe[end]);
        close_end(&self->output_pipe[end]);
        close_end(&self->stop_pipe[end]);
    }
    errno = error;
}

/* ---- The pump's thread. It may be forked from, so it takes no lock but malloc's. ---- */

static void keep_output(kept_streams *self)
{
    char chunk[CHUNK_SIZE];
    ssize_t size = read(self->output_pipe[READ_END], chunk, sizeof chunk);
    size_t room = MAX_KEPT_OUTPUT_SIZE - self->output->len;
    if (size > 0)
        g_string_append_len(self->output, chunk, (gssize)MIN((size_t)size, room));
}

static void take_input(kept_streams *self)
{
    char chunk[CHUNK_SIZE];
    ssize_t size = read(STDIN_FILENO, chunk, sizeof chunk);
    if (size > 0)
        g_string_append_len(self->input, chunk, size);
    else
        self->has_all_input = size == 0 || (errno != EINTR && errno != EAGAIN);
}

static void give_input(kept_streams *self)
{
    ssize_t size = write(self->input_pipe[WRITE_END], self->input->str + self->input_given,
                         self->input->len - self->input_given);
    self->input_given += MAX(size, 0);
}

/* Its number stays taken, by the other end, so the child can close it whenever the fork comes. */
static void end_input(kept_streams *self)
{
    (void)dup3(self->input_pipe[READ_END], self->input_pipe[WRITE_END], O_CLOEXEC);
}

static void *pump(void *data)
{
    kept_streams *self = data;
    for (;;) {
        bool has_some = self->input_given < self->input->len;
        if (!has_some && self->has_all_input)
            end_input(self);
        struct pollfd wanted[] = {
            {.fd = self->stop_pipe[READ_END], .events = POLLIN},
            {.fd = self->output_pipe[READ_END], .events = POLLIN},
            {.fd = has_some ? self->input_pipe[WRITE_END] : -1, .events = POLLOUT},
            {.fd = has_some || self->has_all_input ? -1 : STDIN_FILENO, .events = POLLIN},
        };
        if ((poll(wanted, G_N_ELEMENTS(wanted), -1) < 0 && errno != EINTR) || wanted[0].revents)
            return NULL;
        if (wanted[1].revents)
            keep_output(self);
        if (wanted[2].revents)
            give_input(self);
        if (wanted[3].revents)
            take_input(self);
    }
}

/* ---- A run ---- */

bool kept_streams_begin_run(kept_streams *self)
{
    for (int end = READ_END; end <= WRITE_END; end++)
        self->input_pipe[end] = self->output_pipe[end] = self->stop_pipe[end] = -1;
    self->input_given = 0;
    g_string_truncate(self->output, 0);
    bool has_begun = pipe2(self->input_pipe, O_CLOEXEC) == 0 &&
                     pipe2(self->output_pipe, O_CLOEXEC) == 0 &&
                     pipe2(self->stop_pipe, O_CLOEXEC) == 0 &&
                     fcntl(self->input_pipe[WRITE_END], F_SETFL, O_NONBLOCK) == 0 &&
                     fcntl(self->output_pipe[READ_END], F_SETFL, O_NONBLOCK) == 0 &&
                     (errno = pthread_create(&self->pump, NULL, pump, self)) == 0;
    if (!has_begun)
        close_pipes(self);
    return has_begun;
}

bool kept_streams_enter(kept_streams *self)
{
    bool has_entered = dup2(self->input_pipe[READ_END], STDIN_FILENO) >= 0 &&
                       dup2(self->output_pipe[WRITE_END], STDOUT_FILENO) >= 0 &&
                       dup2(self->output_pipe[WRITE_END], STDERR_FILENO) >= 0;
    close_pipes(self);
    return has_entered;
}

void kept_streams_end_run(kept_streams *self)
{
    close_end(&self->stop_pipe[WRITE_END]);
    pthread_join(self->pump, NULL);
    /* A child of the program's may hold the pipe for ever, so this takes only what is in it. */
    for (int left = fcntl(self->output_pipe[READ_END], F_GETPIPE_SZ); left > 0; left -= CHUNK_SIZE)
        keep_output(self);
    close_pipes(self);
}
