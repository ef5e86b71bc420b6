#include "output_kind.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_SIZE = 4096 };

/* An editor may have added a byte order mark or changed the blanks. */
#define BEGINS(pattern) "\\A(?:\\xef\\xbb\\xbf)?\\s*" pattern
#define JSON_BEGINS(key, value) BEGINS("\\{\\s*\"" key "\"\\s*:\\s*" value)

/* A row stays for as long as a release that wrote it may have left files. */
static const struct {
    output_kind kind;
    const char *head;   /* a pattern for the first bytes */
    const char *within; /* text that must follow, where others' files may begin alike */
} signatures[] = {
    {OUTPUT_TRACE, BEGINS("start  on the \\w+ loop\\r?\\n"), NULL},
    {OUTPUT_TRACE, JSON_BEGINS("format", "\"rondo-trace\""), NULL},
    {OUTPUT_TRACE, JSON_BEGINS("displayTimeUnit", "\"ms\""), "\"rondo ("},
    {OUTPUT_REPORT, BEGINS("rondo doctor: "), "  utilisation "},
    {OUTPUT_REPORT, JSON_BEGINS("findings", "\\["), "\"asleep\""},
    {OUTPUT_REPORT, BEGINS("(?i)<!doctype html>(?s).*<title>rondo doctor"),
     "<script type=\"application/x-rondo-report\""},
    {OUTPUT_PAGE, BEGINS("(?i)<!doctype html>(?s).*<title>rondo"),
     "<script type=\"application/x-rondo-trace\""},
    {OUTPUT_SCHEDULE, JSON_BEGINS("format", "\"rondo-schedule\""), NULL},
};

const char *output_kind_name(output_kind kind)
{
    static const char *const names[] = {
        [OUTPUT_TRACE] = "a trace",
        [OUTPUT_REPORT] = "a report",
        [OUTPUT_PAGE] = "a page",
        [OUTPUT_SCHEDULE] = "a schedule",
    };
    return names[kind];
}

static bool is_of_kind(const char *bytes, size_t size, output_kind kind)
{
    g_autofree char *head = g_strndup(bytes, MIN(size, HEAD_SIZE));
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        const char *within = signatures[i].within;
        if (signatures[i].kind == kind &&
            g_regex_match_simple(signatures[i].head, head, G_REGEX_RAW, 0) &&
            (!within || memmem(bytes, size, within, strlen(within))))
            return true;
    }
    return false;
}

bool output_may_replace(const char *path, output_kind kind)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT;
    if (!S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EEXIST;
        return false;
    }
    if (old.st_size == 0)
        return true;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, NULL);
    close(fd);
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    bool is_ours = size > 0 && is_of_kind(g_mapped_file_get_contents(file), size, kind);
    errno = EEXIST;
    return is_ours;
}
