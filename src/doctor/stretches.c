#include "stretches.h"

#include "blame.h"
#include "blocked_stacks.h"
#include "busy_time.h"
#include "doctor.h"
#include "record/thread_owned.h"

enum {
    SLOWEST_COUNT = 5,
    /* A long stretch is sampled less often: at most this many times for each doubling of its age.
     */
    SAMPLES_PER_AGE = 100,
};

typedef struct {
    uint64_t began_ns, began_busy_ns;
    uint64_t sampled_ns, sampled_busy_ns;
    uint64_t unseen_ns; /* what `sampled_ns` was when a stall's stack could not be read */
    mention callback;
    char detail[128];
    GArray *samples, *slowest, *blocked;
    GArray *dropped; /* mentions of what was ready, and ended before it could run */
    /* Findings that wait for a poll, and those that hear what the current poll finds. */
    GPtrArray *before_poll, *in_poll;
    uint64_t polled_ns;
} stretch_state;
PER_PATIENT(stretch_state)
#define stretch (*own_stretch_state())

void stretches_start(void)
{
    stretch.samples =
        thread_owned(g_array_new(FALSE, FALSE, sizeof(sample)), (GDestroyNotify)g_array_unref);
    stretch.slowest =
        thread_owned(g_array_new(FALSE, FALSE, sizeof(mention)), (GDestroyNotify)g_array_unref);
    stretch.blocked = thread_owned(g_array_new(FALSE, FALSE, sizeof(blocked_stack)),
                                   (GDestroyNotify)g_array_unref);
    stretch.dropped =
        thread_owned(g_array_new(FALSE, FALSE, sizeof(mention)), (GDestroyNotify)g_array_unref);
    stretch.before_poll = thread_owned(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    stretch.in_poll = thread_owned(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

void stretch_begin(const tracked *source, uint64_t now_ns)
{
    stretch.began_ns = stretch.sampled_ns = now_ns;
    stretch.began_busy_ns = stretch.sampled_busy_ns = busy_about_now_ns(now_ns);
    stretch.callback = source ? source_mention(source, 0) : (mention){0};
    /* The source may end before its callback does. */
    if (stretch.callback.detail) {
        g_strlcpy(stretch.detail, stretch.callback.detail, sizeof stretch.detail);
        stretch.callback.detail = stretch.detail;
    }
}

bool stretch_is_in_callback(void)
{
    return stretch.callback.name != NULL;
}

const mention *stretch_callback(void)
{
    return &stretch.callback;
}

uint64_t stretch_began_ns(void)
{
    return stretch.began_ns;
}

static uint64_t busy_since(uint64_t busy_ns, uint64_t now_ns)
{
    uint64_t now_busy_ns = busy_now_ns(now_ns);
    return now_busy_ns > busy_ns ? now_busy_ns - busy_ns : 0;
}

uint64_t stretch_busy_ns(uint64_t now_ns)
{
    return stretch.began_ns ? busy_since(stretch.began_busy_ns, now_ns) : 0;
}

static uint64_t sample_gap_ns(uint64_t now_ns)
{
    return MAX(samples_interval_ns() / 2, (now_ns - stretch.began_ns) / SAMPLES_PER_AGE);
}

bool stretch_needs_sample(uint64_t now_ns)
{
    return stretch.began_ns && now_ns - stretch.sampled_ns >= sample_gap_ns(now_ns);
}

uint64_t stretch_sampled_ns(void)
{
    return stretch.sampled_ns;
}

uint64_t stretch_overdue_ns(uint64_t now_ns)
{
    if (!stretch.began_ns)
        return 0;
    return busy_since(stretch.sampled_busy_ns + sample_gap_ns(now_ns), now_ns);
}

void stretch_add_sample(sample taken, uint64_t now_ns)
{
    taken.ns = busy_since(stretch.sampled_busy_ns, now_ns);
    stretch.sampled_busy_ns += taken.ns;
    stretch.sampled_ns = now_ns;
    g_array_append_val(stretch.samples, taken);
}

void stretch_note_unseen_stall(void)
{
    stretch.unseen_ns = stretch.sampled_ns;
}

void stretch_note_queuer(const call_stack *queuer, source_kind queued)
{
    if (!queuer || stretch.samples->len == 0)
        return;
    sample *last = &g_array_index(stretch.samples, sample, stretch.samples->len - 1);
    /* Until the rejection's place is known, such a sample names whatever line it fell on. */
    for (sample *each = (sample *)stretch.samples->data; queued == KIND_REJECTIONS && each < last;
         each++)
        if (each->queued == KIND_REJECTIONS)
            each->queuer = queuer;
    last->queuer = queuer;
    last->queued = queued;
}

/* A sample for the time since the last one, which most likely went the same way. */
static sample sample_of_rest(uint64_t now_ns)
{
    guint count = stretch.samples->len;
    sample rest = count ? g_array_index(stretch.samples, sample, count - 1) : (sample){0};
    rest.is_unseen = stretch.unseen_ns == stretch.sampled_ns;
    const blocking_call *call = busy_current_call();
    if (call->began_ns && !call->is_output)
        rest = (sample){.stack = call->stack, .job = samples_job()};
    rest.ns = busy_since(stretch.sampled_busy_ns, now_ns);
    return rest;
}

G_GNUC_NO_INLINE static void judge(GPtrArray *findings, GArray *slowest, GArray *blocked,
                                   GPtrArray *blamed, uint64_t now_ns, bool is_ongoing)
{
    mention callback = stretch.callback;
    callback.ns = MIN(stretch_busy_ns(now_ns), now_ns - stretch.began_ns);
    if (callback.name && callback.ns >= NS_PER_MS)
        mentions_add(slowest, callback);
    if (callback.ns < doctor_get_settings()->blocked_ns)
        return;
    g_autoptr(GArray) samples = g_array_copy(stretch.samples);
    sample rest = sample_of_rest(now_ns);
    if (!rest.is_unseen)
        g_array_append_val(samples, rest);
    blocked_stacks_add(blocked, samples);
    if (rest.is_unseen)
        g_array_append_val(samples, rest);
    callback.detail = g_intern_string(callback.detail);
    uint64_t lost_ns = now_ns - stretch.began_ns - callback.ns;
    blame_stretch(&(long_stretch){callback, samples, stretch.dropped, is_ongoing, lost_ns},
                  findings, blamed);
}

void stretch_end(uint64_t now_ns)
{
    uint64_t shortest_ns = MIN(NS_PER_MS, doctor_get_settings()->blocked_ns);
    if (stretch.began_ns && now_ns - stretch.began_ns >= shortest_ns)
        judge(doctor_findings(), stretch.slowest, stretch.blocked, stretch.before_poll, now_ns,
              false);
    stretch.began_ns = 0;
    if (stretch.samples->len > 0)
        g_array_set_size(stretch.samples, 0);
    if (stretch.dropped->len > 0)
        g_array_set_size(stretch.dropped, 0);
}

void stretch_divide(uint64_t now_ns)
{
    if (!stretch.began_ns)
        return;
    stretch_end(now_ns);
    stretch.began_ns = stretch.sampled_ns = now_ns;
    stretch.began_busy_ns = stretch.sampled_busy_ns = busy_about_now_ns(now_ns);
}

void stretch_note_ended(const tracked *source)
{
    if (stretch.samples->len > 0 && source->deadline_ms &&
        source->deadline_ms * NS_PER_MS < steer_about_now_ns())
        source_list_if_waiting(source, stretch.dropped, steer_now_ns(),
                               real_now_ns() - stretch.began_ns);
}

void stretches_note_poll(void)
{
    if (stretch.in_poll->len + stretch.before_poll->len == 0)
        return;
    GPtrArray *emptied = stretch.in_poll;
    g_ptr_array_set_size(emptied, 0);
    stretch.in_poll = stretch.before_poll;
    stretch.before_poll = emptied;
    stretch.polled_ns = real_now_ns();
}

void stretches_note_ready(const tracked *source)
{
    /* What a poll had to sleep for was not kept waiting. */
    if (stretch.in_poll->len == 0 || !source->is_handle ||
        real_now_ns() - stretch.polled_ns > 2 * NS_PER_MS)
        return;
    for (guint i = 0; i < stretch.in_poll->len; i++) {
        finding *block = stretch.in_poll->pdata[i];
        mentions_add(block->related, source_mention(source, block->worst_ns));
    }
}

GArray *stretches_diagnose(GPtrArray *findings, GArray **blocked, uint64_t now_ns, bool is_ongoing)
{
    GArray *slowest = g_array_copy(stretch.slowest);
    *blocked = g_array_copy(stretch.blocked);
    g_autoptr(GPtrArray) blamed = g_ptr_array_new();
    if (stretch.began_ns)
        judge(findings, slowest, *blocked, blamed, now_ns, is_ongoing);
    mentions_sort(slowest);
    return g_array_set_size(slowest, MIN(slowest->len, SLOWEST_COUNT));
}
