/* The operations that are one system call. */
#include "request.h"

#include "record/steer.h"
#include "runtime/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define STEP(name, call)                                                                           \
    static void name(fs_request *r)                                                                \
    {                                                                                              \
        fs_check(r, TEMP_FAILURE_RETRY(call));                                                     \
    }

enum { STAT_MASK = STATX_BASIC_STATS | STATX_BTIME, MAX_FIELDS = 18 };

STEP(do_access, access(r->paths[0], (int)r->numbers[0]))
STEP(do_chmod, chmod(r->paths[0], r->numbers[0]))
STEP(do_chown, chown(r->paths[0], r->numbers[0], r->numbers[1]))
STEP(do_fchmod, fchmod(r->fd, r->numbers[0]))
STEP(do_fchown, fchown(r->fd, r->numbers[0], r->numbers[1]))
STEP(do_fdatasync, fdatasync(r->fd))
STEP(do_fsync, fsync(r->fd))
STEP(do_ftruncate, ftruncate(r->fd, r->numbers[0]))
STEP(do_futimes, futimens(r->fd, r->times))
STEP(do_lchown, lchown(r->paths[0], r->numbers[0], r->numbers[1]))
STEP(do_link, link(r->paths[0], r->paths[1]))
STEP(do_lstat, statx(AT_FDCWD, r->paths[0], AT_SYMLINK_NOFOLLOW, STAT_MASK, &r->file))
STEP(do_lutimes, utimensat(AT_FDCWD, r->paths[0], r->times, AT_SYMLINK_NOFOLLOW))
STEP(do_open, open(r->paths[0], (int)r->numbers[0] | O_CLOEXEC, (mode_t)r->numbers[1]))
STEP(do_opendir, open(r->paths[0], O_RDONLY | O_DIRECTORY | O_CLOEXEC))
STEP(do_rename, rename(r->paths[0], r->paths[1]))
STEP(do_rmdir, rmdir(r->paths[0]))
STEP(do_stat, statx(AT_FDCWD, r->paths[0], 0, STAT_MASK, &r->file))
STEP(do_statfs, statfs(r->paths[0], &r->volume))
STEP(do_symlink, symlink(r->paths[0], r->paths[1]))
STEP(do_unlink, unlink(r->paths[0]))
STEP(do_utimes, utimensat(AT_FDCWD, r->paths[0], r->times, 0))

/* A position of -1 is the file's own. */
STEP(do_readv, preadv2(r->fd, r->vector, MIN(r->vector_length, IOV_MAX), r->numbers[0], 0))

void fs_fstat(fs_request *r)
{
    fs_check(r, statx(r->fd, "", AT_EMPTY_PATH, STAT_MASK, &r->file));
}

/* Linux frees the descriptor even when a signal interrupts the call. */
void fs_close(fs_request *r)
{
    output_forget(r->fd);
    if (close(r->fd) < 0 && errno != EINTR)
        fs_check(r, -1);
}

/* The part of the bytes that the offset and length arguments select. */
struct iovec fs_window(const fs_request *r)
{
    size_t offset = MIN((size_t)r->numbers[0], r->bytes.iov_len);
    return (struct iovec){(char *)r->bytes.iov_base + offset,
                          MIN((size_t)r->numbers[1], r->bytes.iov_len - offset)};
}

static ssize_t read_at(int fd, struct iovec into, off_t position)
{
    return position < 0 ? read(fd, into.iov_base, into.iov_len)
                        : pread(fd, into.iov_base, into.iov_len, position);
}

STEP(do_read, read_at(r->fd, fs_window(r), r->numbers[2]))

/* Repeats until all is written. A failure after some progress is a short count, not an error. */
static void do_writev(fs_request *r)
{
    struct iovec *rest = r->vector + r->vector_done;
    size_t count = r->vector_length - r->vector_done;
    off_t position = r->numbers[0] < 0 ? -1 : r->numbers[0] + r->status;
    output_flush(r->fd);
    ssize_t written = TEMP_FAILURE_RETRY(
        count == 1 && position < 0 ? write(r->fd, rest->iov_base, rest->iov_len)
                                   : pwritev2(r->fd, rest, MIN(count, IOV_MAX), position, 0));
    if (written < 0) {
        if (r->status == 0)
            fs_check(r, written);
        return;
    }
    r->status += written;
    size_t left = written;
    for (; count > 0 && left >= rest->iov_len; rest++, count--)
        left -= rest->iov_len;
    if (count == 0 || (written == 0 && rest == r->vector + r->vector_done))
        return;
    *rest = (struct iovec){(char *)rest->iov_base + left, rest->iov_len - left};
    r->vector_done = rest - r->vector;
    r->next = do_writev;
}

static void do_write(fs_request *r)
{
    r->bytes = fs_window(r);
    r->vector = &r->bytes;
    r->vector_length = 1;
    r->numbers[0] = r->numbers[2];
    do_writev(r);
}

static void do_readlink(fs_request *r)
{
    if (fs_reserve(r, PATH_MAX + 1) && fs_check(r, readlink(r->paths[0], r->data, PATH_MAX)))
        r->data[r->status] = '\0';
}

static void do_realpath(fs_request *r)
{
    r->data = realpath(r->paths[0], NULL);
    fs_check(r, r->data ? 0 : -1);
}

static void do_mkdtemp(fs_request *r)
{
    r->data = r->paths[0];
    r->paths[0] = NULL;
    fs_check(r, mkdtemp(r->data) ? 0 : -1);
}

static js_value path_result(fs_request *r)
{
    return fs_text(r, r->data, strlen(r->data));
}

/* JavaScript reads a result from here at once, which spares an object for each. */
static _Thread_local struct {
    double numbers[MAX_FIELDS];
    int64_t integers[MAX_FIELDS];
} fields;

js_value fs_stat_fields(js_args args)
{
    (void)args;
    return js_buffer_over(&fields, sizeof fields, NULL, NULL);
}

static js_value publish(const int64_t values[MAX_FIELDS])
{
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        fields.integers[i] = values[i];
        fields.numbers[i] = (double)values[i];
    }
    return js_int(0);
}

static js_value stat_result(fs_request *r)
{
    if (steer_current())
        fs_show_virtual_times(&r->file);
    const struct statx *s = &r->file;
    js_value result = publish((int64_t[MAX_FIELDS]){
        (int64_t)makedev(s->stx_dev_major, s->stx_dev_minor), s->stx_mode, s->stx_nlink, s->stx_uid,
        s->stx_gid, (int64_t)makedev(s->stx_rdev_major, s->stx_rdev_minor), s->stx_blksize,
        (int64_t)s->stx_ino, (int64_t)s->stx_size, (int64_t)s->stx_blocks, s->stx_atime.tv_sec,
        s->stx_atime.tv_nsec, s->stx_mtime.tv_sec, s->stx_mtime.tv_nsec, s->stx_ctime.tv_sec,
        s->stx_ctime.tv_nsec, s->stx_btime.tv_sec, s->stx_btime.tv_nsec});
    /* Some file systems use all 64 bits of an inode number. */
    fields.numbers[7] = (double)s->stx_ino;
    return result;
}

static js_value statfs_result(fs_request *r)
{
    const struct statfs *s = &r->volume;
    return publish((int64_t[MAX_FIELDS]){s->f_type, s->f_bsize, s->f_frsize, (int64_t)s->f_blocks,
                                         (int64_t)s->f_bfree, (int64_t)s->f_bavail,
                                         (int64_t)s->f_files, (int64_t)s->f_ffree});
}

const fs_operation fs_single_calls[] = {
    {"fs.access", "access", "pn", do_access, NULL, ACCESS_READ},
    {"fs.chmod", "chmod", "pn", do_chmod, NULL, ACCESS_WRITE},
    {"fs.chown", "chown", "pnn", do_chown, NULL, ACCESS_WRITE},
    {"fs.close", "close", "f", fs_close, fs_closed_result, ACCESS_NONE},
    {"fs.exists", "access", "pn", do_access, NULL, ACCESS_READ},
    {"fs.fchmod", "fchmod", "fn", do_fchmod, NULL, ACCESS_WRITE},
    {"fs.fchown", "fchown", "fnn", do_fchown, NULL, ACCESS_WRITE},
    {"fs.fdatasync", "fdatasync", "f", do_fdatasync, NULL, ACCESS_WRITE},
    {"fs.fstat", "fstat", "f", fs_fstat, stat_result, ACCESS_READ},
    {"fs.fsync", "fsync", "f", do_fsync, NULL, ACCESS_WRITE},
    {"fs.ftruncate", "ftruncate", "fn", do_ftruncate, NULL, ACCESS_WRITE},
    {"fs.futimes", "futime", "ftt", do_futimes, NULL, ACCESS_WRITE},
    {"fs.lchown", "lchown", "pnn", do_lchown, NULL, ACCESS_WRITE},
    {"fs.link", "link", "pp", do_link, NULL, ACCESS_WRITE},
    {"fs.lstat", "lstat", "p", do_lstat, stat_result, ACCESS_READ},
    {"fs.lutimes", "lutime", "ptt", do_lutimes, NULL, ACCESS_WRITE},
    {"fs.mkdtemp", "mkdtemp", "pu", do_mkdtemp, path_result, ACCESS_WRITE},
    {"fs.open", "open", "pnn", do_open, fs_opened_result, ACCESS_NONE},
    {"fs.opendir", "opendir", "p", do_opendir, fs_opened_result, ACCESS_READ},
    {"fs.read", "read", "fbnnn", do_read, NULL, ACCESS_READ},
    {"fs.readlink", "readlink", "pu", do_readlink, path_result, ACCESS_READ},
    {"fs.readv", "read", "fvn", do_readv, NULL, ACCESS_READ},
    {"fs.realpath", "realpath", "pu", do_realpath, path_result, ACCESS_READ},
    {"fs.rename", "rename", "pp", do_rename, NULL, ACCESS_WRITE},
    {"fs.rmdir", "rmdir", "p", do_rmdir, NULL, ACCESS_WRITE},
    {"fs.stat", "stat", "p", do_stat, stat_result, ACCESS_READ},
    {"fs.statfs", "statfs", "p", do_statfs, statfs_result, ACCESS_READ},
    {"fs.symlink", "symlink", "pp", do_symlink, NULL, ACCESS_WRITE},
    {"fs.unlink", "unlink", "p", do_unlink, NULL, ACCESS_WRITE},
    {"fs.utimes", "utime", "ptt", do_utimes, NULL, ACCESS_WRITE},
    {"fs.write", "write", "fbnnn", do_write, NULL, ACCESS_WRITE},
    {"fs.writev", "write", "fvn", do_writev, NULL, ACCESS_WRITE},
    {0}};
