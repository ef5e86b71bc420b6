/* The operations that are one request but several system calls, between which anything may happen.
 */
#include "request.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

enum { SMALL_FILE_SIZE = 1000, CHUNK_SIZE = 64 * 1024, COPY_RANGE_SIZE = 1 << 30 };
enum { COPY_EXCLUSIVE = 1, COPY_CLONE = 2, COPY_CLONE_FORCE = 4 };

static void open_then(fs_request *r, int64_t flags, mode_t mode, fs_step *next)
{
    r->fd = (int)TEMP_FAILURE_RETRY(open(r->paths[0], (int)flags | O_CLOEXEC, mode));
    if (fs_check(r, r->fd))
        r->next = next;
}

static void close_file(fs_request *r)
{
    if (r->status >= 0)
        r->syscall = "close";
    fs_close(r);
}

/* ---- readFile(path, flags, size limit) ---- */

static void read_contents(fs_request *r)
{
    /* A size of 0 says nothing: files in /proc have it. */
    size_t expected = r->file.stx_size;
    r->syscall = "read";
    r->next = close_file;
    if (!fs_reserve(r, expected ? expected - r->size : CHUNK_SIZE))
        return;
    if (!fs_check(r, TEMP_FAILURE_RETRY(read(r->fd, r->data + r->size, r->capacity - r->size))))
        return;
    r->size += r->status;
    if (r->status > 0 && r->size != expected)
        r->next = read_contents;
}

/* What is large or may never end is left open, for JavaScript to read in pieces. */
static bool is_left_open(const fs_request *r)
{
    bool has_end = S_ISREG(r->file.stx_mode) || S_ISDIR(r->file.stx_mode);
    return !has_end || r->file.stx_size > (uint64_t)r->numbers[1];
}

static void measure_contents(fs_request *r)
{
    r->syscall = "fstat";
    fs_fstat(r);
    if (r->status < 0)
        r->next = close_file;
    else if (!is_left_open(r))
        r->next = read_contents;
}

static void read_file(fs_request *r)
{
    open_then(r, r->numbers[0], 0666, measure_contents);
}

/* Small contents wait here to be copied, which costs far less than an ArrayBuffer made in C. */
static _Thread_local char small_contents[SMALL_FILE_SIZE];

js_value fs_take_contents(js_args args)
{
    js_bytes into = js_bytes_of(js_arg(args, 0));
    memcpy(into.data, small_contents, MIN(into.size, sizeof small_contents));
    return js_arg(args, 0);
}

static js_value contents_result(fs_request *r)
{
    if (is_left_open(r)) {
        fs_note_opened(r->fd);
        double size = S_ISREG(r->file.stx_mode) ? (double)r->file.stx_size : 0;
        return js_array((js_value[]){js_int(r->fd), js_number(size)}, 2);
    }
    if (!r->as_text && r->size <= sizeof small_contents) {
        memcpy(small_contents, r->data, r->size);
        return js_int((int32_t)r->size);
    }
    if (r->as_text || r->size != r->capacity)
        return fs_text(r, r->data, r->size);
    char *data = r->data;
    r->data = NULL;
    return js_buffer_adopt(data, r->size);
}

/* ---- writeFile(path, flags, mode, bytes) ---- */

/* Writes some of r->bytes and drops that from them; true if any are left to write. */
static bool write_some(fs_request *r, int fd)
{
    if (!fs_check(r, TEMP_FAILURE_RETRY(write(fd, r->bytes.iov_base, r->bytes.iov_len))))
        return false;
    r->bytes = (struct iovec){(char *)r->bytes.iov_base + r->status, r->bytes.iov_len - r->status};
    return r->bytes.iov_len > 0;
}

static void write_contents(fs_request *r)
{
    r->syscall = "write";
    r->next = write_some(r, r->fd) ? write_contents : close_file;
}

static void write_file(fs_request *r)
{
    open_then(r, r->numbers[0], r->numbers[1], r->bytes.iov_len > 0 ? write_contents : close_file);
}

/* ---- copyFile(source, target, mode) ---- */

static void remove_target(fs_request *r)
{
    /* The failure to report is the copy's. */
    (void)unlink(r->paths[1]);
    r->next = fs_close;
}

static void close_target(fs_request *r)
{
    if (close(r->target_fd) < 0 && errno != EINTR)
        fs_check(r, -1);
    r->next = r->status < 0 && S_ISREG(r->file.stx_mode) ? remove_target : fs_close;
}

static fs_step read_chunk;

static void write_chunk(fs_request *r)
{
    if (write_some(r, r->target_fd))
        r->next = write_chunk;
    else
        r->next = r->status < 0 ? close_target : read_chunk;
}

static void read_chunk(fs_request *r)
{
    r->next = close_target;
    if (fs_reserve(r, CHUNK_SIZE) &&
        fs_check(r, TEMP_FAILURE_RETRY(read(r->fd, r->data, CHUNK_SIZE))) && r->status > 0) {
        r->bytes = (struct iovec){r->data, r->status};
        r->next = write_chunk;
    }
}

/* Not every pair of files can be copied in the kernel; plain reads do the rest and find the end. */
static void copy_range(fs_request *r)
{
    bool copied = copy_file_range(r->fd, NULL, r->target_fd, NULL, COPY_RANGE_SIZE, 0) > 0;
    r->next = copied ? copy_range : read_chunk;
}

static void clone_contents(fs_request *r)
{
    int status = ioctl(r->target_fd, FICLONE, r->fd);
    if (status < 0 && !(r->numbers[0] & COPY_CLONE_FORCE)) {
        r->next = copy_range;
        return;
    }
    fs_check(r, status);
    r->next = close_target;
}

static void copy_mode(fs_request *r)
{
    if (!fs_check(r, fchmod(r->target_fd, r->numbers[1])))
        r->next = close_target;
    else
        r->next = r->numbers[0] & (COPY_CLONE | COPY_CLONE_FORCE) ? clone_contents : copy_range;
}

static void empty_target(fs_request *r)
{
    r->next =
        fs_check(r, TEMP_FAILURE_RETRY(ftruncate(r->target_fd, 0))) ? copy_mode : close_target;
}

/* A file copied onto itself is left alone, and a device is only written to. */
static void examine_target(fs_request *r)
{
    struct statx source = r->file;
    r->file.stx_mode = 0;
    r->next = close_target;
    if (!fs_check(r, statx(r->target_fd, "", AT_EMPTY_PATH, STATX_BASIC_STATS, &r->file)))
        return;
    if (source.stx_ino != r->file.stx_ino || source.stx_dev_major != r->file.stx_dev_major ||
        source.stx_dev_minor != r->file.stx_dev_minor)
        r->next = S_ISREG(r->file.stx_mode) ? empty_target : read_chunk;
}

static void open_target(fs_request *r)
{
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (r->numbers[0] & COPY_EXCLUSIVE ? O_EXCL : 0);
    r->numbers[1] = r->file.stx_mode & ALLPERMS;
    r->target_fd = (int)TEMP_FAILURE_RETRY(open(r->paths[1], flags, (mode_t)r->numbers[1]));
    r->next = fs_check(r, r->target_fd) ? examine_target : fs_close;
}

static void examine_source(fs_request *r)
{
    fs_fstat(r);
    if (S_ISDIR(r->file.stx_mode))
        r->status = -EISDIR;
    r->next = r->status < 0 ? fs_close : open_target;
}

static void copy_file(fs_request *r)
{
    open_then(r, O_RDONLY, 0, examine_source);
}

/* ---- mkdir(path, mode, with parents) ---- */

/* As in lib/internal/fs/folders.js. Node's forms differ on a parent that is a broken link. */
enum { ALONE, WITH_PARENTS, WITH_PARENTS_SYNC };

/* The path is cut in place to climb, and mended to come down. */
static bool cut_to_parent(char *path)
{
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/')
        end--;
    char *slash = memrchr(path, '/', end);
    if (!slash || slash == path)
        return false;
    *slash = '\0';
    return true;
}

/* After mkdir has failed with `error`: 0 if the folder is there all the same. */
static int error_unless_folder(const char *path, int error, bool is_parent, bool is_sync)
{
    if (error == ENOENT || error == ENOTDIR || error == EACCES || error == EPERM || error == ENOSPC)
        return error;
    struct stat file;
    bool is_found = stat(path, &file) == 0;
    if (is_found && S_ISDIR(file.st_mode))
        return 0;
    if (is_parent && error == EEXIST && (is_found || !is_sync))
        return ENOTDIR;
    return is_found ? error : errno;
}

/* The status is the length of the path of the first folder that was made. */
static void make_folder(fs_request *r)
{
    char *path = r->paths[0];
    size_t length = strlen(path);
    r->size = MAX(r->size, length);
    int error = mkdir(path, (mode_t)r->numbers[0]) == 0 ? 0 : errno;
    bool with_parents = r->numbers[1] != ALONE, has_come_down = r->numbers[2];
    if (error == ENOENT && with_parents && !has_come_down && cut_to_parent(path)) {
        r->next = make_folder;
        return;
    }
    if (!error && r->status == 0)
        r->status = (int64_t)length;
    if (error && with_parents)
        error =
            error_unless_folder(path, error, length < r->size, r->numbers[1] == WITH_PARENTS_SYNC);
    if (error) {
        r->status = -error;
    } else if (length < r->size) {
        path[length] = '/';
        r->numbers[2] = true;
        r->next = make_folder;
    }
}

/* ---- readdir(path, recursive), and readEntries(fd) for the next few of an open folder ---- */

static void read_entries(fs_request *r)
{
    if (fs_reserve(r, CHUNK_SIZE / 2) &&
        fs_check(r, getdents64(r->fd, r->data + r->size, r->capacity - r->size)))
        r->size += r->status;
}

/* "." and ".." alone would look like the end. */
static void read_some_entries(fs_request *r)
{
    enum { SIZE_OF_DOTS = 2 * 24 };
    read_entries(r);
    if (r->status > 0 && r->size <= SIZE_OF_DOTS)
        r->next = read_some_entries;
}

static void read_all_entries(fs_request *r)
{
    read_entries(r);
    r->next = r->status > 0 ? read_all_entries : fs_close;
}

static void read_folder(fs_request *r)
{
    if (r->numbers[0])
        fs_read_tree(r);
    else
        open_then(r, O_RDONLY | O_DIRECTORY, 0, read_all_entries);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp((*(struct dirent64 *const *)a)->d_name, (*(struct dirent64 *const *)b)->d_name);
}

/* Names and DT_ types by turns, with "." and ".."; sorted if the folder was read whole. */
static js_value entries_result(fs_request *r)
{
    if (r->numbers[0])
        return fs_tree_result(r);
    size_t count = 0, most = r->size / offsetof(struct dirent64, d_name) + 1;
    struct dirent64 **entries = malloc(most * sizeof *entries);
    if (!entries)
        return js_throw_out_of_memory();
    for (size_t at = 0; at < r->size; at += entries[count++]->d_reclen)
        entries[count] = (struct dirent64 *)(r->data + at);
    if (r->paths[0])
        qsort(entries, count, sizeof *entries, compare_entries);

    js_value list = js_array(NULL, 0);
    for (uint32_t i = 0; list && i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!js_set_index(list, 2 * i, fs_text(r, name, strlen(name))) ||
            !js_set_index(list, 2 * i + 1, js_int(entries[i]->d_type)))
            list = NULL;
    }
    free(entries);
    return list;
}

const fs_operation fs_sequences[] = {
    {"fs.copyFile", "copyfile", "ppn", copy_file, NULL, ACCESS_WRITE},
    {"fs.copyTree", "cp", "ppnn", fs_copy_tree, fs_tree_copy_result, ACCESS_WRITE},
    {"fs.mkdir", "mkdir", "pnn", make_folder, NULL, ACCESS_WRITE},
    {"fs.readEntries", "readdir", "fu", read_some_entries, entries_result, ACCESS_READ},
    {"fs.readFile", "open", "pnnu", read_file, contents_result, ACCESS_READ},
    {"fs.readdir", "scandir", "pun", read_folder, entries_result, ACCESS_READ},
    {"fs.writeFile", "open", "pnnb", write_file, NULL, ACCESS_WRITE},
    {"fs.appendFile", "open", "pnnb", write_file, NULL, ACCESS_WRITE},
    {0}};
