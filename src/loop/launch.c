/*
 * posix_spawn, and what it lacks: a search of the child's own PATH, and another user. Unlike fork,
 * its cost does not grow with the heap. For another user, a short-lived thread takes on those
 * credentials and spawns.
 */
#include "launch.h"

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { STANDARD_FD_COUNT = 3 };

/* An `error` in this file is a positive errno, as posix_spawn gives. */
typedef struct {
    const rondo_child_options *options;
    char *const *env;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    pid_t pid;
    int error;
} launch;

static int set_attributes(posix_spawnattr_t *attributes, bool detached)
{
    sigset_t none, all;
    sigemptyset(&none);
    /* sigfillset leaves out libc's own signals, which the child would then start by ignoring. */
    memset(&all, 0xff, sizeof all);
    int flags =
        POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (detached ? POSIX_SPAWN_SETSID : 0);
    int error = posix_spawnattr_setsigmask(attributes, &none);
    if (!error)
        error = posix_spawnattr_setsigdefault(attributes, &all);
    return error ? error : posix_spawnattr_setflags(attributes, (short)flags);
}

static int given_fd(const rondo_child_options *options, int target)
{
    return target < options->fd_count ? options->fds[target] : -1;
}

/* A source below its target would be overwritten before its turn, so it goes by way of `*copy`. */
static int map_fd(launch *job, int target, int count, int *copy)
{
    int fd = given_fd(job->options, target);
    bool is_standard = target < STANDARD_FD_COUNT;
    if (fd < 0 && !is_standard)
        return posix_spawn_file_actions_addclose(&job->actions, target);
    if (fd < 0)
        return posix_spawn_file_actions_addopen(&job->actions, target, _PATH_DEVNULL,
                                                target == STDIN_FILENO ? O_RDONLY : O_RDWR, 0);
    if (is_standard && ioctl(fd, FIONBIO, &(int){0}) != 0)
        return errno;
    if (fd < target && (fd = *copy = fcntl(fd, F_DUPFD_CLOEXEC, count)) < 0)
        return errno;
    return posix_spawn_file_actions_adddup2(&job->actions, fd, target);
}

/* Only glibc has an action for this. Elsewhere, the descriptors that are open now are listed. */
static int close_from(launch *job, int first)
{
#ifdef __GLIBC__
    return posix_spawn_file_actions_addclosefrom_np(&job->actions, first);
#else
    DIR *open_fds = opendir(SYSTEM_OPEN_FDS);
    if (!open_fds)
        return errno == ENOENT ? ENOSYS : errno;
    int error = 0;
    for (bool has_more = true; has_more && !error;) {
        errno = 0;
        const struct dirent *entry = readdir(open_fds);
        has_more = entry != NULL;
        if (!has_more)
            error = errno;
        else if (atoi(entry->d_name) >= first)
            error = posix_spawn_file_actions_addclose(&job->actions, atoi(entry->d_name));
    }
    closedir(open_fds);
    return error;
#endif
}

/* As in execvp, a file that the kernel cannot run is a shell script. Its arguments stay words. */
static int spawn_script(launch *job, const char *path)
{
    char *const *given = job->options->args;
    size_t count = 0;
    while (given[count])
        count++;
    const char **args = calloc(count + 3, sizeof *args);
    if (!args)
        return ENOMEM;
    args[0] = _PATH_BSHELL;
    args[1] = path;
    for (size_t i = 1; i < count; i++)
        args[i + 1] = given[i];
    int error = posix_spawn(&job->pid, _PATH_BSHELL, &job->actions, &job->attributes,
                            (char *const *)args, job->env);
    free(args);
    return error;
}

static int spawn_path(launch *job, const char *path)
{
    int error =
        posix_spawn(&job->pid, path, &job->actions, &job->attributes, job->options->args, job->env);
    return error == ENOEXEC ? spawn_script(job, path) : error;
}

static const char *search_path_of(char *const *env)
{
    static const char prefix[] = "PATH=";
    for (; env && *env; env++)
        if (strncmp(*env, prefix, sizeof prefix - 1) == 0)
            return *env + sizeof prefix - 1;
    return _PATH_DEFPATH;
}

static int spawn_in_folder(launch *job, const char *folder, int length)
{
    char path[PATH_MAX];
    int size = snprintf(path, sizeof path, "%.*s%s/%s", length, folder, length ? "" : ".",
                        job->options->file);
    if (size < 0 || size >= (int)sizeof path)
        return ENOENT;
    /* This saves a process for each miss. A relative path is the child's to try, from its cwd. */
    if (path[0] == '/' && faccessat(AT_FDCWD, path, F_OK, AT_EACCESS) != 0)
        return errno == EACCES ? EACCES : ENOENT;
    int error = spawn_path(job, path);
    return error == ENOTDIR && path[0] != '/' ? ENOENT : error;
}

static int search_and_spawn(launch *job)
{
    const char *file = job->options->file;
    if (!file[0] || strchr(file, '/'))
        return spawn_path(job, file);
    int failure = ENOENT;
    for (const char *folder = search_path_of(job->env);; folder++) {
        size_t length = strcspn(folder, ":");
        int error = spawn_in_folder(job, folder, (int)length);
        if (error == EACCES)
            failure = error;
        else if (error != ENOENT)
            return error;
        folder += length;
        if (!*folder)
            return failure;
    }
}

static void *spawn_with_credentials(void *data)
{
    launch *job = data;
    int error = -system_thread_change_user(job->options);
    job->error = error ? error : search_and_spawn(job);
    return NULL;
}

static int spawn_as_other_user(launch *job)
{
    pthread_t thread;
    int error = -launch_thread(&thread, spawn_with_credentials, job);
    if (!error)
        error = pthread_join(thread, NULL);
    return error ? error : job->error;
}

static int map_fds_and_spawn(launch *job)
{
    const rondo_child_options *options = job->options;
    int count = options->fd_count > STANDARD_FD_COUNT ? options->fd_count : STANDARD_FD_COUNT;
    int *copies = calloc(count, sizeof *copies);
    if (!copies)
        return ENOMEM;
    int error = 0;
    for (int target = 0; target < count && !error; target++)
        error = map_fd(job, target, count, &copies[target]);
    if (!error)
        error = close_from(job, count);
    if (!error && options->cwd)
        error = posix_spawn_file_actions_addchdir_np(&job->actions, options->cwd);
    if (!error && options->flags & (RONDO_CHILD_SET_UID | RONDO_CHILD_SET_GID))
        error = spawn_as_other_user(job);
    else if (!error)
        error = search_and_spawn(job);
    for (int target = 0; target < count; target++)
        if (copies[target] > 0)
            close(copies[target]);
    free(copies);
    return error;
}

pid_t launch_program(const rondo_child_options *options)
{
    launch job = {.options = options, .env = options->env ? options->env : environ};
    int error = posix_spawnattr_init(&job.attributes);
    if (error)
        return -error;
    error = set_attributes(&job.attributes, options->flags & RONDO_CHILD_DETACHED);
    if (!error)
        error = posix_spawn_file_actions_init(&job.actions);
    if (!error) {
        error = map_fds_and_spawn(&job);
        posix_spawn_file_actions_destroy(&job.actions);
    }
    posix_spawnattr_destroy(&job.attributes);
    return error ? -error : job.pid;
}

int launch_thread(pthread_t *thread, void *(*run)(void *data), void *data)
{
    sigset_t all, saved_mask;
    pthread_t detached;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved_mask);
    int error = pthread_create(thread ? thread : &detached, NULL, run, data);
    pthread_sigmask(SIG_SETMASK, &saved_mask, NULL);
    return -(error || thread ? error : pthread_detach(detached));
}
