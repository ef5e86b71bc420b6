#include "tree.h"

#include "report/paths.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The plan's pointers mean nothing in another process, so its subjects lie beside it. */
typedef struct {
    char parts[PART_COUNT][TREE_PART_SIZE];
    char folder[PATH_MAX];
    memory_name log;
    schedule plan;
    event_subject subjects[MAX_DEPARTURES], until_subjects[MAX_DEPARTURES];
    struct {
        arrival came;
        event_subject subject;
    } arrivals[];
} tree_memory;

static struct {
    tree_memory *shared;
    memory_name name;
    const schedule *plan;
    run_log *log;
} tree;

static size_t size_for(const schedule *plan)
{
    return sizeof(tree_memory) + plan->arrival_count * sizeof *tree.shared->arrivals;
}

/* The room for departures is many pages, nearly all unused, and each run would fault them in. */
static void copy_plan(schedule *to, const schedule *from)
{
    static_assert(offsetof(schedule, departure_count) == sizeof from->departures,
                  "the departures come first");
    size_t rest = sizeof from->departures;
    memcpy(to->departures, from->departures, from->departure_count * sizeof *from->departures);
    memcpy((char *)to + rest, (const char *)from + rest, sizeof *from - rest);
}

static tree_memory *write_plan(const schedule *plan, const run_log *log, memory_name *name)
{
    tree_memory *shared = shared_memory_make(size_for(plan), name);
    if (!shared)
        return NULL;
    if (!getcwd(shared->folder, sizeof shared->folder))
        g_strlcpy(shared->folder, "/", sizeof shared->folder);
    shared->log = log ? log->name : (memory_name){0};
    copy_plan(&shared->plan, plan);
    for (size_t i = 0; i < plan->departure_count; i++) {
        shared->subjects[i] = *plan->departures[i].subject;
        if (plan->departures[i].until)
            shared->until_subjects[i] = *plan->departures[i].until_subject;
    }
    for (size_t i = 0; i < plan->arrival_count; i++) {
        shared->arrivals[i].came = plan->arrivals[i];
        shared->arrivals[i].subject = *plan->arrivals[i].subject;
    }
    return shared;
}

bool tree_make(const schedule *plan, run_log *log)
{
    tree.plan = plan;
    tree.log = log;
    return (tree.shared = write_plan(plan, log, &tree.name));
}

bool tree_offer(const schedule *plan, const run_log *log, memory_name *name)
{
    tree_memory *shared = write_plan(plan, log, name);
    return shared && munmap(shared, size_for(plan)) == 0;
}

static void read_plan(schedule *plan, const tree_memory *shared)
{
    copy_plan(plan, &shared->plan);
    for (size_t i = 0; i < plan->departure_count; i++) {
        plan->departures[i].subject = &shared->subjects[i];
        plan->departures[i].until_subject = &shared->until_subjects[i];
    }
    arrival *arrivals = g_new(arrival, plan->arrival_count);
    for (size_t i = 0; i < plan->arrival_count; i++) {
        arrivals[i] = shared->arrivals[i].came;
        arrivals[i].subject = &shared->arrivals[i].subject;
    }
    plan->arrivals = arrivals;
}

bool tree_join(memory_name name)
{
    tree_memory *shared = shared_memory_join(name, sizeof *shared);
    if (!shared ||
        (shared->log.pid && !(tree.log = shared_memory_join(shared->log, sizeof *tree.log))))
        return false;
    tree.shared = shared;
    tree.name = name;
    schedule *plan = g_new(schedule, 1);
    read_plan(plan, shared);
    tree.plan = plan;
    return true;
}

/* Nearly all of them is holes, which would take memory if they were read. */
static bool copy_parts(tree_memory *to)
{
    const off_t size = sizeof to->parts;
    for (off_t start, end = 0; end < size;) {
        if ((start = lseek(tree.name.fd, end, SEEK_DATA)) < 0 ||
            (end = lseek(tree.name.fd, start, SEEK_HOLE)) < 0)
            return errno == ENXIO;
        if (start < size)
            memcpy((char *)to + start, (char *)tree.shared + start, MIN(end, size) - start);
    }
    return true;
}

static bool move_mapping(void *from, void *to, size_t size)
{
    return mremap(from, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, to) == to;
}

bool tree_move(memory_name offered)
{
    tree_memory *shared = shared_memory_join(offered, sizeof *shared);
    run_log *log = shared ? shared_memory_join(shared->log, sizeof *log) : NULL;
    if (!log || !copy_parts(shared) || !move_mapping(log, tree.log, sizeof *log) ||
        !move_mapping(shared, tree.shared, sizeof *shared))
        return false;
    tree.name = offered;
    read_plan((schedule *)tree.plan, tree.shared);
    return true;
}

memory_name tree_name(void)
{
    return tree.name;
}

const schedule *tree_plan(void)
{
    return tree.plan;
}

run_log *tree_log(void)
{
    return tree.log;
}

char *tree_relative_path(const char *path)
{
    return path[0] == '/' ? path_from(tree.shared->folder, path) : g_strdup(path);
}

void *tree_part(tree_part_id id)
{
    return tree.shared->parts[id];
}
