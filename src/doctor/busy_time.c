#include "busy_time.h"

#include "doctor.h"
#include "growth.h"
#include "record/watch.h"
#include "runtime/output.h"
#include "samples.h"
#include "test_places.h"

#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <time.h>

typedef struct {
    clockid_t processor_clock;
    const _Atomic uint64_t *watching_ns;
    uint64_t slept_ns;
    blocking_call call;
    /* A clock that only the monitor moves, so that it stands while the process is stopped. */
    _Atomic uint64_t witnessed_ns;
    struct {
        uint64_t witnessed_ns;
        unsigned continues;
    } before_call;
    /* The last reading, which serves for a millisecond. */
    struct {
        uint64_t at_ns, processor_ns;
        long sleeps;
    } known;
    struct {
        uint64_t stretch_began_ns, at_ns, busy_ns, unconfirmed_ns;
    } spin;
} busy_state;
PER_PATIENT(busy_state)
#define busy (*own_busy_state())

static atomic_uint continues;

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000 * NS_PER_MS + (uint64_t)now.tv_nsec;
}

uint64_t real_now_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

/* The program is not charged for being watched. */
static uint64_t read_processor_ns(void)
{
    uint64_t watching_ns = *busy.watching_ns, all_ns = read_clock(busy.processor_clock);
    return all_ns - MIN(watching_ns, all_ns);
}

int busy_start(void)
{
    busy.watching_ns = call_stack_spent_ns();
    return -pthread_getcpuclockid(pthread_self(), &busy.processor_clock);
}

static void refresh(uint64_t now_ns)
{
    if (now_ns - busy.known.at_ns <= NS_PER_MS)
        return;
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_THREAD, &usage);
    busy.known.at_ns = now_ns;
    busy.known.processor_ns = read_processor_ns();
    busy.known.sleeps = usage.ru_nvcsw;
}

void busy_note_witnessed(uint64_t duration_ns)
{
    busy.witnessed_ns += duration_ns;
}

void busy_note_continued(void)
{
    continues++;
}

/* The kernel counts a stop, as by Ctrl-Z, as a sleep. It is not the fault of the call that it hit.
 */
static uint64_t time_in_call_ns(uint64_t now_ns)
{
    uint64_t call_ns = now_ns - busy.call.began_ns;
    if (continues == busy.before_call.continues)
        return call_ns;
    return MIN(call_ns, busy.witnessed_ns - busy.before_call.witnessed_ns);
}

uint64_t busy_now_ns(uint64_t now_ns)
{
    if (busy.call.began_ns && !busy.call.is_output)
        return busy.known.processor_ns + busy.slept_ns + time_in_call_ns(now_ns);
    return read_processor_ns() + busy.slept_ns;
}

uint64_t busy_about_now_ns(uint64_t now_ns)
{
    refresh(now_ns);
    return busy.known.processor_ns + busy.slept_ns;
}

const blocking_call *busy_current_call(void)
{
    return &busy.call;
}

/*
 * A loop on the clock takes as long however little of the processor it gets. Time without it counts
 * once the loop has read the clock again and gone on, which shows that it would have spun so long.
 */
void busy_note_spin(uint64_t stretch_began_ns)
{
    uint64_t now_ns = real_now_ns(), lost_ns = 0;
    if (stretch_began_ns && stretch_began_ns == busy.spin.stretch_began_ns) {
        uint64_t round_ns = now_ns - busy.spin.at_ns;
        uint64_t worked_ns = busy_about_now_ns(now_ns) - busy.spin.busy_ns;
        lost_ns = round_ns > NS_PER_MS && round_ns > worked_ns ? round_ns - worked_ns : 0;
        busy.slept_ns += busy.spin.unconfirmed_ns;
    }
    busy.spin.stretch_began_ns = stretch_began_ns;
    busy.spin.at_ns = now_ns;
    busy.spin.busy_ns = busy_about_now_ns(now_ns);
    busy.spin.unconfirmed_ns = lost_ns;
}

static void begin_call(bool is_output)
{
    const call_stack *stack = call_stack_capture();
    watch_flush();
    doctor_lock();
    busy.before_call.continues = continues;
    busy.before_call.witnessed_ns = busy.witnessed_ns;
    busy.call = (blocking_call){stack, real_now_ns(), is_output};
    refresh(busy.call.began_ns);
    test_places_sample();
    doctor_unlock();
}

/* A thread that never gave up the processor of its own accord has not slept. */
static uint64_t sleep_in_call_ns(uint64_t now_ns)
{
    uint64_t call_ns = time_in_call_ns(now_ns), processor_ns = busy.known.processor_ns;
    long sleeps = busy.known.sleeps;
    refresh(now_ns);
    uint64_t worked_ns = busy.known.processor_ns - processor_ns;
    return busy.known.sleeps != sleeps && call_ns > worked_ns ? call_ns - worked_ns : 0;
}

static void end_call(void)
{
    /* A queue would hide a slow reader, and the line that outruns it. */
    if (busy.call.is_output)
        output_flush_all();
    doctor_lock();
    uint64_t slept_ns = sleep_in_call_ns(real_now_ns());
    if (busy.call.is_output)
        growth_note_output_wait(busy.call.stack, slept_ns);
    else
        busy.slept_ns += slept_ns;
    if (real_now_ns() - busy.call.began_ns >= samples_interval_ns())
        samples_ask();
    busy.call.began_ns = 0;
    doctor_unlock();
}

void busy_note_call(bool begins)
{
    if (begins)
        begin_call(false);
    else if (busy.call.began_ns)
        end_call();
}

/* Most writes cannot wait, and asking is cheaper than taking a stack. */
bool busy_note_output(int fd, const char *bytes, size_t size)
{
    (void)bytes;
    if (size > PIPE_BUF || poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, 0) == 0)
        begin_call(true);
    return false;
}
