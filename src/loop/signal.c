/* Signals. The handler writes a record for each listener to the pipe of that listener's loop. */
#include "io.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

enum { RECORDS_PER_READ = 32 };

typedef struct {
    rondo_signal *listener;
    intptr_t number;
} signal_record;

/* The library's one global, as a signal's action belongs to the whole process. */
static struct {
    rondo_link listeners; /* zeroed while the signal has none */
    struct sigaction previous;
} table[NSIG];

/* A handler may not take a mutex. Whoever holds this has all signals blocked. */
static atomic_flag table_is_busy = ATOMIC_FLAG_INIT;

static void take_table(void)
{
    while (atomic_flag_test_and_set(&table_is_busy))
        sched_yield();
}

static void lock_table(sigset_t *saved_mask)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, saved_mask);
    take_table();
}

static void unlock_table(const sigset_t *saved_mask)
{
    atomic_flag_clear(&table_is_busy);
    pthread_sigmask(SIG_SETMASK, saved_mask, NULL);
}

static bool is_fault(int number, const siginfo_t *info)
{
    return info->si_code > 0 &&
           (number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE);
}

static void pass_fault_on(int number, siginfo_t *info, void *context)
{
    const struct sigaction *previous = &table[number].previous;
    if (previous->sa_flags & SA_SIGINFO)
        previous->sa_sigaction(number, info, context);
    else
        sigaction(number, previous, NULL); /* the instruction faults again on return */
}

static void tell_listeners(int number)
{
    LIST_FOR_EACH (link, &table[number].listeners) {
        signal_record record = {CONTAINER_OF(link, rondo_signal, link), number};
        int fd = record.listener->handle.source.loop->signals.write_fd;
        __atomic_add_fetch(&record.listener->undelivered, 1, __ATOMIC_SEQ_CST);
        /* A full pipe holds thousands already, so this one merges with them. */
        if (write(fd, &record, sizeof record) < 0)
            __atomic_sub_fetch(&record.listener->undelivered, 1, __ATOMIC_SEQ_CST);
    }
}

static void handle_signal(int number, siginfo_t *info, void *context)
{
    if (is_fault(number, info)) {
        pass_fault_on(number, info, context);
        return;
    }
    int saved_errno = errno;
    take_table();
    if (table[number].listeners.next)
        tell_listeners(number);
    atomic_flag_clear(&table_is_busy);
    errno = saved_errno;
}

static void deliver(signal_record record)
{
    rondo_signal *listener = record.listener;
    rondo_source *source = &listener->handle.source;
    __atomic_sub_fetch(&listener->undelivered, 1, __ATOMIC_SEQ_CST);
    if (listener->number != record.number)
        return;
    source_notify(source, RONDO_NOTICE_QUEUED, RONDO_PHASE_POLL);
    callback_enter(source);
    listener->on_signal(listener, listener->number);
    callback_leave(source->loop);
}

static void on_io(rondo_io *io, int events)
{
    signal_record records[RECORDS_PER_READ];
    ssize_t size;
    (void)events;
    do {
        size = read(io->fd, records, sizeof records);
        for (ssize_t i = 0; i < size / (ssize_t)sizeof *records; i++)
            deliver(records[i]);
    } while (size == sizeof records);
}

/* The pipe stands in a poll batch for all the loop's listeners, under the first one's cause. */
static int open_pipe(const rondo_source *first)
{
    signal_pipe *signals = &first->loop->signals;
    int fds[2];
    if (signals->io.owner)
        return 0;
    if (pipe2(fds, O_CLOEXEC | O_NONBLOCK) != 0)
        return -errno;
    signals->source = (rondo_source){.name = "signals", .loop = first->loop, .cause = first->cause};
    signals->write_fd = fds[1];
    io_init(&signals->io, &signals->source, fds[0], on_io);
    signals->io.runs_last = true;
    /* Closing handles wait for their records, so the pipe must never go unwatched. */
    int status = io_want_now(&signals->io, RONDO_READABLE);
    if (status) {
        signals_close(first->loop);
        signals->io.owner = NULL;
    }
    return status;
}

void signals_close(rondo_loop *loop)
{
    if (!loop->signals.io.owner)
        return;
    close(loop->signals.io.fd);
    close(loop->signals.write_fd);
}

static void stop_signal(rondo_handle *handle)
{
    rondo_signal_stop((rondo_signal *)handle);
}

/* Records in the pipe point at the handle. */
static bool finish_signal(rondo_handle *handle)
{
    return __atomic_load_n(&((rondo_signal *)handle)->undelivered, __ATOMIC_SEQ_CST) == 0;
}

void rondo_signal_init(rondo_loop *loop, rondo_signal *listener)
{
    static const handle_kind kind = {"signal", stop_signal, finish_signal};
    listener->number = 0;
    listener->undelivered = 0;
    handle_init(loop, &listener->handle, &kind);
}

static int add_listener(rondo_signal *listener, int number)
{
    if (!table[number].listeners.next) {
        struct sigaction action = {.sa_sigaction = handle_signal,
                                   .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
        sigfillset(&action.sa_mask);
        if (sigaction(number, &action, &table[number].previous) != 0)
            return -errno;
        list_init(&table[number].listeners);
    }
    list_append(&table[number].listeners, &listener->link);
    listener->number = number;
    return 0;
}

int rondo_signal_start(rondo_signal *listener, rondo_signal_fn *on_signal, int number)
{
    if (!on_signal || number <= 0 || number >= NSIG || rondo_is_closing(&listener->handle))
        return -EINVAL;
    int status = open_pipe(&listener->handle.source);
    listener->on_signal = on_signal;
    if (status || listener->number == number)
        return status;
    rondo_signal_stop(listener);

    sigset_t saved_mask;
    lock_table(&saved_mask);
    status = add_listener(listener, number);
    unlock_table(&saved_mask);
    handle_set_active(&listener->handle, status == 0);
    return status;
}

void rondo_signal_stop(rondo_signal *listener)
{
    int number = listener->number;
    if (!number)
        return;
    sigset_t saved_mask;
    lock_table(&saved_mask);
    list_remove(&listener->link);
    if (list_is_empty(&table[number].listeners)) {
        sigaction(number, &table[number].previous, NULL);
        table[number].listeners.next = NULL;
    }
    unlock_table(&saved_mask);
    listener->number = 0;
    handle_set_active(&listener->handle, false);
}
