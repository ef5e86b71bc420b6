#include "parking.h"

#include "gaps.h"
#include "processes.h"
#include "sources.h"
#include "tree.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { SETTLING_PAUSE_US = 50, LOWEST_OWN_FD = 256 };

/*
 * A read waits for its descriptor to be ready, as one that was under way would take bytes in the
 * middle of the writer's callback. Any other call waits in the kernel, on a thread of its own.
 */
typedef struct {
    const rondo_source *request;
    peer_call call;
    int read_fd; /* a copy, as the program may close its own; or -1 */
    bool may_be_outside;
    pthread_t thread;
    _Atomic pid_t tid;
    atomic_bool has_returned;
} parked_call;

static _Thread_local GSList *parked;

static parked_call *find(const rondo_source *request)
{
    for (GSList *each = parked; each; each = each->next)
        if (((parked_call *)each->data)->request == request)
            return each->data;
    return NULL;
}

static void *run_thread(void *data)
{
    parked_call *own = data;
    own->tid = gettid();
    own->call.run(own->call.data, own->call.fd);
    own->has_returned = true;
    return NULL;
}

/* As on the pool, the thread takes no signals. */
static void start_thread(parked_call *own)
{
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(&own->thread, NULL, run_thread, own);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    if (error)
        g_error("cannot start a thread for a request that may block: %s", g_strerror(error));
}

static process_survey survey_threads(void)
{
    process_survey found = {0};
    for (GSList *each = parked; each; each = each->next) {
        parked_call *own = each->data;
        if (own->read_fd >= 0 || own->has_returned)
            continue;
        found.is_at_work |= !own->tid;
        process_survey_thread(getpid(), own->tid, &found);
    }
    return found;
}

/* Until each thread has returned, or sleeps in its call. */
static void settle(void)
{
    for (process_survey last = {0}, found;; last = found) {
        found = survey_threads();
        if (!found.is_at_work && !last.is_at_work && found.mark == last.mark)
            return;
        if (found.is_at_work)
            g_usleep(SETTLING_PAUSE_US);
    }
}

static bool can_end(const parked_call *own)
{
    settle();
    return own->read_fd < 0 ? own->has_returned
                            : poll(&(struct pollfd){own->read_fd, POLLIN, 0}, 1, 0) == 1;
}

static parked_call *park(const rondo_source *request, const peer_call *call)
{
    parked_call *own = g_new0(parked_call, 1);
    own->request = request;
    own->call = *call;
    own->read_fd = call->is_read ? fcntl(call->fd, F_DUPFD_CLOEXEC, LOWEST_OWN_FD) : -1;
    own->may_be_outside = call->fd < 0 || peers_lead_outside(call->fd);
    if (own->read_fd < 0)
        start_thread(own);
    parked = g_slist_append(parked, own);
    /* Anyone may be at the other end, so a replay has to be told where it came. */
    state_of(request)->has_stranger |= own->may_be_outside && !tree_plan()->is_flat;
    return own;
}

bool parking_try(rondo_source *request, const peer_call *call)
{
    parked_call *own = find(request);
    if (!own)
        own = park(request, call);
    if (!can_end(own)) {
        if (own->may_be_outside)
            gaps_note_stranger(request);
        return false;
    }
    if (own->read_fd >= 0) {
        own->call.run(own->call.data, own->read_fd);
        (void)close(own->read_fd);
    } else {
        (void)pthread_join(own->thread, NULL);
    }
    parked = g_slist_remove(parked, own);
    g_free(own);
    return true;
}

bool parking_has(const rondo_source *request)
{
    return find(request);
}

bool parking_can_end(const rondo_source *request)
{
    return can_end(find(request));
}

bool parking_any_can_end(void)
{
    GSList *each = parked;
    while (each && !can_end(each->data))
        each = each->next;
    return each;
}

bool parking_is_empty(void)
{
    return !parked;
}

void parking_add_to_survey(peer_survey *survey)
{
    for (GSList *each = parked; each; each = each->next) {
        const parked_call *own = each->data;
        *(identity_is_runners(own->request) ? &survey->runners_outside_count
                                            : &survey->outside_count) += own->may_be_outside;
    }
}
