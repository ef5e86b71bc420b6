#include "roster.h"

#include "doctor/busy_time.h"

#include <errno.h>
#include <unistd.h>

/* Longer than a monitor waits for a callback to return. */
enum { PATIENCE_MS = 8000, RETRY_US = 2000 };

shared_roster *roster;
static memory_name own_name;

bool roster_make(void)
{
    return (roster = shared_memory_make(sizeof *roster, &own_name)) != NULL;
}

bool roster_join(memory_name name)
{
    own_name = name;
    return (roster = shared_memory_join(name, sizeof *roster)) != NULL;
}

memory_name roster_name(void)
{
    return own_name;
}

static uint32_t next_number(_Atomic uint32_t *last)
{
    uint32_t number = *last < ROSTER_SIZE ? ++*last : ROSTER_SIZE;
    if (number < ROSTER_SIZE)
        return number;
    roster->is_full = true;
    return 0;
}

guint roster_place(const call_stack *stack)
{
    return stack ? g_str_hash(stack->own->file) * 65599 + (guint)stack->own->line : 0;
}

uint32_t roster_add_launch(actor_id parent, const call_stack *origin, bool is_runners)
{
    uint32_t number = next_number(&roster->last_launch);
    if (number) {
        roster->launches[number].parent = parent;
        roster->launches[number].place = roster_place(origin);
        roster->launches[number].is_runners = is_runners;
    }
    return number;
}

static bool begin_life(pthread_mutex_t *life)
{
    pthread_mutexattr_t traits;
    if (pthread_mutexattr_init(&traits) != 0)
        return false;
    bool has_begun = pthread_mutexattr_setpshared(&traits, PTHREAD_PROCESS_SHARED) == 0 &&
                     pthread_mutexattr_setrobust(&traits, PTHREAD_MUTEX_ROBUST) == 0 &&
                     pthread_mutex_init(life, &traits) == 0 && pthread_mutex_lock(life) == 0;
    pthread_mutexattr_destroy(&traits);
    return has_begun;
}

actor_id roster_enrol(uint32_t launch, bool is_worker)
{
    actor_id number = next_number(&roster->last_actor);
    roster_actor *self = &roster->actors[number];
    if (!number || !begin_life(&self->life))
        return 0;
    self->launch = launch;
    self->pid = getpid();
    self->is_worker = is_worker;
    self->is_enrolled = true;
    roster->launches[launch].was_joined = true;
    return number;
}

void roster_leave(roster_actor *self)
{
    self->has_ended = true;
    pthread_mutex_unlock(&self->life);
}

actor_id roster_last_actor(void)
{
    return MIN(roster->last_actor, ROSTER_SIZE - 1);
}

uint32_t roster_last_launch(void)
{
    return MIN(roster->last_launch, ROSTER_SIZE - 1);
}

doctor_actor roster_describe(actor_id number)
{
    const roster_actor *actor = &roster->actors[number];
    g_autofree char *name = g_strndup(actor->name, sizeof actor->name);
    return (doctor_actor){number, actor->pid, g_intern_string(name), .is_worker = actor->is_worker};
}

bool roster_is_living(roster_actor *actor)
{
    if (!actor->is_enrolled || actor->has_ended)
        return false;
    int status = pthread_mutex_trylock(&actor->life);
    if (status == EOWNERDEAD)
        status = pthread_mutex_consistent(&actor->life);
    if (status == 0)
        pthread_mutex_unlock(&actor->life);
    return status == EBUSY;
}

/* ---- Reports ---- */

static bool is_within(size_t start, size_t size)
{
    return start + size <= sizeof roster->bytes;
}

void roster_publish(roster_actor *self, const char *report)
{
    size_t size = strlen(report), side = (self->version + 1) & 1;
    if (size > self->reports[side].capacity) {
        uint32_t start = roster->used_bytes, capacity = (uint32_t)(size + size / 2);
        do {
            if (!is_within(start, 2 * size)) {
                roster->is_full = true;
                return;
            }
        } while (!atomic_compare_exchange_weak(&roster->used_bytes, &start, start + capacity));
        self->reports[side].start = start;
        self->reports[side].capacity = capacity;
    }
    memcpy(roster->bytes + self->reports[side].start, report, size);
    self->reports[side].size = (uint32_t)size;
    self->version++;
}

char *roster_read(const roster_actor *actor)
{
    for (;;) {
        uint32_t version = actor->version;
        size_t start = actor->reports[version & 1].start, size = actor->reports[version & 1].size;
        char *copy = size && is_within(start, size) ? g_strndup(roster->bytes + start, size) : NULL;
        atomic_thread_fence(memory_order_acquire);
        if (actor->version == version)
            return copy;
        g_free(copy);
    }
}

void roster_ask(run_ending ending, bool is_for_own_workers)
{
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (actor_id number = 1; number <= roster_last_actor(); number++) {
        roster_actor *actor = &roster->actors[number];
        bool is_meant = !is_for_own_workers || (actor->is_worker && actor->pid == getpid());
        if (!is_meant || !roster_is_living(actor))
            continue;
        actor->question = ending;
        actor->asked++;
        g_ptr_array_add(asked, actor);
    }
    uint64_t end_ns = real_now_ns() + PATIENCE_MS * NS_PER_MS;
    for (guint i = 0; i < asked->len; i++) {
        roster_actor *actor = asked->pdata[i];
        while (actor->answered != actor->asked && roster_is_living(actor) && real_now_ns() < end_ns)
            g_usleep(RETRY_US);
        if (is_for_own_workers && actor->answered == actor->asked)
            actor->expects_end = true;
    }
}
