#include "account.h"

#include "choices.h"
#include "patterns.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_FOLLOWERS = 64, ON_ONE_PATH = 2 };

run_result *run_for_story(runner *runs, const schedule *plan, story **told)
{
    schedule telling = *plan;
    memory_name name;
    if ((*told = shared_memory_make(sizeof **told, &name)))
        telling.story = name;
    run_result *result = runner_run_alone(runs, &telling);
    if (*told)
        close(name.fd);
    if (result)
        result->plan.story = (memory_name){0};
    return result;
}

void story_free(story *told)
{
    if (told)
        munmap(told, sizeof *told);
}

bool leads_to(const operation *earlier, const operation *later)
{
    while (later && later > earlier)
        later = later->cause;
    return later && later == earlier;
}

/* ---- The story beside the log ---- */

/* Synchronous calls come between the log's entries, in the order of the story. */
static uint64_t moment_of(size_t place, size_t call)
{
    return (uint64_t)place * (MAX_STORY_OPERATIONS + 2) + call + 1;
}

static uint64_t moment_of_entry(size_t place)
{
    return moment_of(place, MAX_STORY_OPERATIONS);
}

/* A rank in the log ends with the id. An id of 0 stands for the actor's synchronous call. */
static gpointer key_of(uint32_t actor, uint32_t id)
{
    return GSIZE_TO_POINTER((uint64_t)actor << 32 | id);
}

/* A socket stands for each of its requests in turn, so the latest need not be the one called back.
 */
static const operation *cause_of(const story_operation *told, GHashTable *latest,
                                 GHashTable *called)
{
    gpointer key = key_of(told->actor, told->made_in);
    return told->made_in
               ? g_hash_table_lookup(g_hash_table_contains(called, key) ? called : latest, key)
               : NULL;
}

static void read_operation(account *self, size_t index, GHashTable *latest, GHashTable *called)
{
    const story_operation *told = &self->told->operations[index];
    operation *next = &self->operations[index];
    *next = (operation){
        .told = told, .subject = told->subject, .cause = cause_of(told, latest, called)};
    if (!told->id)
        next->first_step = next->last_step = moment_of(told->made_at, index);
    g_hash_table_insert(latest, key_of(told->actor, told->id), next);
}

static operation *operation_of(const log_entry *entry, GHashTable *latest)
{
    const uint32_t ids[] = {(uint32_t)entry->age_rank, 0};
    for (size_t i = 0; entry->age_rank && i < G_N_ELEMENTS(ids); i++) {
        operation *found = g_hash_table_lookup(latest, key_of(entry->actor, ids[i]));
        if (found && g_str_equal(found->subject.name, entry->subject.name))
            return found;
    }
    return NULL;
}

/* A request to a server follows from the callback that wrote it. */
static void link_requests(account *self, const run_result *run, operation **of_entry)
{
    for (operation *next = self->operations; next < self->operations + self->count; next++) {
        if (next->told->is_written_in_runner)
            continue;
        size_t end = MIN(next->told->written_at, run->log_count);
        while (end > 0 && (run->log[end - 1].type != LOG_CALLBACK ||
                           run->log[end - 1].actor != next->told->actor))
            end--;
        if (end > 0 && of_entry[end - 1] && of_entry[end - 1] < next)
            next->cause = of_entry[end - 1];
    }
}

/* Returns the operation of each entry of the log, or NULL. */
static operation **read_story(account *self, const run_result *run)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL),
                          called = g_hash_table_new(NULL, NULL);
    operation **of_entry = g_new0(operation *, run->log_count + 1);
    size_t read = 0;
    for (size_t place = 0; place < run->log_count; place++) {
        while (read < self->count && self->told->operations[read].made_at <= place)
            read_operation(self, read++, latest, called);
        const log_entry *entry = &run->log[place];
        operation *found = of_entry[place] = operation_of(entry, latest);
        if (!found)
            continue;
        /* A choice at a callback's end has the subject that its socket had at the start. */
        if (entry->type != LOG_CHOICE || found->subject.part == EXCHANGE_NONE)
            found->subject = entry->subject;
        if (entry->type == LOG_CALLBACK)
            g_hash_table_insert(called, key_of(entry->actor, found->told->id), found);
        if (entry->type == LOG_CALLBACK && !found->callback)
            found->callback = entry;
        if (entry->type != LOG_STEP)
            continue;
        if (found->first_step < moment_of_entry(found->told->made_at) - 1)
            found->first_step = moment_of_entry(place);
        found->last_step = moment_of_entry(place);
    }
    while (read < self->count)
        read_operation(self, read++, latest, called);
    link_requests(self, run, of_entry);
    return of_entry;
}

/* ---- The sides ---- */

/* Whether one path is the other, or lies in it. */
static bool paths_meet(const char *a, const char *b)
{
    size_t size = MIN(strlen(a), strlen(b));
    return size > 0 && strncmp(a, b, size) == 0 && (!a[size] || a[size] == '/') &&
           (!b[size] || b[size] == '/');
}

/* 0 if they do not; more for one path than for a folder and what is in it, and for a write. */
static int conflict_of(const account *self, const story_operation *held,
                       const story_operation *other)
{
    bool writes = other->access == ACCESS_WRITE;
    int best = 0;
    for (size_t i = 0; (writes || held->access == ACCESS_WRITE) && i < 4; i++) {
        const char *a = account_text(self, held->paths[i / 2]),
                   *b = account_text(self, other->paths[i % 2]);
        if (paths_meet(a, b))
            best = MAX(best, 1 + writes + ON_ONE_PATH * g_str_equal(a, b));
    }
    return best;
}

static size_t place_of_release(const run_result *run, size_t index)
{
    size_t place = place_of_departure(run, index);
    while (place < run->log_count &&
           (run->log[place].type != LOG_RELEASED || run->log[place].key != index))
        place++;
    return place;
}

/* What ends a hold may only happen to come then. This is what used the file in the meantime. */
static const operation *rival_of(const account *self, const run_result *run, size_t index,
                                 const operation *held)
{
    const departure *hold = &run->plan.departures[index];
    const log_entry *resumed = hold->kind == LATE_FINISH ? NULL : entry_with_key(run, hold->key);
    size_t end = resumed                     ? (size_t)(resumed - run->log)
                 : hold->kind == LATE_FINISH ? place_of_release(run, index) + 1
                                             : run->log_count;
    uint64_t from = moment_of_entry(place_of_departure(run, index)), to = moment_of_entry(end);
    const operation *rival = NULL;
    int best = 1;
    for (const operation *next = self->operations; next < self->operations + self->count; next++) {
        bool is_meanwhile = next != held && next->last_step > from && next->first_step < to;
        int conflict = is_meanwhile ? conflict_of(self, held->told, next->told) : 0;
        if (conflict >= best) {
            best = conflict;
            rival = next;
        }
    }
    return rival;
}

GPtrArray *followers_of(const account *self, const operation *leader)
{
    GPtrArray *found = g_ptr_array_new();
    bool *follows = g_new0(bool, self->count);
    for (const operation *next = leader;
         next < self->operations + self->count && found->len < MAX_FOLLOWERS; next++) {
        follows[next - self->operations] =
            next == leader || (next->cause && follows[next->cause - self->operations]);
        if (follows[next - self->operations] && next->told->paths[0] && next->first_step)
            g_ptr_array_add(found, (gpointer)next);
    }
    g_free(follows);
    return found;
}

/* The two may only lead to the operations that meet on a file. Then those are the sides. */
static void follow_to_conflict(const account *self, race_sides *sides)
{
    if (leads_to(sides->late, sides->early) || leads_to(sides->early, sides->late))
        return;
    g_autoptr(GPtrArray) late = followers_of(self, sides->late),
                         early = followers_of(self, sides->early);
    int best = ON_ONE_PATH;
    for (guint i = 0; i < late->len && best == ON_ONE_PATH; i++)
        for (guint j = 0; j < early->len; j++) {
            const operation *second = late->pdata[i], *first = early->pdata[j];
            int conflict = conflict_of(self, second->told, first->told);
            if (first->first_step < second->last_step && conflict > best) {
                *sides = (race_sides){.late = second, .early = first};
                best = conflict;
            }
        }
}

static const operation *with_key(const run_result *run, operation **of_entry, uint64_t key)
{
    const log_entry *entry = key ? entry_with_key(run, key) : NULL;
    return entry ? of_entry[entry - run->log] : NULL;
}

/* The run may have ended before its callback. It was made before the two runs differed. */
static const operation *overtaken(const account *self, const swap *swapped)
{
    for (const operation *next = self->operations; next < self->operations + self->count; next++)
        if (next->told->id &&
            key_of(next->told->actor, next->told->id) ==
                key_of(swapped->late.actor, (uint32_t)swapped->late.age_rank) &&
            subjects_are_alike(&next->subject, &swapped->late.subject) &&
            next->subject.line == swapped->late.subject.line)
            return next;
    return NULL;
}

/* The first that was made after that place in the log. */
static const operation *call_after(const account *self, size_t place)
{
    for (const operation *next = self->operations; next < self->operations + self->count; next++)
        if (!next->told->id && next->told->made_at > place)
            return next;
    return NULL;
}

/* A runner begins a test in the callback that ended the one before. */
static bool is_of_earlier_test(const operation *parting, const operation *side)
{
    return parting->subject.kind != KIND_SCRIPT && parting->told->actor == side->told->actor &&
           side->told->test && parting->told->test != side->told->test;
}

static race_sides sides_of(const account *self, const run_result *run, operation **of_entry,
                           size_t index, const swap *swapped)
{
    const departure *taken = &run->plan.departures[index];
    size_t place = place_of_departure(run, index);
    if (is_cut(taken->kind)) {
        operation *stream = of_entry[place];
        if (stream)
            stream->is_cut = true;
        return (race_sides){.late = stream, .is_cut = true};
    }
    race_sides sides = {.early =
                            with_key(run, of_entry, taken->until ? taken->until : swapped->early)};
    if (is_hold(taken->kind))
        sides.late = of_entry[place];
    else if (taken->kind == EARLY_START)
        sides = (race_sides){.late = call_after(self, place), .early = of_entry[place]};
    else
        sides.late = overtaken(self, swapped);
    const operation *rival =
        sides.late && is_hold(taken->kind) ? rival_of(self, run, index, sides.late) : NULL;
    sides.early = rival ? rival : sides.early == sides.late ? NULL : sides.early;
    if (!rival && sides.late && sides.early)
        follow_to_conflict(self, &sides);
    sides.parting = sides.late && sides.early ? sides.late->cause : NULL;
    while (sides.parting && !leads_to(sides.parting, sides.early))
        sides.parting = sides.parting->cause;
    sides.is_parting_earlier = sides.parting && is_of_earlier_test(sides.parting, sides.late) &&
                               is_of_earlier_test(sides.parting, sides.early);
    return sides;
}

account *account_new(story *told, const run_result *run, const run_result *baseline,
                     const explanation *why)
{
    account *self = g_new0(account, 1);
    self->told = told;
    self->run = run;
    self->count = MIN(told->count, MAX_STORY_OPERATIONS);
    self->operations = g_new0(operation, self->count);
    self->race_count = run->plan.departure_count;
    self->races = g_new0(race_sides, self->race_count);
    g_autofree operation **of_entry = read_story(self, run);
    for (size_t i = 0; i < self->race_count; i++) {
        self->races[i] = sides_of(self, run, of_entry, i, &why->swaps[i]);
        find_pattern(self, &self->races[i], &run->plan.departures[i], baseline);
    }
    return self;
}

void account_free(account *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < self->race_count; i++)
        g_free(self->races[i].advice);
    story_free((story *)self->told);
    g_free(self->races);
    g_free(self->operations);
    g_free(self);
}
