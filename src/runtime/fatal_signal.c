#include "fatal_signal.h"

#include <signal.h>
#include <stddef.h>

static void (*_Atomic last_step)(void);

void fatal_signal_set_clean_up(void (*clean_up)(void))
{
    last_step = clean_up;
}

void fatal_signal_raise(int number)
{
    if (last_step)
        last_step();
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    (void)signal(number, SIG_DFL);
    (void)pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    (void)raise(number);
}
