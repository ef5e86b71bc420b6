#include "blame.h"

#include "doctor.h"
#include "record/packages.h"
#include "sources.h"
#include "test_places.h"
#include "timing.h"

enum { FEWEST_JOBS_IN_CHAIN = 4, NOTABLE_LOSS_DIVISOR = 10 };

/* What a line was doing: calling a function, or queueing a job. */
typedef struct {
    const char *callee; /* interned; NULL if it is not known */
    source_kind queued;
} deed;

/* The time that samples put on one line. */
typedef struct {
    const call_stack *stack, *origin; /* of the longest of them */
    deed doing;                       /* the one with the majority, if any has it */
    uint64_t ns, longest_ns;
    int64_t lead_ns;
} spot;

typedef struct {
    GArray *spots;
    uint64_t ns;
} tally;

typedef struct {
    const long_stretch *stretch;
    GPtrArray *findings, *blamed;
    uint64_t limit_ns;
} inquiry;

/* ---- Tallies ---- */

static tally tally_new(void)
{
    return (tally){g_array_new(FALSE, FALSE, sizeof(spot)), 0};
}

static void tally_clear(tally *self)
{
    g_array_unref(self->spots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tally, tally_clear)

static spot *spot_at(const tally *self, guint index)
{
    return &g_array_index(self->spots, spot, index);
}

static void tally_add(tally *self, spot added)
{
    const call_stack *stack = added.stack;
    uint64_t ns = added.ns;
    self->ns += ns;
    if (!stack)
        return;
    guint index = 0;
    while (index < self->spots->len && !call_stack_same_line(spot_at(self, index)->stack, stack))
        index++;
    if (index == self->spots->len)
        g_array_append_val(self->spots, ((spot){.stack = stack, .doing = added.doing}));
    spot *found = spot_at(self, index);
    found->ns += ns;
    if (ns > found->longest_ns) {
        found->stack = stack;
        found->origin = added.origin;
        found->longest_ns = ns;
    }
    bool agrees =
        added.doing.callee == found->doing.callee && added.doing.queued == found->doing.queued;
    found->lead_ns += agrees ? (int64_t)ns : -(int64_t)ns;
    if (found->lead_ns < 0) {
        found->doing = added.doing;
        found->lead_ns = -found->lead_ns;
    }
}

static bool in_one_function(const call_stack *first, const call_stack *second)
{
    if (!first || !second)
        return first == second;
    const call_frame *a = first->own, *b = second->own;
    return a->script == b->script && a->function_end == b->function_end;
}

/* The lines of a function that are in no loop count as one. */
static bool in_one_loop(const call_stack *first, const call_stack *second)
{
    return in_one_function(first, second) && first->own->loop_end == second->own->loop_end;
}

static uint64_t time_with(const tally *self, const call_stack *stack,
                          bool (*are_together)(const call_stack *, const call_stack *))
{
    uint64_t ns = 0;
    for (guint i = 0; i < self->spots->len; i++)
        ns += are_together(spot_at(self, i)->stack, stack) ? spot_at(self, i)->ns : 0;
    return ns;
}

/* The heaviest line of the heaviest function. Its stack is NULL if there is none. */
static spot heaviest(const tally *self)
{
    spot best = {0};
    uint64_t best_function_ns = 0;
    for (guint i = 0; i < self->spots->len; i++) {
        const spot *next = spot_at(self, i);
        uint64_t function_ns = time_with(self, next->stack, in_one_function);
        bool is_rival = in_one_function(best.stack, next->stack);
        if (is_rival ? next->ns > best.ns : function_ns > best_function_ns) {
            best = *next;
            best_function_ns = function_ns;
        }
    }
    return best;
}

/* ---- Findings ---- */

/* Samples of one loop fall on any of its lines, so repeats need not name the same one. */
static bool is_repeat(const finding *known, const finding *next)
{
    if (known->kind != next->kind || known->excuse != next->excuse ||
        known->is_unseen != next->is_unseen)
        return false;
    if (next->kind == FINDING_LOADING || call_stack_same_line(known->stack, next->stack))
        return true;
    return in_one_function(known->stack, next->stack) && !known->subject[0] && !next->subject[0] &&
           !known->source && !next->source &&
           call_stack_same_line(known->callback.origin, next->callback.origin);
}

static finding *merge(GPtrArray *findings, const finding *next)
{
    for (guint i = 0; i < findings->len; i++) {
        finding *known = findings->pdata[i];
        if (!is_repeat(known, next))
            continue;
        known->count++;
        known->total_ns += next->total_ns;
        known->is_ongoing |= next->is_ongoing;
        if (next->worst_ns > known->worst_ns) {
            known->worst_ns = next->worst_ns;
            known->stack = next->stack;
            known->source = next->source;
            known->subject = next->subject;
            known->callback = next->callback;
            known->lost_ns = next->lost_ns;
            known->test = next->test;
        }
        return known;
    }
    return findings_add(findings, next);
}

/* Where no code of the user's was running, the line that led there is nearest. */
static void accuse(inquiry *self, finding model, spot at, uint64_t ns)
{
    model.callback = self->stretch->callback;
    const call_stack *origin = call_stack_is_users(at.origin) ? at.origin : model.callback.origin;
    bool takes_origin =
        !at.stack || (!call_stack_is_users(at.stack) && call_stack_is_users(origin));
    model.stack = takes_origin ? origin : at.stack;
    model.source = at.doing.queued;
    model.subject = at.doing.callee ? at.doing.callee : "";
    if (takes_origin && at.stack && model.kind == FINDING_BLOCKED && !model.is_unseen)
        model.subject = at.stack->own->function;
    model.count = 1;
    model.test = test_places_sampled();
    model.worst_ns = model.total_ns = ns;
    uint64_t lost_ns = self->stretch->lost_ns;
    model.lost_ns = lost_ns >= ns / NOTABLE_LOSS_DIVISOR ? lost_ns : 0;
    if (!model.stack && !model.excuse && !model.is_ongoing)
        model.excuse = EXCUSE_NOT_THE_PROGRAM;

    finding *found = merge(self->findings, &model);
    if (found->excuse || g_ptr_array_find(self->blamed, found, NULL))
        return;
    sources_list_waiting(found->related, self->stretch->callback.ns);
    for (guint i = 0; i < self->stretch->dropped->len; i++)
        mentions_add(found->related, g_array_index(self->stretch->dropped, mention, i));
    g_ptr_array_add(self->blamed, found);
}

/* What a line calls: a built-in, or the way into a package. */
static const char *callee_of(const call_stack *stack)
{
    if (!stack)
        return NULL;
    bool is_in_package = stack->own != stack->frames;
    const char *name = is_in_package ? stack->own[-1].function : stack->callee;
    /* A loop on the clock is no fault of the clock's. */
    bool says_nothing = stack->callee_role == FRAME_PROBE || stack->callee_role == FRAME_CLOCK;
    return !name[0] || (says_nothing && !is_in_package) ? NULL : name;
}

static spot work_in(const sample *taken)
{
    return (spot){
        taken->stack, taken->origin, {.callee = callee_of(taken->stack)}, .ns = taken->ns};
}

/* Each line that is too slow by itself is named. If none is, the heaviest stands for them all. */
static void accuse_of_block(inquiry *self, const tally *job, const sample *last)
{
    finding model = {.kind = FINDING_BLOCKED};
    g_auto(tally) slow = tally_new();
    for (guint i = 0; i < job->spots->len; i++) {
        const spot *line = spot_at(job, i);
        bool is_same_loop = !line->doing.callee && time_with(&slow, line->stack, in_one_loop) > 0;
        if (line->ns >= self->limit_ns && !is_same_loop)
            tally_add(&slow, *line);
    }
    if (slow.spots->len < 2) {
        model.is_ongoing = last != NULL;
        accuse(self, model, heaviest(job), job->ns);
        return;
    }
    for (guint i = 0; i < slow.spots->len; i++) {
        const spot *line = spot_at(&slow, i);
        model.is_ongoing = last && in_one_loop(line->stack, last->stack);
        accuse(self, model, *line,
               line->doing.callee ? line->ns : time_with(job, line->stack, in_one_loop));
    }
}

/* A chain that no one function drives, or a script's awaits, is only how a program is written. */
static bool is_ordinary_chain(const tally *work, const tally *queuers, spot at)
{
    if (!at.stack || time_with(queuers, at.stack, in_one_function) < work->ns / 3)
        return true;
    return timing_turns() == 0 && at.doing.queued == KIND_AWAIT;
}

static void accuse_of_chain(inquiry *self, const tally *work, const tally *queuers)
{
    finding model = {.kind = FINDING_STARVED, .is_ongoing = self->stretch->is_ongoing};
    spot at = heaviest(queuers);
    bool kept_waiting = sources_expect_turn() || self->stretch->dropped->len > 0;
    if (!model.is_ongoing && !kept_waiting && is_ordinary_chain(work, queuers, at))
        model.excuse = EXCUSE_NOTHING_WAITED;
    accuse(self, model, at.stack ? at : (spot){.stack = heaviest(work).stack}, work->ns);
}

/* ---- Sorting the samples ---- */

/* Work comes from its origin, and what has none comes from the program's first file. */
static bool is_for_user(const sample *taken)
{
    const char *entry = doctor_get_settings()->entry_file;
    return call_stack_is_users(taken->origin) || !entry || !package_path_of(entry);
}

static bool is_runners_work(const sample *taken)
{
    return test_places_have_runner() &&
           (!call_stack_is_users(taken->origin) || (taken->stack && taken->stack->is_runners));
}

static bool is_excused(const inquiry *self, const sample *taken)
{
    if (is_runners_work(taken))
        return true;
    if (!is_for_user(taken) && sources_are_starting() && !self->stretch->is_ongoing)
        return true;
    if (taken->activity == AT_WORK || taken->activity == AT_OWN_LOADING)
        return taken->activity == AT_OWN_LOADING;
    /* The start of a module may be a loop that never ends. */
    bool may_never_end = self->stretch->is_ongoing && taken->activity == AT_START_OF_MODULE;
    return (sources_are_starting() || test_places_have_runner()) && !may_never_end;
}

typedef struct {
    tally loading, short_jobs, queuers;
    size_t short_job_count;
} leftovers;

/* Takes the samples of one job, and returns where the next begins. */
static const sample *examine_job(inquiry *self, const sample *first, const sample *end,
                                 leftovers *left)
{
    g_auto(tally) job = tally_new();
    const sample *stop = first;
    for (; stop < end && stop->job == first->job; stop++)
        tally_add(is_excused(self, stop) ? &left->loading : &job, work_in(stop));
    if (job.ns >= self->limit_ns) {
        accuse_of_block(self, &job, stop == end && self->stretch->is_ongoing ? end - 1 : NULL);
        return stop;
    }
    left->short_job_count += job.ns > 0;
    for (const sample *taken = first; taken < stop; taken++) {
        if (is_excused(self, taken))
            continue;
        tally_add(&left->short_jobs, work_in(taken));
        tally_add(&left->queuers,
                  (spot){.stack = taken->queuer, .doing.queued = taken->queued, .ns = taken->ns});
    }
    return stop;
}

void blame_stretch(const long_stretch *stretch, GPtrArray *findings, GPtrArray *blamed)
{
    inquiry self = {stretch, findings, blamed, MAX(doctor_get_settings()->blocked_ns, 1)};
    leftovers left = {tally_new(), tally_new(), tally_new(), 0};
    const sample *next = &g_array_index(stretch->samples, sample, 0);
    const sample *end = next + stretch->samples->len, *last = end - 1;
    long_stretch before_stall = *stretch;
    if (last->is_unseen && last->ns >= MIN(self.limit_ns, stretch->callback.ns / 2) &&
        !is_excused(&self, last)) {
        accuse(&self,
               (finding){
                   .kind = FINDING_BLOCKED, .is_ongoing = stretch->is_ongoing, .is_unseen = true},
               (spot){.stack = last->stack, .origin = last->origin}, last->ns);
        before_stall.is_ongoing = false;
        self.stretch = &before_stall;
        end = last;
    }
    while (next < end)
        next = examine_job(&self, next, end, &left);

    if (left.short_jobs.ns >= self.limit_ns && left.short_job_count >= FEWEST_JOBS_IN_CHAIN)
        accuse_of_chain(&self, &left.short_jobs, &left.queuers);
    else if (left.short_jobs.ns >= self.limit_ns)
        accuse_of_block(&self, &left.short_jobs, NULL);
    if (left.loading.ns >= self.limit_ns)
        accuse(&self, (finding){.kind = FINDING_LOADING, .excuse = EXCUSE_STARTING},
               heaviest(&left.loading), left.loading.ns);
    tally_clear(&left.loading);
    tally_clear(&left.short_jobs);
    tally_clear(&left.queuers);
}
