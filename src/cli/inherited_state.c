#include "inherited_state.h"

#include <signal.h>
#include <sys/resource.h>

static struct {
    sigset_t blocked, ignored;
    struct rlimit descriptors;
} inherited;

/* A server needs more than the usual 1024. Where that is refused, the old limit still serves. */
static void raise_descriptor_limit(void)
{
    struct rlimit *old = &inherited.descriptors;
    if (getrlimit(RLIMIT_NOFILE, old) == 0 && old->rlim_cur < old->rlim_max)
        (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){old->rlim_max, old->rlim_max});
}

/*
 * As in Node, what the parent ignored or blocked does not carry over. A write that fails gives the
 * program an error, and does not kill it.
 */
static bool reset_signals(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigemptyset(&inherited.ignored);
    pthread_sigmask(SIG_SETMASK, &none, &inherited.blocked);
    for (int number = 1; number <= SIGSYS; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN) {
            sigaddset(&inherited.ignored, number);
            (void)signal(number, SIG_DFL);
        }
    }
    return signal(SIGPIPE, SIG_IGN) != SIG_ERR && signal(SIGXFSZ, SIG_IGN) != SIG_ERR;
}

bool inherited_state_replace(void)
{
    raise_descriptor_limit();
    return reset_signals();
}

void inherited_state_restore(void)
{
    for (int number = 1; number <= SIGSYS; number++)
        (void)signal(number, sigismember(&inherited.ignored, number) ? SIG_IGN : SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &inherited.blocked, NULL);
    if (inherited.descriptors.rlim_cur < inherited.descriptors.rlim_max)
        (void)setrlimit(RLIMIT_NOFILE, &inherited.descriptors);
}
