#include "foreign_output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* A pipe holds no more than this. */
enum { READ_SIZE = 64 * 1024, MAX_KEPT_SIZE = 16 << 20 };

typedef struct {
    int fd, ends[2];
    GString *kept; /* NULL until the relay is open */
    GMutex lock;
    bool is_closed;
} relay;

static relay relays[] = {{.fd = STDOUT_FILENO}, {.fd = STDERR_FILENO}};

bool foreign_output_is_needed_by(const char *file)
{
    g_autofree char *path = g_find_program_in_path(file);
    struct stat own, other;
    return !path || stat(path, &other) != 0 || stat("/proc/self/exe", &own) != 0 ||
           own.st_dev != other.st_dev || own.st_ino != other.st_ino;
}

static bool write_whole(int fd, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes, size));
        if (written < 0 && (errno != EAGAIN || poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1) < 0))
            return false;
        bytes += MAX(written, 0);
        size -= MAX(written, 0);
    }
    return true;
}

/* With the lock held. Passes on what has come, and says whether more may. */
static bool pass_on(relay *self)
{
    char bytes[READ_SIZE];
    for (size_t total = 0; !self->is_closed && total < READ_SIZE;) {
        ssize_t size = TEMP_FAILURE_RETRY(read(self->ends[0], bytes, sizeof bytes));
        if (size <= 0)
            return size < 0 && errno == EAGAIN;
        total += size;
        if (self->kept->len < MAX_KEPT_SIZE)
            g_string_append_len(self->kept, bytes, size);
        /* The child must find its output gone, as it would have. */
        if ((self->is_closed = !write_whole(self->fd, bytes, size)))
            close(self->ends[0]);
    }
    return !self->is_closed;
}

static void *run_relay(void *data)
{
    relay *self = data;
    for (bool is_open = true; is_open;) {
        (void)poll(&(struct pollfd){self->ends[0], POLLIN, 0}, 1, -1);
        g_mutex_lock(&self->lock);
        is_open = pass_on(self);
        g_mutex_unlock(&self->lock);
    }
    return NULL;
}

static bool open_terminal_like(int fd, int ends[2])
{
    struct termios modes;
    struct winsize size;
    if ((ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0)
        return false;
    ends[1] = unlockpt(ends[0]) == 0 && tcgetattr(fd, &modes) == 0
                  ? ioctl(ends[0], TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC)
                  : -1;
    if (ends[1] < 0) {
        close(ends[0]);
        return false;
    }
    /* The real one turns line breaks into its own. */
    modes.c_oflag &= ~OPOST;
    (void)tcsetattr(ends[1], TCSANOW, &modes);
    if (ioctl(fd, TIOCGWINSZ, &size) == 0)
        (void)ioctl(ends[1], TIOCSWINSZ, &size);
    return true;
}

static bool start_thread(relay *self)
{
    sigset_t all, before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(&thread, NULL, run_relay, self) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started && pthread_detach(thread) == 0;
}

static bool open_relay(relay *self)
{
    if (!(isatty(self->fd) ? open_terminal_like(self->fd, self->ends)
                           : pipe2(self->ends, O_CLOEXEC) == 0))
        return false;
    self->kept = g_string_new(NULL);
    if (fcntl(self->ends[0], F_SETFL, O_NONBLOCK) == 0 && start_thread(self))
        return true;
    g_string_free(g_steal_pointer(&self->kept), TRUE);
    close(self->ends[0]);
    close(self->ends[1]);
    return false;
}

int foreign_output_descriptor(int fd)
{
    relay *self = &relays[fd - STDOUT_FILENO];
    return self->kept || open_relay(self) ? self->ends[1] : fd;
}

void foreign_output_collect(void (*take)(int fd, const char *bytes, size_t size))
{
    for (relay *self = relays; self < relays + G_N_ELEMENTS(relays); self++) {
        if (!self->kept)
            continue;
        g_mutex_lock(&self->lock);
        pass_on(self);
        g_autofree char *bytes = g_memdup2(self->kept->str, self->kept->len);
        size_t size = self->kept->len;
        g_string_truncate(self->kept, 0);
        g_mutex_unlock(&self->lock);
        if (size > 0)
            take(self->fd, bytes, size);
    }
}

void foreign_output_close(void)
{
    for (relay *self = relays; self < relays + G_N_ELEMENTS(relays); self++) {
        if (!self->kept)
            continue;
        g_mutex_lock(&self->lock);
        close(self->ends[1]);
        if (pass_on(self) && fcntl(self->ends[0], F_SETFL, 0) == 0)
            (void)g_spawn_async_with_fds(NULL, (char *[]){"cat", NULL}, NULL,
                                         G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                                         NULL, NULL, self->ends[0], self->fd, -1, NULL);
        self->is_closed = true;
        g_mutex_unlock(&self->lock);
    }
}
