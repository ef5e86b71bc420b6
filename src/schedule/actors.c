#include "actors.h"

#include "processes.h"
#include "tree.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    /* One waiter keeps close watch over the baton's holder, and the rest stand in if it dies. */
    CLOSE_WATCH_NS = 5000000,
    LOOSE_WATCH_NS = 200000000,
    /* A holder that computes for this long may be spinning until another actor has done its part.
     */
    LONGEST_TURN_US = 2000000,
    NOBODY = -1,
    MAX_PID = 1 << 22,
};

typedef struct {
    atomic_int holder, count;
    atomic_bool has_commotion;
    _Atomic uint64_t passes;
    actor all[MAX_ACTORS];
    atomic_uchar joined_pids[MAX_PID / CHAR_BIT];
} actor_table;

G_STATIC_ASSERT(sizeof(actor_table) <= TREE_PART_SIZE);

/* What a waiter last saw of the holder. */
typedef struct {
    uint64_t pass, mark;
    int64_t first_processor_us;
} sighting;

static _Thread_local actor *self;

static actor_table *table(void)
{
    return tree_part(PART_ACTORS);
}

static int index_of(const actor *one)
{
    return one ? (int)(one - table()->all) : NOBODY;
}

void actors_note_new_process(void)
{
    self->pid = getpid();
    table()->joined_pids[self->pid / CHAR_BIT] |= 1 << self->pid % CHAR_BIT;
    self->tid = gettid();
}

bool actors_join(uint32_t launch, bool is_programs)
{
    for (int i = 0; i < MAX_ACTORS && !self; i++)
        if (atomic_compare_exchange_strong(&table()->all[i].state, &(actor_state){ACTOR_NONE},
                                           ACTOR_JOINING))
            self = &table()->all[i];
    if (!self)
        return false;
    for (int count = table()->count; count <= index_of(self);)
        atomic_compare_exchange_weak(&table()->count, &count, index_of(self) + 1);
    actors_note_new_process();
    self->launch = launch;
    self->is_programs = is_programs;
    self->is_restless = false;
    self->wait = (actor_wait){.is_deaf = true, .has_something_coming = true};
    self->state = launch ? ACTOR_WAITING : ACTOR_RUNNING;
    return true;
}

actor *actors_self(void)
{
    return self;
}

actor *actors_next(actor *previous)
{
    for (int i = index_of(previous) + 1; i < table()->count; i++)
        if (table()->all[i].state > ACTOR_JOINING)
            return &table()->all[i];
    return NULL;
}

bool actors_include_process(pid_t pid)
{
    actor *each = actors_next(NULL);
    while (each && each->pid != pid)
        each = actors_next(each);
    return each;
}

bool actors_have_included_process(pid_t pid)
{
    return pid > 0 && pid < MAX_PID && table()->joined_pids[pid / CHAR_BIT] & 1 << pid % CHAR_BIT;
}

bool actors_include_programs(void)
{
    actor *each = actors_next(NULL);
    while (each && !each->is_programs)
        each = actors_next(each);
    return each;
}

bool actor_is_away(const actor *one)
{
    return one->state == ACTOR_RUNNING && table()->holder != index_of(one);
}

bool actors_hold_baton(void)
{
    return table()->holder == index_of(self);
}

void actors_note_commotion(void)
{
    table()->has_commotion = true;
}

bool actors_take_commotion(void)
{
    return table()->has_commotion && atomic_exchange(&table()->has_commotion, false);
}

void actors_forget_ended(void)
{
    for (actor *each = NULL; (each = actors_next(each));)
        if (each->pid != self->pid && process_has_ended(each->pid))
            each->state = ACTOR_NONE;
}

/* ---- The baton ---- */

static bool move_baton(int from, actor *to)
{
    if (!atomic_compare_exchange_strong(&table()->holder, &from, index_of(to)))
        return false;
    table()->passes++;
    if (to && to != self) {
        to->bell++;
        (void)syscall(SYS_futex, &to->bell, FUTEX_WAKE, 1, NULL, NULL, 0);
    }
    return true;
}

static actor *first_waiting(void)
{
    actor *each = actors_next(NULL);
    while (each && each->state != ACTOR_WAITING)
        each = actors_next(each);
    return each;
}

void actors_step_away(void)
{
    actors_note_commotion();
    move_baton(index_of(self), first_waiting());
}

void actors_leave(bool ends_process)
{
    bool holds = actors_hold_baton();
    for (actor *each = NULL; (each = actors_next(each));)
        if (each == self || (ends_process && each->pid == self->pid))
            each->state = ACTOR_NONE;
    if (ends_process)
        actors_note_commotion();
    if (holds)
        move_baton(index_of(self), first_waiting());
    self = NULL;
}

static bool is_waiting_thread(pid_t tid)
{
    actor *each = actors_next(NULL);
    while (each && each->tid != tid)
        each = actors_next(each);
    return each && each->state == ACTOR_WAITING;
}

/* Not while anything works on its behalf: the engine's threads, or a compiler in a child. */
static bool is_blocked(const actor *holder, sighting *last)
{
    process_survey found = {0};
    process_survey_thread(holder->pid, holder->tid, &found);
    if (!found.is_at_work)
        process_survey_threads(holder->pid, is_waiting_thread, &found);
    if (!found.is_at_work)
        process_survey_descendants(holder->pid, actors_include_process, &found);
    bool is_as_before = found.mark == last->mark;
    last->mark = found.mark;
    return !found.is_at_work && is_as_before;
}

static bool is_spinning(const actor *holder, sighting *last)
{
    if (!actors_include_programs())
        return false;
    int64_t processor_us = process_processor_us(holder->pid);
    last->first_processor_us = last->first_processor_us ? last->first_processor_us : processor_us;
    return processor_us - last->first_processor_us > LONGEST_TURN_US;
}

/* A holder that has died, or that waits for one of the others in a call, would stop the run. */
static void watch_holder(sighting *last)
{
    uint64_t pass = table()->passes;
    int index = table()->holder;
    if (pass != last->pass)
        *last = (sighting){.pass = pass};
    if (index == NOBODY || index == index_of(self))
        return;
    actor *holder = &table()->all[index];
    actor_state state = holder->state;
    bool has_ended = state == ACTOR_NONE || process_has_ended(holder->pid);
    bool is_stopped = !has_ended && state != ACTOR_RUNNING && process_is_stopped(holder->pid);
    bool spins = !has_ended && state == ACTOR_RUNNING && is_spinning(holder, last);
    if (!(has_ended || is_stopped || spins ||
          (state == ACTOR_RUNNING && is_blocked(holder, last))) ||
        pass != table()->passes || !move_baton(index, self))
        return;
    holder->is_restless |= spins;
    if (is_stopped)
        holder->state = ACTOR_RUNNING;
    actors_note_commotion();
}

void actors_await_baton(actor *next)
{
    actor *own = self;
    own->state = ACTOR_WAITING;
    if (next)
        move_baton(index_of(own), next);
    for (sighting last = {0};; own->state = ACTOR_WAITING) {
        uint32_t rung = own->bell;
        if (actors_hold_baton() || move_baton(NOBODY, own))
            break;
        bool keeps_watch = first_waiting() == own || next == first_waiting();
        struct timespec limit = {0, keeps_watch ? CLOSE_WATCH_NS : LOOSE_WATCH_NS};
        if (syscall(SYS_futex, &own->bell, FUTEX_WAIT, rung, &limit, NULL, 0) != 0)
            watch_holder(&last);
    }
    own->state = ACTOR_CHOOSING;
}
