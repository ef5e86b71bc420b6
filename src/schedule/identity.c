#include "identity.h"

#include "record/thread_owned.h"
#include "sources.h"
#include "story.h"
#include "tree.h"

static _Thread_local struct {
    bool is_nested;       /* a test started this actor, so any tests in it are part of that one */
    uint64_t lineage_key; /* of the nearest actor that a program started */
    scope actor, *file;
    GHashTable *files; /* by interned path: a runner may load them all, and come back to each */
    GHashTable *cases; /* of the file, by interned name */
    GQueue open_cases;

    /* Of the running callback. It has no scope if it is a runner's. */
    scope *running;
    rondo_cause next_cause;
} own;

static uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_add(hash, (guchar)*text);
    return hash_add(hash, 0);
}

void identity_start(launch *by)
{
    story_count_actor();
    own.files = thread_owned_table(g_hash_table_new(NULL, NULL));
    own.cases = g_hash_table_new(NULL, NULL);
    own.actor.is_open = true;
    if (!by)
        return;
    own.actor.key = hash_add(by->key, by->actor_count++);
    own.actor.test = by->test;
    own.is_nested = by->test != 0;
    own.lineage_key = by->is_runners ? by->lineage_key : own.actor.key;
}

/* ---- Scopes ---- */

/* Sources point to it, so it lasts as long as the thread. */
static scope *new_scope(const scope *outer, uint64_t key)
{
    scope made = {.key = key, .test = own.is_nested ? outer->test : key};
    return thread_owned(g_memdup2(&made, sizeof made), g_free);
}

static scope *outside_cases(void)
{
    return own.file ? own.file : &own.actor;
}

static scope *file_at(const char *file)
{
    scope *found = g_hash_table_lookup(own.files, file);
    if (!found) {
        g_autofree char *path = tree_relative_path(file);
        found = new_scope(&own.actor, hash_text(own.lineage_key, path));
        g_hash_table_insert(own.files, (gpointer)file, found);
    }
    return found;
}

static scope *case_named(const char *name)
{
    scope *found = g_hash_table_lookup(own.cases, name);
    if (!found) {
        uint64_t outer_key = own.file ? own.file->key : own.lineage_key;
        found = new_scope(outside_cases(), hash_text(outer_key, name));
        found->is_case = true;
        g_hash_table_insert(own.cases, (gpointer)name, found);
    }
    return found;
}

scope *identity_present_scope(void)
{
    return own.open_cases.tail ? own.open_cases.tail->data : outside_cases();
}

bool identity_is_between_tests(void)
{
    return watch_is_runner() && !tree_plan()->is_flat && identity_present_scope() == &own.actor;
}

static void close_file(void)
{
    for (scope *each; (each = g_queue_pop_head(&own.open_cases));)
        each->is_open = false;
    if (own.file)
        own.file->is_open = false;
    own.file = NULL;
    g_hash_table_remove_all(own.cases);
}

scope *identity_note_test(const test_event *event)
{
    scope *changed = event->name ? case_named(event->name) : outside_cases();
    if (event->moment == TEST_BEGINS) {
        changed->is_open = true;
        g_queue_push_tail(&own.open_cases, changed);
    } else if (event->moment == TEST_ENDS) {
        g_queue_remove(&own.open_cases, changed);
        changed->is_open = g_queue_find(&own.open_cases, changed);
    } else {
        close_file();
    }
    if (event->moment != TEST_FILE_BEGINS)
        return changed;
    own.file = file_at(event->file);
    own.file->is_open = true;
    return own.file;
}

/* Cases that run at once are told apart by the context. */
static scope *scope_for(const char *test)
{
    scope *named = test && !tree_plan()->is_flat ? case_named(test) : NULL;
    return named && named->is_open ? named : identity_present_scope();
}

/* ---- Sources ---- */

static rondo_cause take_cause(scope *home)
{
    if (home != own.running)
        return (rondo_cause){home->key, home->rank++};
    return (rondo_cause){own.next_cause.callback, own.next_cause.rank++};
}

/* Where a test's output goes is the runner's affair. */
static bool is_runners_record(const source_record *record)
{
    bool is_output = record->kind == KIND_STDOUT || record->kind == KIND_STDERR;
    return record->is_runners || (is_output && watch_is_runner());
}

static void name_source(source_record *record)
{
    source_state *state = state_of(record->source);
    state->home = state->counted_in = scope_for(record->test);
    if (tree_plan()->is_flat)
        return;
    state->is_runners = is_runners_record(record);
    state->cause = state->is_runners ? (rondo_cause){0} : take_cause(state->home);
}

bool identity_is_runners(const rondo_source *source)
{
    const source_state *state = state_of(source);
    return state->home ? state->is_runners : identity_is_between_tests();
}

/* While an event is held, it keeps the key that it was held by. */
static source_state *counting_state_of(const rondo_source *source)
{
    source_state *state = state_of(source);
    bool has_outlived = !state->home || (rondo_source_is_handle(source) &&
                                         !(state->home->is_open && state->home->is_case));
    scope *present = has_outlived ? identity_present_scope() : state->home;
    if (present != state->counted_in && !state->held_since_ns) {
        state->counted_in = present;
        memset(state->counts, 0, sizeof state->counts);
    }
    return state;
}

void identity_note_write(const rondo_source *source, bool is_users)
{
    state_of(source)->written_in = is_users ? scope_for(watch_present_test()) : NULL;
}

scope *identity_scope_of(const rondo_source *source)
{
    const source_state *state = counting_state_of(source);
    scope *writer = state->written_in;
    return writer && writer->is_open && writer->is_case ? writer : state->counted_in;
}

uint64_t identity_next_key(const rondo_source *source, log_type type)
{
    const source_state *state = counting_state_of(source);
    rondo_cause cause = tree_plan()->is_flat ? source->cause : state->cause;
    uint64_t key = hash_add(hash_add(0, cause.callback), cause.rank);
    if (state->counted_in != state->home && !tree_plan()->is_flat)
        key = hash_add(key, state->counted_in->key);
    return MAX(hash_add(hash_add(key, type), state->counts[type]), FIRST_WAIT_KEY + 1);
}

void identity_count(const rondo_source *source, log_type type)
{
    counting_state_of(source)->counts[type]++;
}

bool identity_is_first(const rondo_source *source, log_type type)
{
    return counting_state_of(source)->counts[type] == 0;
}

static uint64_t enter_callback(const rondo_source *source)
{
    own.running = identity_is_runners(source) ? NULL : identity_scope_of(source);
    own.next_cause = (rondo_cause){identity_next_key(source, LOG_CALLBACK), 0};
    identity_count(source, LOG_CALLBACK);
    return own.next_cause.callback;
}

uint64_t identity_notice(rondo_notice notice, source_record *record, int64_t value)
{
    if (notice == RONDO_NOTICE_MADE)
        name_source(record);
    else if (notice == RONDO_NOTICE_LEAVE)
        own.running = NULL;
    else if (notice == RONDO_NOTICE_ENTER && !tree_plan()->is_flat)
        return enter_callback(record->source);
    return (uint64_t)value;
}

launch identity_of_launch(bool is_worker)
{
    scope *home = scope_for(watch_present_test());
    launch planned = {.is_worker = is_worker,
                      .is_runners = watch_is_runners_call(call_stack_capture()),
                      .test = home->test,
                      .lineage_key = own.lineage_key};
    rondo_cause cause = planned.is_runners ? (rondo_cause){0} : take_cause(home);
    planned.key = hash_add(hash_add(own.lineage_key, cause.callback), cause.rank);
    return planned;
}
