#include "stalls.h"

#include "busy_time.h"
#include "doctor.h"
#include "stretches.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define FORK_SIGNAL (SIGRTMIN + 6)
/* JavaScript would have given a sample long before. */
#define SHORTEST_STALL_NS (100 * NS_PER_MS)

enum { QUICK_LOOK_S = 1, QUICK_LOOKS = 3, LONGEST_LOOK_S = 5, ANSWER_BYTES = 16 << 20 };

/* In memory that the copy shares, at the same address. */
typedef struct {
    sample (*look)(void);
    sem_t has_forked;
    unsigned limit_s;
    long pid;
    bool is_whole;
    sample taken;
    size_t used;
    _Alignas(16) char bytes[ANSWER_BYTES];
} answer;

typedef struct {
    pthread_t thread;
    sample (*look)(void);
    GSList *stacks; /* which findings point to */
} stalls_state;
PER_PATIENT(stalls_state)
#define stalls (*own_stalls_state())

/* ---- Carrying a stack across ---- */

typedef void *(*copy_bytes)(answer *self, const void *bytes, size_t size);
typedef const char *(*copy_text)(answer *self, const char *text);

static const call_stack *copy_stack(answer *self, const call_stack *stack, copy_bytes copy,
                                    copy_text keep)
{
    if (!stack)
        return NULL;
    call_stack *twin = copy(self, stack, sizeof *stack + stack->count * sizeof(call_frame));
    twin->number = 0;
    twin->as_tests = NULL;
    twin->own = twin->frames + (stack->own - stack->frames);
    twin->callee = keep(self, stack->callee);
    for (call_frame *frame = twin->frames; frame < twin->frames + twin->count; frame++) {
        const char **texts[] = {&frame->function, &frame->file,   &frame->script, &frame->text,
                                &frame->called,   &frame->module, &frame->quoted, &frame->method};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            *texts[i] = keep(self, *texts[i]);
    }
    return twin;
}

static void *share_bytes(answer *self, const void *bytes, size_t size)
{
    size_t room = (size + 15) & ~(size_t)15;
    if (room > ANSWER_BYTES - self->used)
        _exit(1);
    self->used += room;
    return memcpy(self->bytes + self->used - room, bytes, size);
}

static const char *share_text(answer *self, const char *text)
{
    return text ? share_bytes(self, text, strlen(text) + 1) : NULL;
}

static void *own_bytes(answer *self, const void *bytes, size_t size)
{
    (void)self;
    stalls.stacks = g_slist_prepend(stalls.stacks, g_memdup2(bytes, size));
    return stalls.stacks->data;
}

static const char *own_text(answer *self, const char *text)
{
    (void)self;
    return g_intern_string(text);
}

static sample copy_sample(answer *self, sample taken, copy_bytes copy, copy_text keep)
{
    taken.stack = copy_stack(self, taken.stack, copy, keep);
    taken.origin = copy_stack(self, taken.origin, copy, keep);
    return taken;
}

/* ---- The copy ---- */

/* It can write to none of the program's files, leaves no core, and hears no signal but its alarm.
 */
static _Noreturn void answer_in_copy(answer *self)
{
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGALRM);
    if (prctl(PR_SET_DUMPABLE, 0) != 0 || close_range(0, ~0U, 0) != 0 ||
        signal(SIGALRM, SIG_DFL) == SIG_ERR || sigprocmask(SIG_SETMASK, &others, NULL) != 0)
        _exit(1);
    alarm(self->limit_s);
    self->taken = copy_sample(self, self->look(), share_bytes, share_text);
    self->is_whole = true;
    _exit(0);
}

static void on_fork_signal(int number, siginfo_t *info, void *context)
{
    (void)number;
    (void)context;
    if (info->si_code != SI_QUEUE || info->si_pid != getpid())
        return;
    int saved_errno = errno;
    answer *self = info->si_value.sival_ptr;
    /* Unlike fork, this takes no lock, and the program gets no SIGCHLD. */
    long pid = syscall(SYS_clone, 0L, 0L, 0L, 0L, 0L);
    if (pid == 0)
        answer_in_copy(self);
    self->pid = pid;
    sem_post(&self->has_forked);
    errno = saved_errno;
}

void stalls_start(sample (*look)(void))
{
    struct sigaction action = {.sa_sigaction = on_fork_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigset_t own;
    sigfillset(&action.sa_mask);
    sigemptyset(&own);
    sigaddset(&own, FORK_SIGNAL);
    stalls.thread = pthread_self();
    if (sigaction(FORK_SIGNAL, &action, NULL) == 0 && pthread_sigmask(SIG_UNBLOCK, &own, NULL) == 0)
        stalls.look = look;
}

/* ---- The monitor ---- */

static bool ask_copy(sample *taken, unsigned limit_s)
{
    answer *self = mmap(NULL, sizeof *self, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (self == MAP_FAILED)
        return false;
    self->look = stalls.look;
    self->limit_s = limit_s;
    if (sem_init(&self->has_forked, 0, 0) == 0 &&
        pthread_sigqueue(stalls.thread, FORK_SIGNAL, (union sigval){.sival_ptr = self}) == 0) {
        struct timespec end = {.tv_sec = g_get_monotonic_time() / G_USEC_PER_SEC + LONGEST_LOOK_S};
        /* The handler may yet run, so its memory stays. */
        if (sem_clockwait(&self->has_forked, CLOCK_MONOTONIC, &end) != 0)
            return false;
    }
    bool is_answered = self->pid > 0 && waitpid((pid_t)self->pid, NULL, (int)__WCLONE) > 0 &&
                       self->is_whole && self->taken.stack;
    if (is_answered)
        *taken = copy_sample(self, self->taken, own_bytes, own_text);
    (void)munmap(self, sizeof *self);
    return is_answered;
}

/* A copy hangs if another thread held a lock as it was made, and the next most likely will not. */
static bool ask_copies(sample *taken)
{
    for (int i = 0; i < QUICK_LOOKS; i++)
        if (ask_copy(taken, QUICK_LOOK_S))
            return true;
    return ask_copy(taken, LONGEST_LOOK_S);
}

/* The time of the last sample before the stall, or 0 if there is no stall. */
static uint64_t stalled_since_ns(void)
{
    bool is_stalled =
        !busy_current_call()->began_ns && stretch_overdue_ns(real_now_ns()) >= SHORTEST_STALL_NS;
    return is_stalled ? stretch_sampled_ns() : 0;
}

void stalls_sample(void)
{
    doctor_lock();
    uint64_t since_ns = stalled_since_ns();
    doctor_unlock();
    if (!since_ns)
        return;
    sample taken;
    bool is_seen = stalls.look && ask_copies(&taken);
    doctor_lock();
    /* A built-in that has returned meanwhile gave a sample of its own. */
    bool is_same_stall = stalled_since_ns() == since_ns;
    if (is_same_stall && is_seen) {
        taken.job = samples_job();
        stretch_add_sample(taken, real_now_ns());
    } else if (is_same_stall) {
        stretch_note_unseen_stall();
    }
    doctor_unlock();
}
