#include "launches.h"

#include "actors.h"
#include "processes.h"
#include "tree.h"
#include "turns.h"

enum {
    MAX_LAUNCHES = 1 << 16,
    KEPT_PLACES = 1000,
    /* What has computed for this long may never rest, and from then on runs beside the clock. */
    PROGRAMS_PATIENCE_US = 200000,
    RUNNERS_PATIENCE_US = 30000000,
    SHORTEST_PAUSE_US = 100,
    LONGEST_PAUSE_US = 2000,
};

typedef struct {
    _Atomic uint32_t count;
    uint32_t first_live;
    uint64_t mark_at_rest;
    launch all[MAX_LAUNCHES];
    launch_place places[KEPT_PLACES];
} launch_table;

G_STATIC_ASSERT(sizeof(launch_table) <= TREE_PART_SIZE);

typedef struct {
    bool has_commotion, takes_all;
    gint64 began_us;
} settling;

static launch_table *table(void)
{
    return tree_part(PART_LAUNCHES);
}

static _Thread_local bool has_launched; /* for the program */

static launch_place *place_for(uint32_t number)
{
    return &table()->places[number % KEPT_PLACES];
}

uint32_t launches_add(launch planned, const char *file, int line)
{
    if (table()->count >= MAX_LAUNCHES - MAX_ACTORS)
        return 0;
    uint32_t number = ++table()->count;
    planned.is_over = planned.is_worker;
    planned.starter_tid = actors_self()->tid;
    table()->all[number - 1] = planned;
    has_launched |= !planned.is_runners;
    if (file) {
        *place_for(number) = (launch_place){.number = number, .line = line};
        g_strlcpy(place_for(number)->file, file, sizeof place_for(number)->file);
    }
    return number;
}

const launch_place *launches_place(uint32_t number)
{
    return number && place_for(number)->number == number ? place_for(number) : NULL;
}

uint32_t launches_count_actors(uint32_t number)
{
    const launch *last = launches_get(number);
    uint32_t count = 0;
    for (const launch *each = table()->all; last && each <= last; each++)
        if (!each->is_runners && each->is_worker == last->is_worker && each->test == last->test)
            count += each->actor_count;
    return count;
}

bool launches_have_company(void)
{
    const actor *self = actors_self();
    if (!self || self->is_programs || !has_launched)
        return self && self->is_programs;
    /* Whether a new child has joined by now must not be left to luck. */
    turns_resume();
    if (launches_settle())
        turns_note_activity();
    for (actor *each = NULL; (each = actors_next(each));)
        if (each->is_programs && launches_get(each->launch)->starter_tid == self->tid)
            return true;
    return false;
}

launch *launches_get(uint32_t number)
{
    return number > 0 && number <= table()->count ? &table()->all[number - 1] : NULL;
}

void launches_note_pid(uint32_t number, pid_t pid)
{
    launches_get(number)->pid = pid;
    launches_get(number)->is_over = pid < 0;
    actors_note_commotion();
}

void launches_note_actor(uint32_t number)
{
    launches_get(number)->has_actor = true;
}

bool launches_is_inside(pid_t pid)
{
    for (const launch *each = table()->all + table()->count; each-- > table()->all;)
        if (each->pid == pid)
            return each->has_actor && !each->has_had_outsider;
    return false;
}

/* Begins with NULL, and ends with it. */
static launch *next_live(launch *previous)
{
    launch *each = previous ? previous + 1 : table()->all + table()->first_live;
    while (each < table()->all + table()->count && (each->is_over || !each->pid))
        each++;
    return each < table()->all + table()->count ? each : NULL;
}

bool launches_have_outsider(void)
{
    launch *each = next_live(NULL);
    while (each && !each->has_outsider)
        each = next_live(each);
    return each;
}

/* ---- Settling ---- */

static void survey_launch(launch *child, process_survey *all)
{
    process_survey own = {.mark = all->mark};
    process_survey_family(child->pid, actors_include_process, &own);
    child->has_outsider = own.has_leaf;
    /* An actor that is ending has all its processor time behind it. */
    bool is_trusted = child->is_runners || child->has_actor;
    child->is_restless = own.is_at_work && own.processor_us > (is_trusted ? RUNNERS_PATIENCE_US
                                                                          : PROGRAMS_PATIENCE_US);
    all->is_at_work |= own.is_at_work && !child->is_restless;
    all->mark = own.mark;
}

static bool is_actors_thread(pid_t tid)
{
    actor *each = actors_next(NULL);
    while (each && each->tid != tid)
        each = actors_next(each);
    return each;
}

static void survey_actor(actor *one, const settling *wanted, process_survey *all)
{
    process_survey own = {.mark = all->mark};
    if (actor_is_away(one) && !one->is_restless)
        process_survey_thread(one->pid, one->tid, &own);
    if (wanted->takes_all && one->wait.has_addon && !one->is_restless) {
        process_survey_threads(one->pid, is_actors_thread, &own);
        int64_t patience_us = one->wait.awaits_outside ? PROGRAMS_PATIENCE_US : RUNNERS_PATIENCE_US;
        one->is_restless =
            own.is_at_work && g_get_monotonic_time() - wanted->began_us > patience_us;
    }
    all->is_at_work |= own.is_at_work;
    all->mark = own.mark;
    /* A signal may be on its way. A waiter wakes by itself too, so it leaves no mark. */
    if (wanted->has_commotion && one->tid == one->pid && one != actors_self() &&
        !one->is_restless) {
        process_survey_thread(one->pid, one->tid, &own);
        all->is_at_work |= own.is_at_work;
    }
}

static process_survey survey(const settling *wanted)
{
    process_survey found = {0};
    if (wanted->has_commotion)
        actors_forget_ended();
    for (launch *each = NULL; (each = next_live(each));)
        if (!each->is_restless &&
            (wanted->has_commotion || (wanted->takes_all && each->has_outsider)))
            survey_launch(each, &found);
    for (actor *each = NULL; (each = actors_next(each));)
        survey_actor(each, wanted, &found);
    return found;
}

static void note_what_is_left(void)
{
    for (launch *each = NULL; (each = next_live(each));) {
        each->has_had_outsider |= each->has_outsider;
        each->is_over = process_has_ended(each->pid);
    }
    while (table()->first_live < table()->count && table()->all[table()->first_live].is_over)
        table()->first_live++;
}

/* Returns the mark of all that it looked at, which is 0 if there was nothing. */
static uint64_t settle(bool has_commotion, bool takes_all)
{
    settling wanted = {has_commotion, takes_all, g_get_monotonic_time()};
    process_survey last = {0};
    for (process_survey found;; last = found) {
        found = survey(&wanted);
        if (!found.is_at_work && !last.is_at_work && found.mark == last.mark)
            break;
        if (found.is_at_work)
            g_usleep(CLAMP((g_get_monotonic_time() - wanted.began_us) / 16, SHORTEST_PAUSE_US,
                           LONGEST_PAUSE_US));
    }
    if (wanted.has_commotion || last.mark)
        note_what_is_left();
    return last.mark;
}

bool launches_settle(void)
{
    bool has_commotion = actors_take_commotion();
    settle(has_commotion, false);
    return has_commotion;
}

bool launches_settle_all(void)
{
    uint64_t before = table()->mark_at_rest;
    return (table()->mark_at_rest = settle(false, true)) != before;
}
