/*
 * For LD_PRELOAD. Half-way through the writing of a schedule the disk fills up or, with
 * DISK_FAULT=kill, the process dies.
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARK "\"rondo-schedule\""

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
size_t fwrite(const void *bytes, size_t size, size_t count, FILE *stream)
{
    size_t half = memmem(bytes, size * count, MARK, strlen(MARK)) ? count / 2 : 0;
    if (half > 0) {
        const char *fault = getenv("DISK_FAULT");
        if (fwrite_unlocked(bytes, size, half, stream) != half || fflush(stream) != 0 ||
            (fault && strcmp(fault, "kill") == 0 && raise(SIGKILL) != 0) ||
            dup2(open("/dev/full", O_WRONLY | O_CLOEXEC), fileno(stream)) < 0)
            abort();
    }
    return half + fwrite_unlocked((const char *)bytes + half * size, size, count - half, stream);
}
