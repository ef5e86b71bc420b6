/*
 * File times in virtual time. The disk keeps the system's dates, and the program sees its own. The
 * kernel's stamps are too coarse to tell when, by that clock, the program changed a file, so each
 * change is noted by inode. A note holds for as long as the stamp on disk is the one it was made
 * for. Any other stamp is someone else's, and the calendar places it.
 */
#include "request.h"

#include "record/steer.h"
#include "record/thread_owned.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define NS_PER_SECOND INT64_C(1000000000)
/* Dates beyond this, some 270 years from 1970, pass unchanged. */
#define MAX_SECONDS (INT64_C(1) << 33)
enum { NS_PER_MS = 1000000, LEAST_CHANGE_NS = 1000 };

enum { ACCESSED, MODIFIED, CHANGED, BORN, TIME_COUNT };
enum { INODE = 1 << CHANGED, CONTENTS = 1 << MODIFIED | INODE, ALL_TIMES = (1 << TIME_COUNT) - 1 };

typedef struct {
    int64_t stamp_ns, date_ns;
    bool is_set, is_seen;
} noted_time;

typedef struct {
    uint64_t inode, device;
    noted_time times[TIME_COUNT];
} noted_file;

enum {
    SECOND_PATH = 1 << 0, /* is the file that it changes */
    OWN_LINK = 1 << 1,    /* it does not follow a symbolic link */
    MAY_CREATE = 1 << 2,
    MOVES_NAMES = 1 << 3, /* so the folders of its paths change */
    SETS_TIMES = 1 << 4,
    MAY_BLOCK = 1 << 5,
};

typedef struct {
    const char *name;
    int times; /* those that it brings up to now */
    int traits;
} effect;

static const effect effects[] = {
    {"fs.appendFile", CONTENTS, MAY_CREATE | MAY_BLOCK},
    {"fs.chmod", INODE, 0},
    {"fs.chown", INODE, 0},
    {"fs.copyFile", CONTENTS, SECOND_PATH | MAY_CREATE},
    {"fs.fchmod", INODE, 0},
    {"fs.fchown", INODE, 0},
    {"fs.ftruncate", CONTENTS, 0},
    {"fs.futimes", INODE, SETS_TIMES},
    {"fs.lchown", INODE, OWN_LINK},
    {"fs.link", INODE, SECOND_PATH | OWN_LINK | MOVES_NAMES},
    {"fs.lutimes", INODE, OWN_LINK | SETS_TIMES},
    {"fs.mkdir", 0, MAY_CREATE},
    {"fs.mkdtemp", 0, MAY_CREATE},
    {"fs.open", 0, MAY_CREATE | MAY_BLOCK},
    {"fs.read", 0, MAY_BLOCK},
    {"fs.readFile", 0, MAY_BLOCK},
    {"fs.readv", 0, MAY_BLOCK},
    {"fs.rename", INODE, SECOND_PATH | OWN_LINK | MOVES_NAMES},
    {"fs.rmdir", 0, MOVES_NAMES},
    {"fs.symlink", 0, SECOND_PATH | OWN_LINK | MAY_CREATE},
    {"fs.unlink", 0, MOVES_NAMES},
    {"fs.utimes", INODE, SETS_TIMES},
    {"fs.write", CONTENTS, MAY_BLOCK},
    {"fs.writeFile", CONTENTS, MAY_CREATE | MAY_BLOCK},
    {"fs.writev", CONTENTS, MAY_BLOCK},
};

static _Thread_local GHashTable *notes;

static guint hash_file(gconstpointer file)
{
    return (guint)((const noted_file *)file)->inode;
}

static gboolean is_same_file(gconstpointer first, gconstpointer second)
{
    const noted_file *a = first, *b = second;
    return a->inode == b->inode && a->device == b->device;
}

static noted_file *find_notes(const struct statx *file, bool adds)
{
    if (!notes)
        notes = thread_owned_table(g_hash_table_new_full(hash_file, is_same_file, g_free, NULL));
    noted_file blank = {.inode = file->stx_ino,
                        .device = makedev(file->stx_dev_major, file->stx_dev_minor)};
    noted_file *found = g_hash_table_lookup(notes, &blank);
    if (!found && adds)
        g_hash_table_add(notes, found = g_memdup2(&blank, sizeof blank));
    return found;
}

static struct statx_timestamp *stamp_of(struct statx *file, int which)
{
    struct statx_timestamp *stamps[] = {&file->stx_atime, &file->stx_mtime, &file->stx_ctime,
                                        &file->stx_btime};
    return stamps[which];
}

static bool is_in_range(int64_t seconds)
{
    return seconds >= 0 && seconds < MAX_SECONDS;
}

static int64_t stamp_ns(struct statx *file, int which)
{
    const struct statx_timestamp *stamp = stamp_of(file, which);
    return is_in_range(stamp->tv_sec) ? stamp->tv_sec * NS_PER_SECOND + stamp->tv_nsec : -1;
}

static void note(struct statx *file, int which, int64_t date_ns)
{
    find_notes(file, true)->times[which] =
        (noted_time){stamp_ns(file, which), date_ns, true, false};
}

void fs_show_virtual_times(struct statx *file)
{
    for (int which = 0; which < TIME_COUNT; which++) {
        int64_t on_disk_ns = stamp_ns(file, which);
        if (on_disk_ns < 0)
            continue;
        noted_file *known = find_notes(file, false);
        if (!known || !known->times[which].is_set || known->times[which].stamp_ns != on_disk_ns) {
            int64_t date_ns = steer_current()->date_of_stamp_ns(on_disk_ns);
            if (date_ns == on_disk_ns || date_ns < 0)
                continue;
            /* Two changes that the clock cannot tell apart must still differ. */
            if (known && known->times[which].is_seen && date_ns <= known->times[which].date_ns &&
                date_ns + NS_PER_MS > known->times[which].date_ns)
                date_ns = known->times[which].date_ns + LEAST_CHANGE_NS;
            note(file, which, date_ns);
        }
        noted_time *time = &find_notes(file, true)->times[which];
        time->is_seen = true;
        stamp_of(file, which)->tv_sec = time->date_ns / NS_PER_SECOND;
        stamp_of(file, which)->tv_nsec = (uint32_t)(time->date_ns % NS_PER_SECOND);
    }
}

static void bring_up_to_now(struct statx *file, int times)
{
    int64_t now_ns = steer_current()->date_ns();
    for (int which = 0; which < TIME_COUNT; which++) {
        if (!(times & 1 << which))
            continue;
        const noted_time *last = &find_notes(file, true)->times[which];
        /* A program that has looked at a file must be able to tell that it changed again. */
        bool is_same_ms = times != ALL_TIMES && last->date_ns / NS_PER_MS == now_ns / NS_PER_MS;
        note(file, which, is_same_ms ? last->date_ns + last->is_seen * LEAST_CHANGE_NS : now_ns);
    }
}

static bool examine(int fd, const char *path, int flags, struct statx *file)
{
    return statx(path ? AT_FDCWD : fd, path ? path : "", path ? flags : AT_EMPTY_PATH,
                 STATX_BASIC_STATS | STATX_BTIME, file) == 0;
}

static void note_folder_of(const char *path)
{
    g_autofree char *name = g_strdup(path);
    for (size_t size = strlen(name); size > 1 && name[size - 1] == '/';)
        name[--size] = '\0';
    g_autofree char *folder = g_path_get_dirname(name);
    struct statx file;
    if (examine(-1, folder, 0, &file))
        bring_up_to_now(&file, CONTENTS);
}

static const effect *effect_of(const fs_request *request)
{
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++)
        if (g_str_equal(effects[i].name, request->operation->name))
            return &effects[i];
    return NULL;
}

/* Puts the system's dates in the request, and the program's in `dates_ns`: -1 for no change. */
static void convert_given_times(fs_request *request, int64_t dates_ns[2])
{
    for (int which = ACCESSED; which <= MODIFIED; which++) {
        struct timespec *time = &request->times[which];
        if (!is_in_range(time->tv_sec) || time->tv_nsec < 0)
            continue;
        dates_ns[which] = time->tv_sec * NS_PER_SECOND + time->tv_nsec;
        int64_t system_ns = steer_current()->stamp_of_date_ns(dates_ns[which]);
        *time = (struct timespec){system_ns / NS_PER_SECOND, system_ns % NS_PER_SECOND};
    }
}

static void step_and_note(fs_request *request, fs_step *step, const effect *known)
{
    /* mkdtemp moves its path, and fills it in where it stands. */
    const char *path = request->paths[known->traits & SECOND_PATH ? 1 : 0];
    /* mkdir leaves there the next folder to make. */
    g_autofree char *folder = g_str_equal(known->name, "fs.mkdir") ? g_strdup(path) : NULL;
    if (folder)
        path = folder;
    int flags = known->traits & OWN_LINK ? AT_SYMLINK_NOFOLLOW : 0;
    bool is_first = step == request->operation->first;
    struct statx file;
    bool is_new = known->traits & MAY_CREATE && !examine(-1, path, flags, &file);
    int64_t given_ns[2] = {-1, -1};
    if (known->traits & SETS_TIMES)
        convert_given_times(request, given_ns);

    step(request);
    /* The last of several steps only closes. */
    if (request->status < 0 || (path && !is_first && !request->next))
        return;
    if (known->traits & MOVES_NAMES && path)
        note_folder_of(path);
    if (g_str_equal(known->name, "fs.rename"))
        note_folder_of(request->paths[0]);
    bool truncates = g_str_equal(known->name, "fs.open") && request->numbers[0] & O_TRUNC;
    int times = is_new ? ALL_TIMES : truncates ? CONTENTS : known->times;
    if (!times || !examine(request->fd, path, flags, &file))
        return;
    bring_up_to_now(&file, times);
    if (is_new && path)
        note_folder_of(path);
    for (int which = ACCESSED; which <= MODIFIED; which++)
        if (given_ns[which] >= 0)
            note(&file, which, given_ns[which]);
}

/* A disk's speed is the machine's affair, and so is that of whoever reads the output. */
static bool waits_for_a_peer(const fs_request *request)
{
    struct statx file;
    if (!request->paths[0] && (request->fd == STDOUT_FILENO || request->fd == STDERR_FILENO))
        return false;
    return examine(request->fd, request->paths[0], 0, &file) &&
           (S_ISFIFO(file.stx_mode) || S_ISSOCK(file.stx_mode) || S_ISCHR(file.stx_mode));
}

static void let_others_run(const fs_request *request, fs_step *step)
{
    const fs_operation *operation = request->operation;
    uint64_t file = request->paths[0] ? g_str_hash(request->paths[0]) : (uint32_t)request->fd;
    source_resource touched = fs_resource_of(request);
    steer_current()->before_shared_call(
        &(shared_call){.name = operation->name,
                       .mark = file << 32 | g_str_hash(operation->name),
                       .touched = &touched,
                       .is_on_file = true,
                       .is_later_step = step != operation->first});
    resource_clear(&touched);
}

void fs_step_in_virtual_time(fs_request *request, fs_step *step)
{
    if (!pool_call_is_async(&request->call) && step != fs_close)
        let_others_run(request, step);
    const effect *known = effect_of(request);
    if (known && request->operation->access != ACCESS_READ)
        steer_current()->on_file_change();
    if (!known) {
        step(request);
    } else if (!(known->traits & MAY_BLOCK) || pool_call_is_async(&request->call)) {
        step_and_note(request, step, known);
    } else {
        const steerer *steered = steer_current();
        steered->begin_wait(known->name, NULL);
        step_and_note(request, step, known);
        steered->end_wait(steered->has_slept() && waits_for_a_peer(request));
    }
}
