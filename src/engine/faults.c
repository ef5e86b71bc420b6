/* Stands before the engine's signal handlers, to mend what they get wrong. */
#include "internals.h"

#include <errno.h>
#include <signal.h>

static struct sigaction on_segv, on_bus, on_pause;

/* The engine counts on a fault that is not its own to strike again. One sent by kill does not. */
static void handle_fault(int number, siginfo_t *info, void *context)
{
    if (info->si_code > 0) {
        (number == SIGSEGV ? on_segv : on_bus).sa_sigaction(number, info, context);
        return;
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* The engine pauses a thread anywhere, even just after a failed call, and leaves EINTR behind. */
static void handle_pause(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    on_pause.sa_sigaction(number, info, context);
    errno = saved_errno;
}

static void stand_before_engine(int number, struct sigaction *engines,
                                void (*handler)(int, siginfo_t *, void *))
{
    if (sigaction(number, NULL, engines) != 0 || !(engines->sa_flags & SA_SIGINFO))
        return;
    struct sigaction ours = *engines;
    ours.sa_sigaction = handler;
    (void)sigaction(number, &ours, NULL);
}

void faults_report(void *address, void *context)
{
    siginfo_t info = {.si_signo = SIGSEGV, .si_code = SEGV_ACCERR};
    info.si_addr = address;
    struct sigaction ours;
    if (!(on_segv.sa_flags & SA_SIGINFO) || sigaction(SIGSEGV, NULL, &ours) != 0)
        return;
    on_segv.sa_sigaction(SIGSEGV, &info, context);
    /* If the engine disowns the fault, it removes the handler. */
    (void)sigaction(SIGSEGV, &ours, NULL);
}

void faults_start(void)
{
    stand_before_engine(SIGSEGV, &on_segv, handle_fault);
    stand_before_engine(SIGBUS, &on_bus, handle_fault);
    stand_before_engine(PAUSE_SIGNAL, &on_pause, handle_pause);
}
