#include "watch.h"

#include "spares.h"

_Thread_local size_t watch_listener_count;

static _Thread_local struct {
    const watch_listener *listeners[MAX_LISTENERS];
    GHashTable *by_source;
    uint64_t last_id, running_id;
    source_record *unannounced;
    const call_stack *running_origin;
    shared_lineages lineages;
    watch_stage stage;
    const char *next_function;
    bool has_engine_run, is_runner;
} watch;

static _Thread_local spares spare_records = {.size = sizeof(source_record)};

#define TELL(function, ...)                                                                        \
    for (size_t i = 0; i < watch_listener_count; i++)                                              \
        if (watch.listeners[i]->function)                                                          \
    watch.listeners[i]->function(__VA_ARGS__)

void watch_add(const watch_listener *listener)
{
    for (size_t i = 0; i < watch_listener_count; i++)
        if (watch.listeners[i] == listener)
            return;
    g_assert(watch_listener_count < MAX_LISTENERS);
    watch.listeners[watch_listener_count++] = listener;
}

uint64_t watch_new_id(void)
{
    return ++watch.last_id;
}

static source_class class_of(rondo_source *source, source_kind kind)
{
    if (rondo_source_is_handle(source))
        return CLASS_HANDLE;
    if (!rondo_source_is_own(source))
        return CLASS_REQUEST;
    return source_kinds[kind].is == CLASS_MAIN ? CLASS_MAIN : CLASS_TASK;
}

static void name_kind(source_record *record)
{
    static _Thread_local const char *last_name;
    static _Thread_local source_kind last_kind;
    record->name = record->source->name;
    if (record->name != last_name)
        last_kind = kind_named(last_name = record->name);
    record->kind = last_kind;
    record->is = class_of(record->source, record->kind);
}

/* A binding names its source after the loop has told of it, and may name it again. */
static inline source_record *with_kind(source_record *record)
{
    if (record && record->name != record->source->name)
        name_kind(record);
    return record;
}

/* A task is there only to be watched, so its `data` is free, and the most common need no table. */
source_record *watch_find(const rondo_source *source)
{
    if (!watch_is_on())
        return NULL;
    return with_kind(rondo_source_is_own(source) ? source->data
                                                 : g_hash_table_lookup(watch.by_source, source));
}

/* A bound built-in leaves no frame. The code that calls tests begins no such work by itself. */
static bool is_of_bound_test(const source_record *record)
{
    if (!record->maker || !record->maker->calls_tests)
        return false;
    return (source_kinds[record->kind].traits & (TRAIT_FAMILY | TRAIT_SERVES)) ||
           record->kind == KIND_TCP || record->kind == KIND_CONNECT ||
           record->kind == KIND_DNS_QUERY;
}

G_GNUC_NO_INLINE static void announce(void)
{
    source_record *subject = with_kind(g_steal_pointer(&watch.unannounced));
    if (subject->is_runners && is_of_bound_test(subject)) {
        subject->maker = subject->origin = call_stack_as_tests(subject->maker);
        subject->is_runners = false;
    }
    TELL(on_notice, RONDO_NOTICE_MADE, subject, 0);
}

void watch_flush(void)
{
    if (watch.unannounced)
        announce();
}

static void free_subject(gpointer subject)
{
    source_record *record = subject;
    if (record->resource.type != RESOURCE_NONE)
        resource_clear(&record->resource);
    spares_give(&spare_records, record);
}

/* A callback may run in the context that its source was made in, but its own record is nearer. */
static const lineage *running_job(void)
{
    static const lineage none;
    return watch.stage == STAGE_CALLBACK ? &none : &watch.lineages.present;
}

static uint64_t present_parent(void)
{
    return running_job()->parent > 0 ? (uint64_t)running_job()->parent : watch.running_id;
}

static bool is_programs(const call_stack *stack)
{
    return stack && (stack->own->is_users || stack->is_tests);
}

/* A job of its own calls the `then` of what a test returns, so no frame says who asked for it. */
static bool works_for_test(const call_stack *asker)
{
    return asker && asker->is_runners ? asker->calls_tests : watch.lineages.present.test != 0;
}

const call_stack *watch_origin_of(const call_stack *stack)
{
    if (is_programs(stack))
        return stack;
    const call_stack *of_job = call_stack_by_number((int)running_job()->origin);
    const call_stack *asker = of_job ? of_job : watch.running_origin;
    if (is_programs(asker))
        return asker;
    if (is_programs(watch.running_origin))
        return watch.running_origin;
    if (stack && !stack->is_runners && works_for_test(asker))
        return call_stack_as_tests(stack);
    return stack ? stack : asker;
}

static bool is_runners(const call_stack *maker, const call_stack *origin)
{
    const call_stack *nearest = maker ? maker : origin;
    return (nearest && nearest->is_runners) || (watch.is_runner && !is_programs(origin));
}

bool watch_is_runners_call(const call_stack *stack)
{
    return is_runners(stack, watch_origin_of(stack));
}

void watch_set_runner(void)
{
    watch.is_runner = true;
}

bool watch_is_runner(void)
{
    return watch.is_runner;
}

bool watch_is_calling_back(const source_record *record)
{
    return watch.stage == STAGE_CALLBACK && watch.running_id == record->id;
}

const char *watch_present_test(void)
{
    GQuark test = (GQuark)watch.lineages.present.test;
    return test ? g_quark_to_string(test) : NULL;
}

shared_lineages *watch_lineages(void)
{
    return &watch.lineages;
}

void watch_find_lineage(void)
{
    const call_stack *stack = call_stack_capture_to(TO_USERS_LINE);
    /* A runner goes on in the callback that ended a test, and that is not the user's doing. */
    bool is_own_origin = stack && stack->is_runners && !call_stack_is_users(stack);
    watch.lineages.found.origin = call_stack_number(is_own_origin ? stack : watch_origin_of(stack));
    watch.lineages.found.parent = (double)present_parent();
}

G_GNUC_NO_INLINE static void add_subject(rondo_source *source)
{
    watch_flush();
    const call_stack *maker = watch.has_engine_run ? call_stack_capture_to(TO_USERS_CALLERS) : NULL;
    bool is_packages = maker && !maker->frames[0].is_users;
    bool is_own = rondo_source_is_own(source);
    source_record *record = watch.unannounced = spares_take(&spare_records);
    record->actor = MAIN_ACTOR;
    record->id = watch_new_id();
    record->parent = present_parent();
    record->made_in = watch.running_id;
    record->test = watch_present_test();
    record->source = source;
    record->function = g_steal_pointer(&watch.next_function);
    record->maker = maker;
    record->origin = watch_origin_of(maker);
    record->is_runners = is_runners(maker, record->origin);
    record->package = is_packages ? maker->frames : NULL;
    record->made_ns = is_own ? steer_about_now_ns() : steer_now_ns();
    record->queue = QUEUE_NONE;
    if (is_own)
        source->data = record;
    else
        g_hash_table_insert(watch.by_source, source, record);
}

static void on_notice(void *data, rondo_notice notice, rondo_source *source, int64_t value)
{
    (void)data;
    if (notice == RONDO_NOTICE_MADE) {
        add_subject(source);
        return;
    }
    source_record *subject = source ? watch_find(source) : NULL;
    if (source && !subject)
        return;
    bool is_new = subject && subject == watch.unannounced;
    if (is_new && notice == RONDO_NOTICE_CHANGED)
        return;
    if (is_new && notice == RONDO_NOTICE_ENDED) {
        /* It was hidden, or never came to anything. */
        watch.unannounced = NULL;
    } else {
        watch_flush();
        TELL(on_notice, notice, subject, value);
    }

    if (subject && notice == RONDO_NOTICE_ENDED && rondo_source_is_own(source)) {
        free_subject(g_steal_pointer(&source->data));
    } else if (notice == RONDO_NOTICE_ENDED) {
        g_hash_table_remove(watch.by_source, source);
    } else if (subject && notice == RONDO_NOTICE_QUEUED) {
        subject->queue = (int)value;
    } else if (subject && notice == RONDO_NOTICE_ENTER) {
        subject->queue = QUEUE_NONE;
        watch.running_id = subject->id;
        watch.running_origin = subject->is_runners ? subject->maker : subject->origin;
        watch.stage = STAGE_CALLBACK;
        watch.has_engine_run = true;
    }
}

void watch_attach(rondo_loop *loop)
{
    if (!watch_is_on())
        return;
    watch.by_source = g_hash_table_new_full(NULL, NULL, NULL, free_subject);
    rondo_loop_set_observer(loop, &(rondo_observer){NULL, on_notice});
    TELL(on_start, loop);
}

const char *watch_module(size_t index)
{
    return watch.listeners[index]->module;
}

void watch_forget_origin(void)
{
    if (!watch_is_on())
        return;
    watch.running_id = 0;
    watch.running_origin = NULL;
}

void watch_name_function(const char *name)
{
    watch.next_function = name[0] ? g_intern_string(name) : NULL;
}

static void report_filled(const source_record *record)
{
    on_notice(NULL, RONDO_NOTICE_CHANGED, record->source, 0);
    /* A request or a timer is complete now, and the program may spin before the next notice. */
    if (record->is != CLASS_HANDLE)
        watch_flush();
}

void watch_set_resource(const rondo_source *source, source_role role,
                        const source_resource *touched)
{
    source_record *record = watch_find(source);
    if (!record)
        return;
    resource_clear(&record->resource);
    record->resource = resource_copy(touched);
    record->role = role;
    report_filled(record);
}

void watch_set_timer(const rondo_source *timer, timer_facts facts)
{
    source_record *record = watch_find(timer);
    if (!record)
        return;
    record->is_timed = true;
    record->timer = facts;
    report_filled(record);
}

void watch_set_outside_flag(const rondo_source *port, const atomic_bool *flag)
{
    source_record *subject = watch_find(port);
    if (subject)
        subject->hears_outside = flag;
}

bool watch_report_output(int fd, const char *bytes, size_t size)
{
    bool is_taken = false;
    watch_flush();
    for (size_t i = 0; i < watch_listener_count; i++)
        is_taken |= watch.listeners[i]->on_output && watch.listeners[i]->on_output(fd, bytes, size);
    return is_taken;
}

int watch_descriptor_for_child(const char *file, int fd)
{
    for (size_t i = 0; i < watch_listener_count; i++)
        if (watch.listeners[i]->on_inherit)
            return watch.listeners[i]->on_inherit(file, fd);
    return fd;
}

void watch_report_stage(watch_stage stage)
{
    watch_flush();
    watch.stage = stage;
    TELL(on_stage, stage);
}

void watch_report_blocking_call(bool begins)
{
    TELL(on_blocking_call, begins);
}

void watch_report_exit(int status)
{
    if (watch_is_on())
        watch_flush();
    TELL(on_exit, status);
}

void watch_report_last_wait(void)
{
    TELL(on_last_wait);
}

void watch_report_test(const test_event *event)
{
    watch_flush();
    TELL(on_test, event);
}

bool watch_report_resumed(const call_stack *waiter, double since)
{
    TELL(on_resumed, waiter, since);
    return waiter && waiter->frames[0].is_users;
}

uint64_t watch_report_send(void)
{
    for (size_t i = 0; i < watch_listener_count; i++)
        if (watch.listeners[i]->on_send)
            return watch.listeners[i]->on_send();
    return 0;
}

void watch_report_receipt(uint64_t tag)
{
    TELL(on_receive, tag);
}

/* ---- Children and workers ---- */

bool watch_follows_launches(void)
{
    for (size_t i = 0; i < watch_listener_count; i++)
        if (watch.listeners[i]->on_launch)
            return true;
    return false;
}

launch_tickets watch_report_launch(bool is_worker)
{
    launch_tickets tickets = {0};
    watch_flush();
    for (size_t i = 0; i < watch_listener_count; i++) {
        const watch_listener *giver = tickets.givers[tickets.count] = watch.listeners[i];
        if (giver->on_launch && (tickets.texts[tickets.count] = giver->on_launch(is_worker)))
            tickets.count++;
    }
    return tickets;
}

void watch_drop_tickets(launch_tickets *tickets)
{
    while (tickets->count > 0)
        g_free(tickets->texts[--tickets->count]);
}

void watch_report_child(launch_tickets *tickets, int pid, const char *command)
{
    for (size_t i = 0; i < tickets->count; i++)
        if (tickets->givers[i]->on_child)
            tickets->givers[i]->on_child(pid, command);
    watch_drop_tickets(tickets);
}

void watch_enter_worker(const launch_tickets *tickets)
{
    for (size_t i = 0; i < tickets->count; i++)
        tickets->givers[i]->in_worker(tickets->texts[i]);
}

void watch_end_thread(void)
{
    g_clear_pointer(&watch.by_source, g_hash_table_unref);
    for (size_t i = watch_listener_count; i-- > 0;)
        if (watch.listeners[i]->on_thread_end)
            watch.listeners[i]->on_thread_end();
    watch_listener_count = 0;
}
