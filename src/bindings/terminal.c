/* Terminals, and putting back what rondo changes in a terminal or pipe that it shares. */
#include "runtime/binding.h"
#include "runtime/fatal_signal.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* For the whole process. A signal handler reads it, so each part is published by an atomic. */
static struct {
    pthread_mutex_t lock; /* among writers */
    bool is_armed;
    atomic_bool input_was_blocking;
    atomic_int raw_fd; /* a duplicate, as the program may close its own; -1 when nothing is raw */
    struct termios mode;
} original = {.lock = PTHREAD_MUTEX_INITIALIZER, .raw_fd = -1};

static void restore(void)
{
    if (original.input_was_blocking)
        (void)ioctl(STDIN_FILENO, FIONBIO, &(int){0});
    int fd = original.raw_fd;
    if (fd < 0)
        return;
    /* A job in the background would be stopped for touching the terminal. */
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTTOU);
    (void)pthread_sigmask(SIG_BLOCK, &stop, NULL);
    (void)tcsetattr(fd, TCSANOW, &original.mode);
}

static void restore_and_die(int number)
{
    restore();
    (void)raise(number);
}

static int arm_restore(void)
{
    static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGTERM};
    const struct sigaction ours = {.sa_handler = restore_and_die, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        struct sigaction current;
        if (sigaction(fatal_signals[i], NULL, &current) != 0)
            return -errno;
        if (current.sa_handler == SIG_DFL && sigaction(fatal_signals[i], &ours, NULL) != 0)
            return -errno;
    }
    if (!original.is_armed && at_quick_exit(restore) != 0)
        return -ENOMEM;
    fatal_signal_set_clean_up(restore);
    original.is_armed = true;
    return 0;
}

static js_value preserve_input(js_args args)
{
    (void)args;
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    if (flags < 0)
        return js_int(-errno);
    if (flags & O_NONBLOCK)
        return js_int(0);
    original.input_was_blocking = true;
    pthread_mutex_lock(&original.lock);
    int status = arm_restore();
    pthread_mutex_unlock(&original.lock);
    return js_int(status);
}

static int set_mode(int fd, const struct termios *mode)
{
    return TEMP_FAILURE_RETRY(tcsetattr(fd, TCSADRAIN, mode)) == 0 ? 0 : -errno;
}

static int enter_raw_mode(int fd)
{
    struct termios mode;
    if (tcgetattr(fd, &mode) != 0)
        return -errno;
    int status = arm_restore();
    if (status < 0)
        return status;
    if (original.raw_fd < 0) {
        original.mode = mode;
        original.raw_fd = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        if (original.raw_fd < 0)
            return -errno;
    }
    /* Output is still processed, so that a line feed starts a new line. */
    tcflag_t output_flags = mode.c_oflag;
    cfmakeraw(&mode);
    mode.c_oflag = output_flags | ONLCR;
    return set_mode(fd, &mode);
}

static int leave_raw_mode(int fd)
{
    if (original.raw_fd < 0)
        return 0;
    int status = set_mode(fd, &original.mode);
    if (status == 0)
        close(atomic_exchange(&original.raw_fd, -1));
    return status;
}

static js_value set_raw_mode(js_args args)
{
    int fd = js_to_int(js_arg(args, 0));
    pthread_mutex_lock(&original.lock);
    int status = js_is_true(js_arg(args, 1)) ? enter_raw_mode(fd) : leave_raw_mode(fd);
    pthread_mutex_unlock(&original.lock);
    return js_int(status);
}

static js_value is_terminal(js_args args)
{
    return js_boolean(isatty(js_to_int(js_arg(args, 0))));
}

static js_value window_size(js_args args)
{
    struct winsize size;
    if (ioctl(js_to_int(js_arg(args, 0)), TIOCGWINSZ, &size) < 0)
        return js_int(-errno);
    const js_value pair[] = {js_int(size.ws_col), js_int(size.ws_row)};
    return js_array(pair, 2);
}

static const binding_function functions[] = {
    {"isTerminal", is_terminal},
    {"windowSize", window_size},
    {"setRawMode", set_raw_mode},
    {"preserveInput", preserve_input},
    {0},
};

BINDING("terminal", functions, NULL);
