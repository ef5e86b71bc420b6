/* File watchers. The system gives one id to all watches of a file, and names it in each event. */
#include "io.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 1024 }; /* ids count up from 1, so they spread evenly */

struct file_watchers {
    rondo_source source;
    system_files system;
    size_t active_count;
    rondo_link buckets[BUCKET_COUNT];
};

static rondo_link *bucket_of(file_watchers *all, int id)
{
    return &all->buckets[(unsigned)id % BUCKET_COUNT];
}

/* Takes the watchers of one id, or all if it is negative. Stopping one takes it out again. */
static void collect(file_watchers *all, int id, rondo_link *due)
{
    rondo_link *first = id < 0 ? all->buckets : bucket_of(all, id);
    rondo_link *end = first + (id < 0 ? BUCKET_COUNT : 1);
    list_init(due);
    for (rondo_link *bucket = first; bucket < end; bucket++) {
        LIST_FOR_EACH (link, bucket) {
            rondo_file_watcher *watcher = CONTAINER_OF(link, rondo_file_watcher, link);
            if (id < 0 || watcher->id == id)
                list_append(due, &watcher->due);
        }
    }
}

static void deliver(system_files *files, int id, const char *name, int events)
{
    file_watchers *all = CONTAINER_OF(files, file_watchers, system);
    rondo_link due;
    collect(all, id, &due);
    for (rondo_link *link; (link = list_shift(&due));) {
        rondo_file_watcher *watcher = CONTAINER_OF(link, rondo_file_watcher, due);
        if (events < 0)
            rondo_file_watcher_stop(watcher);
        source_notify(&watcher->handle.source, RONDO_NOTICE_QUEUED, RONDO_PHASE_POLL);
        callback_enter(&watcher->handle.source);
        watcher->on_change(watcher, name ? name : watcher->name, events);
        callback_leave(all->source.loop);
    }
}

static void on_io(rondo_io *io, int events)
{
    system_files *files = CONTAINER_OF(io, system_files, io);
    int status = events < 0 ? events : system_files_read(files, deliver);
    if (status)
        deliver(files, -1, NULL, status);
}

/* One source stands in a poll batch for all the watchers, under the first one's cause. */
static int open_watchers(const rondo_source *first)
{
    file_watchers *all = malloc(sizeof *all);
    if (!all)
        return -ENOMEM;
    io_init(&all->system.io, &all->source, -1, on_io);
    int status = system_files_open(&all->system);
    if (status) {
        free(all);
        return status;
    }
    all->source =
        (rondo_source){.name = "file changes", .loop = first->loop, .cause = first->cause};
    all->active_count = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        list_init(&all->buckets[i]);
    first->loop->file_watchers = all;
    return 0;
}

void file_watchers_close(rondo_loop *loop)
{
    if (loop->file_watchers)
        system_files_close(&loop->file_watchers->system);
    free(loop->file_watchers);
}

static void stop_file_watcher(rondo_handle *handle)
{
    rondo_file_watcher_stop((rondo_file_watcher *)handle);
}

void rondo_file_watcher_init(rondo_loop *loop, rondo_file_watcher *watcher)
{
    static const handle_kind kind = {"file watcher", stop_file_watcher, NULL};
    watcher->name = NULL;
    list_init(&watcher->due);
    handle_init(loop, &watcher->handle, &kind);
}

int rondo_file_watcher_start(rondo_file_watcher *watcher, rondo_file_watcher_fn *on_change,
                             const char *path)
{
    rondo_handle *handle = &watcher->handle;
    rondo_loop *loop = handle->source.loop;
    if (!on_change || !path || rondo_is_active(handle) || rondo_is_closing(handle))
        return -EINVAL;
    int status = loop->file_watchers ? 0 : open_watchers(&handle->source);
    file_watchers *all = loop->file_watchers;
    if (!all)
        return status;

    const char *slash = strrchr(path, '/');
    char *name = strdup(slash ? slash + 1 : path);
    if (!name)
        return -ENOMEM;
    watcher->id = system_files_add(&all->system, path);
    if (watcher->id < 0) {
        free(name);
        return watcher->id;
    }
    watcher->name = name;
    watcher->on_change = on_change;
    list_append(bucket_of(all, watcher->id), &watcher->link);
    all->active_count++;
    io_want(&all->system.io, RONDO_READABLE);
    handle_set_active(handle, true);
    return 0;
}

static bool is_watched(file_watchers *all, int id)
{
    LIST_FOR_EACH (link, bucket_of(all, id))
        if (CONTAINER_OF(link, rondo_file_watcher, link)->id == id)
            return true;
    return false;
}

void rondo_file_watcher_stop(rondo_file_watcher *watcher)
{
    if (!watcher->name)
        return;
    file_watchers *all = watcher->handle.source.loop->file_watchers;
    free(watcher->name);
    watcher->name = NULL;
    list_remove(&watcher->link);
    list_remove(&watcher->due);
    if (!is_watched(all, watcher->id))
        system_files_remove(&all->system, watcher->id);
    if (--all->active_count == 0)
        io_want(&all->system.io, 0);
    handle_set_active(&watcher->handle, false);
}
