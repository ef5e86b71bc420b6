#include "turns.h"

#include "launches.h"
#include "tree.h"
#include "virtual_clock.h"

enum {
    /* Two actors that keep each other busy must not starve a third. */
    FAIR_TURN_STRIDE = 1000,
    SHORTEST_NAP_NS = 100000,
    LONGEST_NAP_NS = 10000000,
    NAPS_IN_A_QUIET_TIME = 8,
};

typedef struct {
    _Atomic uint64_t round;
    uint64_t passes_at_this_time;
    uint64_t quiet_ns;     /* real time since the last activity */
    uint64_t uncounted_ns; /* real time that the clock has not yet been moved by */
    pid_t chosen_tid;
} turn_state;

static turn_state *shared(void)
{
    return tree_part(PART_TURNS);
}

void turns_note_activity(void)
{
    shared()->round++;
    shared()->quiet_ns = 0;
    if (tree_log())
        tree_log()->is_stuck = false;
}

/* ---- Who is next ---- */

static bool is_older(const actor *a, const actor *b)
{
    return a->launch != b->launch ? a->launch < b->launch : a->pid < b->pid;
}

static bool may_have_work(actor *one)
{
    if (actor_is_away(one))
        return false;
    return one->wait.is_deaf ? one->wait.wake_ns <= virtual_now_ns()
                             : one->idle_round != shared()->round;
}

static actor *choose(void)
{
    bool is_fair = ++shared()->passes_at_this_time % FAIR_TURN_STRIDE == 0;
    actor *best = NULL;
    for (actor *each = NULL; (each = actors_next(each));)
        if (may_have_work(each) &&
            (!best || (is_fair ? each->idle_round < best->idle_round : is_older(each, best))))
            best = each;
    return best;
}

/* ---- Time ---- */

static actor_wait wait_of_all(void)
{
    actor_wait all = {.wake_ns = UINT64_MAX};
    for (actor *each = NULL; (each = actors_next(each));) {
        const actor_wait *own = actor_is_away(each) ? &(actor_wait){.wake_ns = UINT64_MAX,
                                                                    .has_something_coming = true,
                                                                    .blocks_on_outside = true}
                                                    : &each->wait;
        all.wake_ns = MIN(all.wake_ns, own->wake_ns);
        all.holds_clock |= own->holds_clock;
        all.has_programs_timer |= own->has_programs_timer;
        all.has_something_coming |= own->has_something_coming;
        all.awaits_outside |= own->awaits_outside;
        all.runner_awaits_outside |= own->runner_awaits_outside;
        all.blocks_on_outside |= own->blocks_on_outside;
        all.is_listening |= own->is_listening;
        all.has_own_peers |= own->has_own_peers;
    }
    return all;
}

/*
 * A runner's helper that is at rest must not slow the tests. A server that has nothing else to do
 * waits for a real client, and does not race through its timers.
 */
static bool runs_at_real_speed(const actor_wait *all)
{
    return all->awaits_outside || (all->runner_awaits_outside && !all->has_programs_timer) ||
           (all->is_listening && !all->has_own_peers && !all->has_something_coming);
}

/* Returns how long it took. Only one actor can wait in the kernel, so several look by turns. */
static uint64_t nap_for(uint64_t duration_ns, bool (*nap)(uint64_t duration_ns))
{
    bool is_alone = !actors_next(actors_next(NULL)) && !launches_have_outsider();
    uint64_t short_ns = MIN(duration_ns, CLAMP(shared()->quiet_ns / NAPS_IN_A_QUIET_TIME,
                                               SHORTEST_NAP_NS, LONGEST_NAP_NS));
    gint64 began_us = g_get_monotonic_time();
    if (!nap || !nap(is_alone ? duration_ns : short_ns))
        g_usleep(short_ns / 1000 + 1);
    uint64_t taken_ns = (uint64_t)(g_get_monotonic_time() - began_us) * 1000;
    shared()->quiet_ns += taken_ns;
    return taken_ns;
}

static void move_clock(uint64_t time_ns)
{
    shared()->uncounted_ns = shared()->passes_at_this_time = 0;
    virtual_move_to(time_ns);
}

/* A synchronous call is charged its time as it ends, so till then the clock only stops at timers.
 */
static void pass_time(bool (*nap)(uint64_t duration_ns))
{
    actor_wait all = wait_of_all();
    if ((all.wake_ns <= virtual_now_ns() && !all.holds_clock) || launches_settle_all())
        return;
    if (tree_log())
        tree_log()->is_stuck = !all.has_something_coming;
    bool is_steady =
        runs_at_real_speed(&all) || (all.wake_ns == UINT64_MAX && !all.blocks_on_outside);
    if (all.holds_clock) {
        nap_for(LONGEST_NAP_NS, nap);
    } else if (is_steady || all.blocks_on_outside) {
        uint64_t left_ns = all.wake_ns - virtual_now_ns();
        shared()->uncounted_ns += nap_for(left_ns - MIN(left_ns, shared()->uncounted_ns), nap);
        if (is_steady || shared()->uncounted_ns >= left_ns)
            move_clock(virtual_now_ns() + MIN(shared()->uncounted_ns, left_ns));
    } else {
        move_clock(all.wake_ns);
    }
}

/* ---- Waiting ---- */

static void await_turn(bool (*nap)(uint64_t duration_ns))
{
    actor *self = actors_self();
    if (!actors_hold_baton())
        actors_await_baton(NULL);
    self->state = ACTOR_CHOOSING;
    for (actor *next = NULL; next != self;) {
        if (launches_settle())
            shared()->round++;
        next = shared()->chosen_tid == self->tid && may_have_work(self) ? self : choose();
        shared()->chosen_tid = next && next != self ? next->tid : 0;
        if (!next) {
            pass_time(nap);
            shared()->round++;
        } else if (next != self) {
            actors_await_baton(next);
        }
    }
    self->state = ACTOR_RUNNING;
}

void turns_wait(const actor_wait *wait, bool (*nap)(uint64_t duration_ns))
{
    actor *self = actors_self();
    self->wait = *wait;
    /* One that has been away has not seen what happened meanwhile. */
    self->idle_round = actors_hold_baton() ? shared()->round : 0;
    await_turn(nap);
}

void turns_await_first(void)
{
    await_turn(NULL);
}

static void wait_only_for(uint64_t time_ns)
{
    turns_note_activity();
    turns_wait(&(actor_wait){.wake_ns = time_ns,
                             .is_deaf = true,
                             .has_programs_timer = true,
                             .has_something_coming = true},
               NULL);
}

void turns_resume(void)
{
    if (actors_hold_baton())
        return;
    actors_self()->is_restless = false;
    wait_only_for(0);
}

void turns_sleep_until(uint64_t time_ns)
{
    if (time_ns > virtual_now_ns())
        wait_only_for(time_ns);
}

void turns_yield(void)
{
    turns_note_activity();
    turns_wait(&(actor_wait){.wake_ns = virtual_now_ns(), .has_something_coming = true}, NULL);
}

uint64_t turns_now_ns(void *data)
{
    (void)data;
    return virtual_now_ns();
}

void turns_pass_time(void *data, uint64_t duration_ns)
{
    (void)data;
    turns_sleep_until(virtual_now_ns() + duration_ns);
}
