#include "monitor.h"

#include "busy_time.h"
#include "doctor.h"
#include "record/steer.h"
#include "samples.h"
#include "stretches.h"
#include "stuck.h"
#include "timing.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

enum {
    STUCK_MS = 1000,
    /* For a program that listens for Ctrl-C to end by itself. */
    SHUTDOWN_GRACE_MS = 2000,
    /* For the running callback to return, once the end has come. */
    CALLBACK_GRACE_MS = 250,
    LONGEST_GRACE_MS = 5000,
    /* For the look at the waits, which collects garbage. */
    EXAMINATION_MS = 30000,
};

static const int stop_signals[] = {SIGINT, SIGTERM};

static struct {
    sem_t has_news;
    uint64_t start_ns;
    /* From the handlers. */
    atomic_int stop_signal, heard_stops;
    _Atomic uint64_t heard_ns;
    atomic_bool must_stop, is_suicide, wants_report;
    struct sigaction programs_action[NSIG];
    uint64_t grace_end_ns, stuck_since_ns;
} monitor;

/* ---- Signals. The loop puts its action in place of ours while the program listens. ---- */

static void on_unheard_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    int saved_errno = errno;
    bool is_own = info->si_code == SI_USER && info->si_pid == getpid();
    if (number == SIGUSR2) {
        monitor.wants_report = true;
    } else {
        monitor.stop_signal = number;
        monitor.is_suicide = is_own && number != SIGINT;
        monitor.must_stop = true;
    }
    sem_post(&monitor.has_news);
    /* It would not have outlived its call of kill. */
    if (is_own && number != SIGUSR2)
        for (;;)
            pause();
    errno = saved_errno;
}

static void on_heard_signal(int number, siginfo_t *info, void *context)
{
    if (info->si_code != SI_USER || info->si_pid != getpid()) {
        monitor.stop_signal = number;
        monitor.heard_ns = steer_about_now_ns();
        monitor.heard_stops++;
    }
    monitor.programs_action[number].sa_sigaction(number, info, context);
}

/* A program that listens may be too stuck to answer, so we listen in front of it. */
static void overhear(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || !(action.sa_flags & SA_SIGINFO) ||
        action.sa_sigaction == on_unheard_signal || action.sa_sigaction == on_heard_signal)
        return;
    monitor.programs_action[number] = action;
    action.sa_sigaction = on_heard_signal;
    (void)sigaction(number, &action, NULL);
}

bool monitor_was_interrupted(void)
{
    return monitor.heard_stops > 0;
}

uint64_t monitor_interrupted_ns(void)
{
    return monitor.heard_ns;
}

/* ---- The thread ---- */

static void sleep_for(uint64_t duration_ns)
{
    uint64_t end_ns = real_now_ns() + duration_ns;
    struct timespec end = {(time_t)(end_ns / 1000000000), (long)(end_ns % 1000000000)};
    (void)sem_clockwait(&monitor.has_news, CLOCK_MONOTONIC, &end);
}

/* True once for each stretch that has gone on for so long that it may never end. */
static bool look_at_main_thread(void)
{
    uint64_t stuck_ns = MAX(STUCK_MS * NS_PER_MS, doctor_get_settings()->blocked_ns);
    doctor_lock();
    uint64_t now_ns = real_now_ns(), began_ns = stretch_began_ns();
    timing_sample_memory(now_ns);
    if (stretch_needs_sample(now_ns))
        samples_ask();
    bool is_stuck = began_ns && began_ns != monitor.stuck_since_ns &&
                    now_ns - began_ns > stuck_ns && stretch_busy_ns(now_ns) > stuck_ns;
    doctor_unlock();
    if (is_stuck)
        monitor.stuck_since_ns = began_ns;
    return is_stuck;
}

/* 0 while it waits for the reader of its output, which may never come. */
static uint64_t main_busy_ns(void)
{
    doctor_lock();
    const blocking_call *call = busy_current_call();
    uint64_t busy_ns = call->began_ns && call->is_output ? 0 : busy_now_ns(real_now_ns());
    doctor_unlock();
    return busy_ns;
}

/* The grace is in busy time, so that on a loaded machine too it shows whether a callback is stuck.
 */
static void wait_for_callback(void)
{
    uint64_t enough_ns = main_busy_ns() + CALLBACK_GRACE_MS * NS_PER_MS;
    uint64_t start_ns = real_now_ns(), busy_ns, waited_ms;
    do {
        sleep_for(samples_interval_ns());
        (void)look_at_main_thread();
        busy_ns = main_busy_ns();
        waited_ms = (real_now_ns() - start_ns) / NS_PER_MS;
    } while (stuck_is_examining()
                 ? waited_ms < EXAMINATION_MS
                 : stuck_is_asked() && busy_ns < enough_ns &&
                       waited_ms < (busy_ns ? LONGEST_GRACE_MS : CALLBACK_GRACE_MS));
}

static _Noreturn void stop_program(run_ending ending, int status)
{
    doctor_finish_soon(ending, status);
    wait_for_callback();
    doctor_finish(ending, status);
}

static void stop_if_asked(uint64_t now_ns)
{
    double timeout_s = doctor_get_settings()->timeout_s;
    if (monitor.is_suicide)
        doctor_finish(ENDING_SUICIDE, monitor.stop_signal);
    if (monitor.heard_stops > 0 && !monitor.grace_end_ns)
        monitor.grace_end_ns = now_ns + SHUTDOWN_GRACE_MS * NS_PER_MS;
    if (monitor.must_stop || monitor.heard_stops > 1 ||
        (monitor.grace_end_ns && now_ns > monitor.grace_end_ns))
        stop_program(ENDING_INTERRUPT, monitor.stop_signal);
    if (timeout_s > 0 && (double)(now_ns - monitor.start_ns) >= timeout_s * 1e9)
        stop_program(ENDING_TIMEOUT, 0);
}

static void *run_monitor(void *attended)
{
    patient_attend(attended);
    for (;;) {
        sleep_for(samples_interval_ns());
        for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
            overhear(stop_signals[i]);
        if (atomic_exchange(&monitor.wants_report, false)) {
            stuck_ask();
            wait_for_callback();
            doctor_report_so_far(ENDING_NONE);
        }
        stop_if_asked(real_now_ns());
        if (look_at_main_thread())
            doctor_report_so_far(ENDING_STUCK);
    }
    return NULL;
}

int monitor_start(void)
{
    monitor.start_ns = real_now_ns();
    const struct sigaction action = {.sa_sigaction = on_unheard_signal,
                                     .sa_flags = SA_SIGINFO | SA_RESTART};
    if (sem_init(&monitor.has_news, 0, 0) != 0 || sigaction(SIGINT, &action, NULL) != 0 ||
        sigaction(SIGTERM, &action, NULL) != 0 || sigaction(SIGUSR2, &action, NULL) != 0)
        return -errno;

    /* The thread inherits a full mask, so that no handler runs on it. */
    sigset_t all, saved;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(&thread, NULL, run_monitor, patient_current());
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return -error;
}
