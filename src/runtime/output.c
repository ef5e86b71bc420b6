#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { QUEUE_SIZE = 8 << 20, WRITES_BEFORE_REOPENING = 10000 };

typedef struct {
    int fd;
    bool is_socket;
    atomic_bool lacks_nowait;
    int own_fd; /* 0, or the same pipe opened again, whose flags nobody shares */
    uint64_t write_count;
    char *ring; /* NULL until there is a thread */
    size_t head, size;
    uint64_t taken; /* how many bytes have left it, ever */
    int outcome;    /* of the last of those, which may be known before anyone asks */
} queue;

typedef struct {
    bool is_known;
    queue *queue; /* NULL if it is written at once */
    rondo_wakeup *wakeup;
    uint64_t awaited;
    int outcome;
} destination;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t filled = PTHREAD_COND_INITIALIZER, emptied = PTHREAD_COND_INITIALIZER;
static queue queues[STDERR_FILENO + 1];
static destination destinations[STDERR_FILENO + 1];

static bool is_standard(int fd)
{
    return fd == STDOUT_FILENO || fd == STDERR_FILENO;
}

/* As poll, for room to write. */
static int poll_room(int fd, int timeout_ms)
{
    return (int)TEMP_FAILURE_RETRY(poll(&(struct pollfd){fd, POLLOUT, 0}, 1, timeout_ms));
}

/* Another process may have made a shared descriptor non-blocking, so this waits by itself. */
static int write_waiting(int fd, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes + done, size - done));
        if (written >= 0)
            done += written;
        else if (errno != EAGAIN || poll_room(fd, -1) < 0)
            return -errno;
    }
    return OUTPUT_WRITTEN;
}

static ssize_t offer(queue *self, const char *bytes, size_t size)
{
    if (self->is_socket)
        return send(self->fd, bytes, size, MSG_DONTWAIT);
    if (self->own_fd)
        return write(self->own_fd, bytes, size);
    if (!self->lacks_nowait) {
        ssize_t written =
            pwritev2(self->fd, &(struct iovec){(void *)bytes, size}, 1, -1, RWF_NOWAIT);
        if (written >= 0 || errno != EOPNOTSUPP)
            return written;
        self->lacks_nowait = true;
    }
    /* Named pipes and older kernels: a pipe that has any room takes PIPE_BUF bytes. */
    int ready = poll_room(self->fd, 0);
    return ready > 0 ? write(self->fd, bytes, MIN(size, PIPE_BUF)) : ready;
}

/* How much the reader had room for, or a negative errno. */
static ssize_t write_what_fits(queue *self, const char *bytes, size_t size)
{
    ssize_t written = TEMP_FAILURE_RETRY(offer(self, bytes, size));
    return written >= 0 ? written : errno == EAGAIN ? 0 : -errno;
}

static void wake_if_written(destination *to, int outcome)
{
    if (!to->wakeup || (to->queue && to->queue->taken < to->awaited))
        return;
    to->outcome = outcome;
    rondo_wakeup_send(g_steal_pointer(&to->wakeup));
}

/* A refusal is for good, so it takes all. */
static void take(queue *self, ssize_t written)
{
    size_t size = written < 0 ? self->size : (size_t)written;
    self->size -= size;
    self->taken += size;
    self->outcome = (int)MIN(written, 0);
    /* Starting over leaves the rest of the ring untouched, and so out of memory. */
    self->head = self->size ? (self->head + size) % QUEUE_SIZE : 0;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (destinations[fd].queue == self)
            wake_if_written(&destinations[fd], self->outcome);
    pthread_cond_broadcast(&emptied);
}

static void *empty_for_ever(void *data)
{
    queue *self = data;
    pthread_mutex_lock(&lock);
    for (;;) {
        while (self->size == 0)
            pthread_cond_wait(&filled, &lock);
        size_t size = MIN(self->size, QUEUE_SIZE - self->head);
        pthread_mutex_unlock(&lock);
        ssize_t written = poll_room(self->fd, -1) < 0
                              ? -errno
                              : write_what_fits(self, self->ring + self->head, size);
        pthread_mutex_lock(&lock);
        take(self, written);
    }
    return NULL;
}

static bool start_thread(queue *self)
{
    if (at_quick_exit(output_flush_all) != 0 || !(self->ring = malloc(QUEUE_SIZE)))
        return false;
    pthread_t thread;
    sigset_t all, before;
    sigfillset(&all);
    (void)pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, empty_for_ever, self) != 0)
        free(g_steal_pointer(&self->ring));
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    return self->ring != NULL;
}

static void append(queue *self, const char *bytes, size_t size)
{
    while (size > 0) {
        while (self->size == QUEUE_SIZE)
            pthread_cond_wait(&emptied, &lock);
        size_t tail = (self->head + self->size) % QUEUE_SIZE;
        size_t part = MIN(size, QUEUE_SIZE - MAX(tail, self->size));
        memcpy(self->ring + tail, bytes, part);
        if (self->size == 0)
            pthread_cond_broadcast(&filled);
        self->size += part;
        bytes += part;
        size -= part;
    }
}

/* A plain write costs a fifth less than pwritev2, which is worth a descriptor to a flood. */
static void reopen(queue *self)
{
    const char *path = self->fd == STDOUT_FILENO ? "/proc/self/fd/1" : "/proc/self/fd/2";
    int fd = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd > STDERR_FILENO)
        self->own_fd = fd;
    else if (fd >= 0)
        close(fd);
}

static int write_or_queue(queue *self, const char *bytes, size_t size)
{
    if (self->size == 0 && !self->is_socket && ++self->write_count == WRITES_BEFORE_REOPENING)
        reopen(self);
    while (self->size == 0 && size > 0) {
        ssize_t written = write_what_fits(self, bytes, size);
        if (written < 0)
            return (int)written;
        if (written == 0)
            break;
        bytes += written;
        size -= written;
    }
    if (self->size == 0 && size == 0)
        return OUTPUT_WRITTEN;
    if (!self->ring && !start_thread(self))
        return write_waiting(self->fd, bytes, size);
    append(self, bytes, size);
    return OUTPUT_QUEUED;
}

/* After 2>&1 the two share a queue, which keeps their order. */
static queue *choose_queue(int fd)
{
    struct stat file, first;
    if (fstat(fd, &file) != 0 || !(S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)))
        return NULL;
    if (fd == STDERR_FILENO && fstat(STDOUT_FILENO, &first) == 0 && first.st_dev == file.st_dev &&
        first.st_ino == file.st_ino)
        fd = STDOUT_FILENO;
    if (queues[fd].size == 0) {
        queues[fd].fd = fd;
        queues[fd].is_socket = S_ISSOCK(file.st_mode);
    }
    return &queues[fd];
}

static queue *queue_of(int fd)
{
    destination *to = &destinations[fd];
    if (!to->is_known)
        to->queue = choose_queue(fd);
    to->is_known = true;
    return to->queue;
}

int output_write(int fd, const char *bytes, size_t size)
{
    if (!is_standard(fd))
        return write_waiting(fd, bytes, size);
    pthread_mutex_lock(&lock);
    queue *self = queue_of(fd);
    int status = self ? write_or_queue(self, bytes, size) : 0;
    pthread_mutex_unlock(&lock);
    return self ? status : write_waiting(fd, bytes, size);
}

void output_when_written(int fd, rondo_wakeup *wakeup)
{
    pthread_mutex_lock(&lock);
    const queue *self = queue_of(fd);
    destinations[fd].wakeup = wakeup;
    destinations[fd].awaited = self ? self->taken + self->size : 0;
    wake_if_written(&destinations[fd], self ? self->outcome : 0);
    pthread_mutex_unlock(&lock);
}

int output_outcome(int fd)
{
    pthread_mutex_lock(&lock);
    int outcome = destinations[fd].outcome;
    pthread_mutex_unlock(&lock);
    return outcome;
}

void output_flush(int fd)
{
    if (!is_standard(fd))
        return;
    pthread_mutex_lock(&lock);
    const queue *self = queue_of(fd);
    for (uint64_t end = self ? self->taken + self->size : 0; self && self->taken < end;)
        pthread_cond_wait(&emptied, &lock);
    pthread_mutex_unlock(&lock);
}

void output_forget(int fd)
{
    if (!is_standard(fd))
        return;
    pthread_mutex_lock(&lock);
    queue *self = queue_of(fd);
    while (self && self->size > 0)
        pthread_cond_wait(&emptied, &lock);
    /* The reader must see the end. */
    if (self && self->own_fd) {
        close(self->own_fd);
        self->own_fd = 0;
    }
    destinations[STDOUT_FILENO].is_known = destinations[STDERR_FILENO].is_known = false;
    pthread_mutex_unlock(&lock);
}

void output_flush_all(void)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        pthread_mutex_lock(&lock);
        while (queues[fd].size > 0)
            pthread_cond_wait(&emptied, &lock);
        pthread_mutex_unlock(&lock);
    }
}
