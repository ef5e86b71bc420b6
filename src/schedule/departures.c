#include "departures.h"

#include "arrivals.h"
#include "deadlines.h"
#include "page_arrivals.h"
#include "sources.h"
#include "stalls.h"
#include "story.h"
#include "tree.h"
#include "turns.h"
#include "virtual_clock.h"
#include "waiters.h"

/* About what Node takes to start. No program waits for just such a time. */
enum { PROCESS_START_MS = 25, WORKER_START_MS = 15 };
/* Ranks of synchronous calls lie above the ids of sources, and actors' numbers above both. */
enum { CALL_RANK_BIT = 39, ACTOR_RANK_BIT = 40 };

/* Calls that only rank the choices must leave the log to those. */
enum { MAX_TOUCHES = MAX_LOG_ENTRIES / 5 };

/* Saved schedules have keys that were made from this. */
enum { START_KEY_SEED = 9 };

typedef enum { WAITING, IN_EFFECT, OVER, OVER_UNMET } departure_state;

/* A hold in one actor can wait for an event in another. */
typedef struct {
    departure_state states[MAX_DEPARTURES];
    uint64_t release_ns[MAX_DEPARTURES];
    uint64_t release_count, position;
    uint32_t poll, actor_count, touch_count;
    bool has_written; /* to any resource in the log */
} departure_progress;

static _Thread_local struct {
    const schedule *plan;
    run_log *log;
    departure_progress *all;
    void (*on_departure)(const departure *taken);
    rondo_source *held[MAX_DEPARTURES];
    uint64_t position;
    uint32_t actor, poll;
    event_subject start; /* of an actor that the program started */
    bool has_new_poll;
    uint64_t running_rank; /* of the source of the latest callback */
} run;

void departures_start(void)
{
    run.plan = tree_plan();
    run.log = tree_log();
    run.all = tree_part(PART_DEPARTURES);
    run.actor = run.all->actor_count++;
    stalls_start_actor();
    run.has_new_poll = run.actor > 0;
}

void steering_hear_departures(void (*on_departure)(const departure *taken))
{
    run.on_departure = on_departure;
}

static log_entry *add_entry(log_type type, uint64_t key)
{
    log_entry *entry = run_log_add(run.log, type, key);
    if (!entry)
        return NULL;
    if (run.has_new_poll)
        run.poll = ++run.all->poll;
    run.has_new_poll = false;
    entry->position = run.all->position;
    entry->actor = run.actor;
    entry->poll = run.poll;
    entry->test = identity_present_scope()->test;
    entry->time_ns = virtual_now_ns() - VIRTUAL_START_NS;
    return entry;
}

/* After an edit, the same chain of causes can lead to an operation of another kind. */
static bool is_same_kind(const departure *wanted, rondo_source *source)
{
    event_subject found = subject_of(source);
    return subjects_are_alike(wanted->subject, &found);
}

/* Any kind of hold stands for all, as their keys differ. */
static int find(departure_kind kind, uint64_t key)
{
    for (size_t i = 0; i < run.plan->departure_count; i++) {
        const departure *next = &run.plan->departures[i];
        if (next->key == key && (is_hold(kind) ? is_hold(next->kind) : next->kind == kind))
            return (int)i;
    }
    return -1;
}

static event_subject in_this_actor(event_subject about)
{
    if (about.kind == KIND_SCRIPT && run.start.actor_ordinal)
        return run.start;
    about.actor_ordinal = run.start.actor_ordinal;
    about.is_in_worker = run.start.is_in_worker;
    return about;
}

static uint64_t rank_in_run(uint64_t rank)
{
    return rank ^ (uint64_t)run.actor << ACTOR_RANK_BIT;
}

static void set_touch(log_entry *entry, touch touched)
{
    entry->touched = touched;
    run.all->has_written |= touched.names[0][0] && touched.access == ACCESS_WRITE;
}

static void name_source(log_entry *entry, rondo_source *source)
{
    if (!entry || !source)
        return;
    const source_record *record = watch_find(source);
    entry->subject = in_this_actor(subject_of(source));
    if (entry->subject.part != EXCHANGE_NONE &&
        entry + 1 == run.log->entries + departures_log_count())
        story_add_request(record, &entry->subject);
    entry->is_users =
        record && (call_stack_is_users(record->origin) || record->kind == KIND_CLICK ||
                   (record->kind == KIND_SCRIPT && run.start.actor_ordinal));
    entry->age_rank = rank_in_run(age_rank_of(source));
    entry->cause_rank = record ? rank_in_run(record->made_in) : 0;
    if (record && (entry->type == LOG_STEP || entry->type == LOG_EVENT))
        set_touch(entry, touch_of_source(record, entry->type == LOG_STEP));
    entry->test = identity_scope_of(source)->test;
}

size_t departures_log_count(void)
{
    return run.log ? MIN(run.log->count, MAX_LOG_ENTRIES) : 0;
}

void departures_place_request(uint64_t socket_id, size_t from, size_t to, bool even_writers,
                              exchange_line whose, const call_stack *line)
{
    for (size_t i = from; i < MIN(to, departures_log_count()); i++) {
        event_subject *about = &run.log->entries[i].subject;
        if (run.log->entries[i].age_rank != rank_in_run(socket_id) ||
            about->part == EXCHANGE_NONE || (about->whose_line == LINE_OF_WRITER && !even_writers))
            continue;
        about->whose_line = whose;
        subject_set_place(about, line ? line->own->file : "", line ? line->own->line : 0);
    }
}

static log_entry *take(int index, departure_state state)
{
    run.all->states[index] = state;
    log_entry *entry = add_entry(LOG_DEPARTED, index);
    if (run.on_departure)
        run.on_departure(&run.plan->departures[index]);
    return entry;
}

log_entry *departures_add_choice(departure_kind kind, uint64_t key, rondo_source *source)
{
    log_entry *choice = add_entry(LOG_CHOICE, key);
    name_source(choice, source);
    if (choice)
        choice->kind = kind;
    return choice;
}

const departure *departures_find(departure_kind kind, uint64_t key, rondo_source *source)
{
    int index = find(kind, key);
    const departure *found = index < 0 ? NULL : &run.plan->departures[index];
    return found && (!source || is_same_kind(found, source)) ? found : NULL;
}

void departures_make(const departure *found)
{
    take((int)(found - run.plan->departures), OVER);
}

const departure *departures_take(departure_kind kind, uint64_t key, rondo_source *source)
{
    const departure *found = departures_find(kind, key, source);
    if (!found || run.all->states[found - run.plan->departures] != WAITING)
        return NULL;
    name_source(take((int)(found - run.plan->departures), OVER), source);
    return found;
}

log_entry departures_place(uint64_t key, rondo_source *source)
{
    log_entry place = {
        .key = key, .position = run.all->position, .actor = run.actor, .poll = run.poll};
    name_source(run.log ? &place : NULL, source);
    return place;
}

void departures_offer(const log_entry *place, departure_kind kind, uint32_t ms)
{
    log_entry *choice = add_entry(LOG_CHOICE, place->key);
    if (!choice)
        return;
    choice->kind = kind;
    choice->ms = ms;
    choice->subject = place->subject;
    choice->is_users = place->is_users;
    choice->age_rank = place->age_rank;
    choice->test = place->test;
}

/* ---- Holds ---- */

static void release(size_t index, departure_state state)
{
    run.all->states[index] = state;
    run.all->release_count++;
    log_entry *entry = add_entry(LOG_RELEASED, index);
    if (entry)
        entry->is_unmet = state == OVER_UNMET;
}

static void release_ended(const rondo_source *source)
{
    for (size_t i = 0; i < run.plan->departure_count; i++)
        if (run.all->states[i] == IN_EFFECT && run.held[i] == source)
            release(i, OVER);
}

static void release_overdue(void)
{
    for (size_t i = 0; i < run.plan->departure_count; i++)
        if (run.all->states[i] == IN_EFFECT && run.all->release_ns[i] <= virtual_now_ns())
            release(i, run.plan->departures[i].until ? OVER_UNMET : OVER);
}

static bool is_implied(const departure *hold)
{
    return hold->is_outside && arrivals_are_replayed();
}

bool departures_hold(uint64_t key, rondo_source *source, uint64_t *since_ns)
{
    int index = find(LATE_EVENT, key);
    if (index < 0)
        return false;
    const departure *hold = &run.plan->departures[index];
    if (run.all->states[index] == WAITING && is_implied(hold)) {
        take(index, OVER);
    } else if (run.all->states[index] == WAITING && is_same_kind(hold, source)) {
        *since_ns = *since_ns ? *since_ns : virtual_now_ns();
        run.all->release_ns[index] = MIN(*since_ns + run.plan->max_delay_ms * NS_PER_MS,
                                         virtual_now_ns() + hold->ms * NS_PER_MS);
        run.held[index] = source;
        if (hold->subject->part != EXCHANGE_NONE)
            waiters_note_hold(source, hold->subject->whose_line);
        name_source(take(index, IN_EFFECT), source);
    }
    release_overdue();
    return run.all->states[index] == IN_EFFECT;
}

bool departures_will_hold(uint64_t key)
{
    int index = find(LATE_EVENT, key);
    release_overdue();
    return index >= 0 && run.all->states[index] <= IN_EFFECT;
}

rondo_source *departures_find_paused_rival(const touch *touched)
{
    for (size_t i = 0; i < run.plan->departure_count; i++) {
        bool is_paused = run.all->states[i] == IN_EFFECT && run.held[i] &&
                         run.plan->departures[i].kind == LATE_STEP;
        const source_record *record = is_paused ? watch_find(run.held[i]) : NULL;
        if (!record)
            continue;
        touch own = touch_of_resource(&record->resource);
        if (touches_conflict(&own, touched))
            return run.held[i];
    }
    return NULL;
}

uint64_t departures_next_release_ns(void)
{
    uint64_t next_ns = UINT64_MAX;
    for (size_t i = 0; i < run.plan->departure_count; i++)
        if (run.all->states[i] == IN_EFFECT)
            next_ns = MIN(next_ns, run.all->release_ns[i]);
    return next_ns;
}

uint64_t departures_release_count(void)
{
    release_overdue();
    return run.all->release_count;
}

static log_entry *pass(log_type type, uint64_t key)
{
    log_entry *entry = add_entry(type, key);
    for (size_t i = 0; i < run.plan->departure_count; i++)
        if (run.all->states[i] == IN_EFFECT && run.plan->departures[i].until == key)
            release(i, OVER);
    return entry;
}

log_entry *departures_pass(log_type type, uint64_t key, rondo_source *source)
{
    log_entry *entry = pass(type, key);
    name_source(entry, source);
    return entry;
}

void departures_pass_wait(uint64_t key, const char *name)
{
    log_entry *entry = pass(LOG_WAIT, key);
    if (!entry)
        return;
    entry->subject = in_this_actor(subject_named(name, ROLE_NONE));
    arrivals_place(entry);
}

/* ---- Whole actors ---- */

/* Returns the entry of the hold's beginning, if there was one, when it is over. */
static log_entry *pause_actor(uint64_t key, const event_subject *about)
{
    int index = find(LATE_ACTOR, key);
    if (index < 0 || run.all->states[index] != WAITING ||
        !subjects_are_alike(run.plan->departures[index].subject, about))
        return NULL;
    uint64_t began_ns = virtual_now_ns();
    run.all->release_ns[index] =
        began_ns + MIN(run.plan->departures[index].ms, stalls_left_ms()) * NS_PER_MS;
    log_entry *entry = take(index, IN_EFFECT);
    turns_note_activity();
    do {
        turns_wait(&(actor_wait){.wake_ns = run.all->release_ns[index],
                                 .has_programs_timer = true,
                                 .has_something_coming = true},
                   NULL);
        release_overdue();
    } while (run.all->states[index] == IN_EFFECT);
    turns_note_activity();
    stalls_spend((virtual_now_ns() - began_ns) / NS_PER_MS);
    return entry;
}

static void pause_before_callback(uint64_t key, rondo_source *source)
{
    if (!launches_have_company())
        return;
    /* A callback that no line of the program made is lib/'s own, or the actor's end. */
    const source_record *record = watch_find(source);
    bool is_programs = record && (record->origin || record->kind == KIND_SCRIPT);
    log_entry *choice = is_programs && stalls_left_ms() ? add_entry(LOG_CHOICE, key) : NULL;
    name_source(choice, source);
    if (choice) {
        choice->kind = LATE_ACTOR;
        choice->ms = run.plan->max_delay_ms;
    }
    event_subject about = subject_of(source);
    name_source(pause_actor(key, &about), source);
}

static void name_call(log_entry *entry, event_subject about)
{
    entry->subject = in_this_actor(about);
    entry->cause_rank = run.running_rank;
    entry->is_call = true;
}

/* Most reads are the loader's, and come before the program has written anything. */
bool departures_want_touch(const touch *touched)
{
    return run.log && touched->names[0][0] && run.all->touch_count < MAX_TOUCHES &&
           (touched->access == ACCESS_WRITE || run.all->has_written);
}

void departures_note_touch(event_subject about, const touch *touched)
{
    log_entry *entry = add_entry(LOG_TOUCH, 0);
    if (!entry)
        return;
    run.all->touch_count++;
    name_call(entry, about);
    set_touch(entry, *touched);
}

void departures_pass_call(uint64_t key, departure_kind kind, event_subject about, uint64_t serial,
                          bool is_users, const touch *touched)
{
    log_entry *paused = pause_actor(key, &about), *entries[] = {paused, pass(LOG_STEP, key)};
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        if (!entries[i])
            continue;
        entries[i]->kind = kind;
        name_call(entries[i], about);
        entries[i]->age_rank = rank_in_run(serial | UINT64_C(1) << CALL_RANK_BIT);
        entries[i]->is_users = is_users;
        entries[i]->has_rival = true;
        if (entries[i] != paused)
            set_touch(entries[i], *touched);
    }
}

void departures_start_up(void)
{
    uint32_t number = actors_self()->launch;
    const launch_place *place = launches_place(number);
    run.start = subject_named(source_kinds[KIND_SCRIPT].name, ROLE_NONE);
    run.start.is_in_worker = launches_get(number)->is_worker;
    run.start.actor_ordinal = launches_count_actors(number);
    if (place)
        subject_set_place(&run.start, place->file, place->line);

    uint32_t ms = run.start.is_in_worker ? WORKER_START_MS : PROCESS_START_MS;
    uint64_t key = hash_add(identity_present_scope()->key, START_KEY_SEED);
    int index = find(EARLY_ACTOR, key);
    if (index >= 0) {
        take(index, OVER);
        return;
    }
    log_entry *choice = ms <= run.plan->max_delay_ms ? add_entry(LOG_CHOICE, key) : NULL;
    if (choice) {
        choice->kind = EARLY_ACTOR;
        choice->ms = ms;
        choice->is_users = true;
        choice->subject = run.start;
    }
    turns_sleep_until((virtual_now_ns() / NS_PER_MS + ms) * NS_PER_MS);
}

/* ---- Callbacks ---- */

static void enter_callback(uint64_t key, rondo_source *source)
{
    stalls_enter_scope(source);
    run.running_rank = rank_in_run(age_rank_of(source));
    pause_before_callback(key, source);
    run.position++;
    run.all->position++;
    arrivals_note_callback();
    page_arrivals_note_callback(source);
    stalls_enter_callback(key, source, departures_pass(LOG_CALLBACK, key, source));
}

void departures_notice(rondo_notice notice, rondo_source *source, int64_t value)
{
    if (notice == RONDO_NOTICE_PHASE) {
        run.has_new_poll |= value == RONDO_PHASE_POLL;
        stalls_note_phase((rondo_phase)value);
    } else if (notice == RONDO_NOTICE_ENTER && !identity_is_runners(source)) {
        enter_callback((uint64_t)value, source);
    } else if (notice == RONDO_NOTICE_LEAVE) {
        stalls_leave_callback();
    } else if (notice == RONDO_NOTICE_ENDED) {
        deadlines_remove(source);
        release_ended(source);
    }
}

uint64_t departures_position(void)
{
    return run.position;
}

/* What was in effect as the program ended has done all that it could. */
const departure *steering_first_misfit(void)
{
    for (size_t i = 0; i < run.plan->departure_count; i++)
        if ((run.all->states[i] == WAITING && !stalls_is_pending(&run.plan->departures[i]) &&
             !(run.plan->departures[i].is_outside && run.plan->is_replay)) ||
            run.all->states[i] == OVER_UNMET)
            return &run.plan->departures[i];
    return NULL;
}
