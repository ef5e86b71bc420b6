/* fs.constants. Some of the values differ between processors. */
#include "runtime/binding.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* clang-format off */
#define SYSTEM(name) {#name, name}

static const struct {
    const char *name;
    int value;
} constants[] = {
    {"UV_FS_SYMLINK_DIR", 1}, {"UV_FS_SYMLINK_JUNCTION", 2},
    SYSTEM(O_RDONLY), SYSTEM(O_WRONLY), SYSTEM(O_RDWR),
    {"UV_DIRENT_UNKNOWN", 0}, {"UV_DIRENT_FILE", 1}, {"UV_DIRENT_DIR", 2}, {"UV_DIRENT_LINK", 3},
    {"UV_DIRENT_FIFO", 4}, {"UV_DIRENT_SOCKET", 5}, {"UV_DIRENT_CHAR", 6}, {"UV_DIRENT_BLOCK", 7},
    SYSTEM(S_IFMT), SYSTEM(S_IFREG), SYSTEM(S_IFDIR), SYSTEM(S_IFCHR), SYSTEM(S_IFBLK),
    SYSTEM(S_IFIFO), SYSTEM(S_IFLNK), SYSTEM(S_IFSOCK),
    SYSTEM(O_CREAT), SYSTEM(O_EXCL),
    {"UV_FS_O_FILEMAP", 0}, {"UV_FS_O_TEMPORARY", 0}, {"UV_FS_O_SHORT_LIVED", 0},
    {"UV_FS_O_SEQUENTIAL", 0}, {"UV_FS_O_RANDOM", 0},
    SYSTEM(O_NOCTTY), SYSTEM(O_TRUNC), SYSTEM(O_APPEND), SYSTEM(O_DIRECTORY), SYSTEM(O_NOATIME),
    SYSTEM(O_NOFOLLOW), SYSTEM(O_SYNC), SYSTEM(O_DSYNC), SYSTEM(O_DIRECT), SYSTEM(O_NONBLOCK),
    SYSTEM(S_IRWXU), SYSTEM(S_IRUSR), SYSTEM(S_IWUSR), SYSTEM(S_IXUSR),
    SYSTEM(S_IRWXG), SYSTEM(S_IRGRP), SYSTEM(S_IWGRP), SYSTEM(S_IXGRP),
    SYSTEM(S_IRWXO), SYSTEM(S_IROTH), SYSTEM(S_IWOTH), SYSTEM(S_IXOTH),
    SYSTEM(F_OK), SYSTEM(R_OK), SYSTEM(W_OK), SYSTEM(X_OK),
    {"UV_FS_COPYFILE_EXCL", 1}, {"COPYFILE_EXCL", 1},
    {"UV_FS_COPYFILE_FICLONE", 2}, {"COPYFILE_FICLONE", 2},
    {"UV_FS_COPYFILE_FICLONE_FORCE", 4}, {"COPYFILE_FICLONE_FORCE", 4},
};
/* clang-format on */

static bool add_constants(js_value exports)
{
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++) {
        if (!js_set(exports, constants[i].name, js_int(constants[i].value)))
            return false;
    }
    return true;
}

static const binding_function functions[] = {{0}};

BINDING("fs_constants", functions, add_constants);
