#include "story.h"

#include "actors.h"
#include "launches.h"
#include "record/packages.h"
#include "record/thread_owned.h"
#include "sources.h"

#include <string.h>

enum { SURVEYED_FRAMES = 32 };

/* The first thread of a process sets these. */
static story *told;
static run_log *log_of_run;

typedef struct {
    uint32_t place;
    bool is_in_runner;
} last_write;

static _Thread_local struct {
    GHashTable *texts, *by_id, *writes;
    uint32_t actor, running;
    bool is_in_runner;
} own;

/* What does not fit is left empty. */
static story_text add_text(const char *text)
{
    if (!text || !*text)
        return 0;
    story_text place = GPOINTER_TO_UINT(g_hash_table_lookup(own.texts, text));
    size_t size = strlen(text) + 1;
    /* Half is spare, for threads that pass this test together. */
    if (place || told->text_size + size > STORY_TEXT_SIZE / 2)
        return place;
    place = 1 + atomic_fetch_add(&told->text_size, (unsigned)size);
    g_hash_table_insert(own.texts, memcpy(told->texts + place, text, size),
                        GUINT_TO_POINTER(place));
    return place;
}

static story_frame frame_of(const call_frame *frame)
{
    return (story_frame){add_text(frame->file), add_text(frame->function), frame->line,
                         frame->column};
}

/* Until its first await, an async function has a second frame: at its head, or at its end if it is
 * on one line, as tsx leaves it. A call of itself from an earlier line looks the same, and adds
 * little. */
static bool is_entry_of(const call_frame *frame, const call_frame *callee)
{
    return frame->file == callee->file && frame->function == callee->function &&
           (frame->line <= callee->line || frame->is_past_code);
}

static bool is_first_of_package(const call_stack *stack, size_t index)
{
    g_autofree char *package = package_name_of(stack->frames[index].file);
    for (size_t i = 0; i < index; i++) {
        g_autofree char *inner = package_name_of(stack->frames[i].file);
        if (!g_strcmp0(inner, package))
            return false;
    }
    return true;
}

/* NULL if the story is full. Either stack may be NULL. */
static story_operation *add_operation(const call_stack *maker, const call_stack *origin)
{
    unsigned index = atomic_fetch_add(&told->count, 1);
    if (index >= MAX_STORY_OPERATIONS)
        return NULL;
    story_operation *added = &told->operations[index];
    added->made_at = (uint32_t)log_of_run->count;
    added->actor = own.actor;
    added->test = add_text(watch_present_test());
    for (size_t i = 0; maker && i < maker->count && !maker->frames[i].is_users &&
                       added->package_count < MAX_STORY_PACKAGES;
         i++)
        if (is_first_of_package(maker, i))
            added->packages[added->package_count++] = frame_of(&maker->frames[i]);
    for (size_t i = 0; origin && i < origin->count && added->frame_count < MAX_STORY_FRAMES; i++)
        if (origin->frames[i].is_users &&
            !(i > 0 && is_entry_of(&origin->frames[i], &origin->frames[i - 1])))
            added->frames[added->frame_count++] = frame_of(&origin->frames[i]);
    return added;
}

static void set_resource(story_operation *operation, source_resource touched, source_role role)
{
    operation->access = touched.access;
    if (touched.type != RESOURCE_FILE) {
        touched.pid = 0;
        g_autofree char *text =
            resource_to_text(&touched, touched.type == RESOURCE_PEER ? role : ROLE_NONE);
        operation->touched = add_text(text);
        return;
    }
    const char *paths[] = {touched.path, touched.second_path};
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && paths[i]; i++) {
        g_autofree char *whole = g_canonicalize_filename(paths[i], NULL);
        operation->paths[i] = add_text(whole);
    }
}

static bool user_is_calling_fs_promises(void)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    call_stack_survey(SURVEYED_FRAMES, frames);
    for (guint i = 1; i < frames->len; i++) {
        const call_frame *frame = frames->pdata[i], *callee = frames->pdata[i - 1];
        if (frame->is_programs)
            return frame->is_users && !g_strcmp0(callee->module, "node:fs/promises");
    }
    return false;
}

static story_operation *add_source(const source_record *record)
{
    story_operation *added = add_operation(record->maker, record->origin);
    if (!added)
        return NULL;
    added->id = record->id;
    added->made_in = record->made_in;
    /* Such a request is announced while its maker is still on the stack. */
    added->returns_promise = record->is == CLASS_REQUEST &&
                             record->resource.type == RESOURCE_FILE &&
                             user_is_calling_fs_promises();
    const launch_place *launched =
        record->kind == KIND_SCRIPT ? launches_place(actors_self()->launch) : NULL;
    if (launched && launched->line) {
        story_frame frame = {.file = add_text(launched->file), .line = launched->line};
        if (package_path_of(launched->file))
            added->packages[added->package_count++] = frame;
        else
            added->frames[added->frame_count++] = frame;
    }
    g_hash_table_insert(own.by_id, GSIZE_TO_POINTER(record->id), added);
    return added;
}

static void on_notice(rondo_notice notice, source_record *record, int64_t value)
{
    (void)value;
    if (notice == RONDO_NOTICE_ENTER && record) {
        own.running = record->id;
        own.is_in_runner = record->is_runners;
    }
    if ((notice != RONDO_NOTICE_MADE && notice != RONDO_NOTICE_CHANGED) || !record ||
        record->is_runners)
        return;
    story_operation *operation = notice == RONDO_NOTICE_MADE
                                     ? add_source(record)
                                     : g_hash_table_lookup(own.by_id, GSIZE_TO_POINTER(record->id));
    if (!operation)
        return;
    operation->subject = subject_of(record->source);
    operation->subject.part = EXCHANGE_NONE;
    set_resource(operation, record->resource, record->role);
}

bool story_is_kept(void)
{
    return own.texts;
}

void story_add_call(const char *name, const call_stack *stack, const source_resource *file)
{
    story_operation *added = add_operation(stack, watch_origin_of(stack));
    if (!added)
        return;
    added->made_in = own.running;
    added->subject = subject_named(name, ROLE_NONE);
    if (file)
        set_resource(added, *file, ROLE_NONE);
}

void story_count_actor(void)
{
    if (own.texts)
        own.actor = told->actor_count++;
}

void story_note_write(const source_record *socket)
{
    if (!own.texts)
        return;
    last_write write = {(uint32_t)log_of_run->count, own.is_in_runner};
    g_hash_table_insert(own.writes, GSIZE_TO_POINTER(socket->id), g_memdup2(&write, sizeof write));
}

void story_add_request(const source_record *socket, const event_subject *about)
{
    if (!own.texts)
        return;
    const call_stack *line = writer_of(socket) ? writer_of(socket) : socket->origin;
    story_operation *added = add_operation(line, line);
    if (!added)
        return;
    added->made_at--;
    added->id = socket->id;
    const last_write *write = g_hash_table_lookup(own.writes, GSIZE_TO_POINTER(socket->id));
    added->written_at = write ? write->place : 0;
    added->is_written_in_runner = write && write->is_in_runner;
    added->subject = *about;
    added->touched = add_text(about->peer);
}

void story_place_request(uint64_t socket_id, size_t from, size_t to, bool even_writers,
                         const call_stack *line)
{
    for (unsigned i = own.texts ? MIN(told->count, MAX_STORY_OPERATIONS) : 0; i-- > 0;) {
        story_operation *each = &told->operations[i];
        if (each->actor != own.actor)
            continue;
        if (each->made_at + 1 < from)
            return;
        if (each->id != socket_id || each->made_at < from || each->made_at >= to ||
            each->subject.part == EXCHANGE_NONE ||
            (each->subject.whose_line == LINE_OF_WRITER && !even_writers))
            continue;
        each->subject.whose_line = LINE_OF_OPENER; /* so that a waiter can take its place */
        each->package_count = each->frame_count = 0;
        if (call_stack_is_users(line))
            each->frames[each->frame_count++] = frame_of(line->own);
    }
}

/* Steering has logged it, with as much of the message as fits. */
static void on_test(const test_event *event)
{
    for (size_t i = event->message ? log_of_run->test_count : 0; i-- > 0;) {
        const logged_test *test = &log_of_run->tests[i];
        if (strncmp(test->name, event->name ? event->name : "", sizeof test->name - 1) == 0 &&
            strncmp(test->message, event->message, sizeof test->message - 1) == 0) {
            told->messages[i] = add_text(event->message);
            return;
        }
    }
}

void story_start(const schedule *plan, run_log *log)
{
    static const watch_listener listener = {.on_notice = on_notice, .on_test = on_test};
    if (!told && plan->story.pid) {
        told = shared_memory_join(plan->story, sizeof *told);
        log_of_run = log;
    }
    if (!told)
        return;
    own.texts = thread_owned_table(g_hash_table_new(g_str_hash, g_str_equal));
    own.by_id = thread_owned_table(g_hash_table_new(NULL, NULL));
    own.writes = thread_owned_table(g_hash_table_new_full(NULL, NULL, NULL, g_free));
    told->own_folder = add_text(log->effects.own_folder);
    watch_add(&listener);
}
