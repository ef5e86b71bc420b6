#include "monitor.h"

#include "busy_time.h"
#include "doctor.h"
#include "record/steer.h"
#include "runtime/fatal_signal.h"
#include "samples.h"
#include "stalls.h"
#include "stretches.h"
#include "stuck.h"
#include "timing.h"
#include "tree/tree.h"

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
    /* A member may be killed at any time, so it tells what is new this often. */
    NEWS_MS = 250,
    /* For the look at the waits, which collects garbage. */
    EXAMINATION_MS = 30000,
};

static const int overheard_signals[] = {SIGINT, SIGTERM, SIGCONT};

/* Signals are the business of the first thread's monitor. */
static struct {
    sem_t has_news;
    uint64_t start_ns;
    /* From the handlers. */
    atomic_int stop_signal, heard_stops;
    _Atomic uint64_t heard_ns;
    atomic_bool must_stop, is_own_signal, wants_report;
    struct sigaction programs_action[NSIG];
    _Atomic uint64_t stop_ns;
    uint64_t grace_end_ns;
} process;

typedef struct {
    pthread_t thread;
    bool has_thread;
    atomic_bool must_leave;
    uint64_t stuck_since_ns;
    /* What a member has told the first process of. */
    uint64_t told_ns;
    size_t told_count;
    int told_stops;
} monitor_state;
PER_PATIENT(monitor_state)
#define monitor (*own_monitor_state())

/* ---- Signals. The loop puts its action in place of ours while the program listens. ---- */

static void on_unheard_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (number == SIGCONT) {
        busy_note_continued();
        return;
    }
    int saved_errno = errno;
    bool is_own = info->si_code == SI_USER && info->si_pid == getpid();
    if (number == SIGUSR2) {
        process.wants_report = true;
    } else {
        process.stop_signal = number;
        process.stop_ns = real_now_ns();
        process.is_own_signal = is_own;
        process.must_stop = true;
    }
    sem_post(&process.has_news);
    /* It would not have outlived its call of kill. */
    if (is_own && number != SIGUSR2)
        for (;;)
            pause();
    errno = saved_errno;
}

static void on_heard_signal(int number, siginfo_t *info, void *context)
{
    if (number == SIGCONT) {
        busy_note_continued();
    } else if (info->si_code != SI_USER || info->si_pid != getpid()) {
        process.stop_signal = number;
        process.heard_ns = steer_about_now_ns();
        process.stop_ns = real_now_ns();
        process.heard_stops++;
    }
    process.programs_action[number].sa_sigaction(number, info, context);
}

/* A program that listens may be too stuck to answer, so we listen in front of it. */
static void overhear(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || !(action.sa_flags & SA_SIGINFO) ||
        action.sa_sigaction == on_unheard_signal || action.sa_sigaction == on_heard_signal)
        return;
    process.programs_action[number] = action;
    action.sa_sigaction = on_heard_signal;
    (void)sigaction(number, &action, NULL);
}

bool monitor_was_interrupted(void)
{
    return process.heard_stops > 0 && !doctor_get_settings()->is_worker;
}

uint64_t monitor_stop_ns(void)
{
    return process.stop_ns;
}

void monitor_die_if_signalled(void)
{
    if (process.must_stop)
        fatal_signal_raise(process.stop_signal);
}

uint64_t monitor_interrupted_ns(void)
{
    return process.heard_ns;
}

/* ---- The thread ---- */

/* Returns how long it took. */
static uint64_t sleep_for(uint64_t duration_ns)
{
    uint64_t start_ns = real_now_ns(), end_ns = start_ns + duration_ns;
    struct timespec end = {(time_t)(end_ns / 1000000000), (long)(end_ns % 1000000000)};
    if (doctor_get_settings()->is_worker)
        (void)clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
    else
        (void)sem_clockwait(&process.has_news, CLOCK_MONOTONIC, &end);
    uint64_t slept_ns = real_now_ns() - start_ns;
    busy_note_witnessed(MIN(slept_ns, duration_ns));
    return slept_ns;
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
        (void)sleep_for(samples_interval_ns());
        (void)look_at_main_thread();
        busy_ns = main_busy_ns();
        waited_ms = (real_now_ns() - start_ns) / NS_PER_MS;
    } while (!monitor.must_leave &&
             (stuck_is_examining()
                  ? waited_ms < EXAMINATION_MS
                  : stuck_is_asked() && busy_ns < enough_ns &&
                        waited_ms < (busy_ns ? LONGEST_GRACE_MS : CALLBACK_GRACE_MS)));
}

/* In the first process, it returns only for ENDING_NONE. */
static void report_between_turns(run_ending ending, int status)
{
    if (ending == ENDING_NONE)
        stuck_ask();
    else
        doctor_finish_soon(ending, status);
    /* A program that has signalled itself stays in that call, so its callback never returns. */
    if (!process.is_own_signal)
        wait_for_callback();
    stalls_sample();
    if (ending == ENDING_NONE)
        doctor_report_so_far(ending);
    else
        doctor_finish_overdue();
}

static void stop_if_asked(uint64_t now_ns)
{
    double timeout_s = doctor_get_settings()->timeout_s;
    if (process.must_stop && process.is_own_signal && process.stop_signal != SIGINT)
        doctor_finish(ENDING_SUICIDE, process.stop_signal);
    if (process.heard_stops > 0 && !process.grace_end_ns)
        process.grace_end_ns = now_ns + SHUTDOWN_GRACE_MS * NS_PER_MS;
    if (process.must_stop || process.heard_stops > 1 ||
        (process.grace_end_ns && now_ns > process.grace_end_ns))
        report_between_turns(ENDING_INTERRUPT, process.stop_signal);
    if (timeout_s > 0 && (double)(now_ns - process.start_ns) >= timeout_s * 1e9) {
        process.stop_ns = now_ns;
        report_between_turns(ENDING_TIMEOUT, 0);
    }
}

static void mind_first_process(void)
{
    if (atomic_exchange(&process.wants_report, false))
        report_between_turns(ENDING_NONE, 0);
    stop_if_asked(real_now_ns());
    if (tree_has_alarm())
        doctor_report_so_far(ENDING_STUCK);
}

/* A child lives and dies as it would unwatched. Only Ctrl-C waits for a look between two turns. */
static void mind_childs_signals(void)
{
    bool has_heard = monitor.told_stops != process.heard_stops;
    monitor.told_stops = process.heard_stops;
    if (process.must_stop && (process.is_own_signal || process.stop_signal != SIGINT))
        doctor_finish(ENDING_INTERRUPT, process.stop_signal);
    if (process.must_stop || has_heard)
        report_between_turns(ENDING_INTERRUPT, process.stop_signal);
}

static void tell_news(uint64_t now_ns)
{
    if (now_ns - monitor.told_ns < NEWS_MS * NS_PER_MS || process.stop_ns)
        return;
    monitor.told_ns = now_ns;
    doctor_lock();
    const GPtrArray *findings = doctor_findings();
    size_t count = findings->len;
    for (guint i = 0; i < findings->len; i++)
        count += ((const finding *)findings->pdata[i])->count;
    doctor_unlock();
    if (count != monitor.told_count)
        doctor_report_so_far(ENDING_NONE);
    monitor.told_count = count;
}

static void *run_monitor(void *attended)
{
    patient_attend(attended);
    bool is_worker = doctor_get_settings()->is_worker;
    while (!monitor.must_leave) {
        /* After a stop, this thread can run before the handler of SIGCONT has. */
        if (sleep_for(samples_interval_ns()) > STUCK_MS * NS_PER_MS / 2)
            (void)sleep_for(samples_interval_ns());
        for (size_t i = 0; i < G_N_ELEMENTS(overheard_signals) && !is_worker; i++)
            overhear(overheard_signals[i]);
        if (!tree_is_member())
            mind_first_process();
        else if (!is_worker)
            mind_childs_signals();
        if (tree_is_member() && !tree_answer(report_between_turns))
            tell_news(real_now_ns());
        if (look_at_main_thread()) {
            stalls_sample();
            doctor_report_so_far(ENDING_STUCK);
        }
    }
    return NULL;
}

static bool take_signals(void)
{
    process.start_ns = real_now_ns();
    const struct sigaction action = {.sa_sigaction = on_unheard_signal,
                                     .sa_flags = SA_SIGINFO | SA_RESTART};
    return sem_init(&process.has_news, 0, 0) == 0 && sigaction(SIGINT, &action, NULL) == 0 &&
           sigaction(SIGTERM, &action, NULL) == 0 && sigaction(SIGCONT, &action, NULL) == 0 &&
           (tree_is_member() || sigaction(SIGUSR2, &action, NULL) == 0);
}

int monitor_start(void)
{
    if (!doctor_get_settings()->is_worker && !take_signals())
        return -errno;

    /* The thread inherits a full mask, so that no handler runs on it. */
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(&monitor.thread, NULL, run_monitor, patient_current());
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    monitor.has_thread = error == 0;
    return -error;
}

void monitor_stop(void)
{
    monitor.must_leave = true;
    if (monitor.has_thread)
        pthread_join(monitor.thread, NULL);
}
