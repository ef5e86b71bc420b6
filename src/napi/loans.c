#include "loans.h"

#include <pthread.h>
#include <stdlib.h>

/* Where other threads leave what they give back. */
typedef struct {
    rondo_wakeup wakeup;
    GQueue returned;
    bool is_open;
} return_box;

struct loan {
    finalizer end;
    loan_term term;
    napi_ref ref; /* NULL once its environment has ended */
    return_box *box;
    GList link;
    bool is_returned, is_in_box;
};

/* Guards the boxes, and what of a loan can change. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local return_box own_box;

static void empty_box(rondo_wakeup *wakeup)
{
    (void)wakeup;
    pthread_mutex_lock(&lock);
    for (GList *link; (link = g_queue_pop_head_link(&own_box.returned));) {
        loan *lent = link->data;
        lent->is_in_box = false;
        reference_make_due(&lent->ref->attachment);
    }
    pthread_mutex_unlock(&lock);
}

static void close_box(void)
{
    pthread_mutex_lock(&lock);
    own_box.is_open = false;
    pthread_mutex_unlock(&lock);
    rondo_close(&own_box.wakeup.handle, NULL);
}

static void open_box(void)
{
    if (own_box.wakeup.handle.source.loop)
        return;
    rondo_wakeup_init(runtime_loop(), &own_box.wakeup, empty_box);
    rondo_hide(&own_box.wakeup.handle);
    rondo_unref(&own_box.wakeup.handle);
    own_box.is_open = true;
    runtime_at_worker_end(close_box);
}

/* The finalizer of a loan's reference: the memory is back, or else the environment is ending. */
static void settle(napi_env env, void *data, void *hint)
{
    (void)hint;
    loan *lent = data;
    pthread_mutex_lock(&lock);
    finalizer end = lent->end;
    bool is_returned = lent->is_returned;
    bool is_over = is_returned || lent->term == LOAN_ENDS_WITH_ENV;
    if (lent->is_in_box)
        g_queue_unlink(&own_box.returned, &lent->link);
    lent->ref = NULL;
    pthread_mutex_unlock(&lock);
    if (is_returned)
        free(lent);
    if (is_over && end.finalize)
        end.finalize(env, end.data, end.hint);
}

loan *loan_begin(napi_env env, finalizer end, loan_term term)
{
    loan *lent = malloc(sizeof *lent);
    if (!lent)
        return (void *)js_throw_out_of_memory();
    *lent = (loan){.end = end, .term = term, .box = &own_box, .link.data = lent};
    if (!(lent->ref = reference_for_finalizer(env, (finalizer){settle, lent, NULL}))) {
        free(lent);
        return NULL;
    }
    if (!env->is_ending && !js_is_halted())
        open_box();
    return lent;
}

void loan_return(void *data, void *context)
{
    (void)data;
    loan *lent = context;
    pthread_mutex_lock(&lock);
    bool is_orphan = !lent->ref;
    lent->is_returned = true;
    if (!is_orphan && lent->box == &own_box) {
        reference_make_due(&lent->ref->attachment);
    } else if (!is_orphan) {
        lent->is_in_box = true;
        g_queue_push_tail_link(&lent->box->returned, &lent->link);
        if (lent->box->is_open)
            rondo_wakeup_send(&lent->box->wakeup);
    }
    pthread_mutex_unlock(&lock);
    if (!is_orphan)
        return;
    if (lent->term == LOAN_OUTLIVES_ENV && lent->end.finalize)
        lent->end.finalize(NULL, lent->end.data, lent->end.hint);
    free(lent);
}
