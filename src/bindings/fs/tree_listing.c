/*
 * A recursive readdir: one request, with a step for each folder, breadth first. The request's data
 * is a list of entries, which is also the queue of folders.
 */
#include "request.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Places in the request's numbers. */
enum { QUEUE_HEAD = 1, FAILURE = 2 };

typedef struct {
    uint8_t type;
    bool leads_to_folder;
    char path[]; /* from the root, with a slash first. An empty one ends a folder's entries. */
} entry;

static size_t size_of(const entry *each)
{
    return sizeof *each + strlen(each->path) + 1;
}

static bool add_entry(fs_request *r, const entry *head, const char *path)
{
    size_t path_size = strlen(path) + 1;
    if (!fs_reserve(r, sizeof *head + path_size))
        return false;
    memcpy(mempcpy(r->data + r->size, head, sizeof *head), path, path_size);
    r->size += sizeof *head + path_size;
    return true;
}

static void add_found(fs_request *r, const char *folder, const struct dirent *found)
{
    g_autofree char *path = g_strconcat(folder, "/", found->d_name, NULL);
    g_autofree char *whole = g_strconcat(r->paths[0], path, NULL);
    struct stat file;
    entry head = {.type = found->d_type};
    /* Some file systems do not give types. */
    if (head.type == DT_UNKNOWN && lstat(whole, &file) == 0)
        head.type = IFTODT(file.st_mode);
    head.leads_to_folder = head.type == DT_DIR || (head.type == DT_LNK && stat(whole, &file) == 0 &&
                                                   S_ISDIR(file.st_mode));
    add_entry(r, &head, path);
}

int fs_is_not_dots(const struct dirent *found)
{
    return !g_str_equal(found->d_name, ".") && !g_str_equal(found->d_name, "..");
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static const entry *head_of_queue(const fs_request *r)
{
    return (const entry *)(r->data + r->numbers[QUEUE_HEAD]);
}

void fs_read_tree(fs_request *r)
{
    /* A copy, as the data moves when it grows. */
    g_autofree char *folder = g_strdup(r->size ? head_of_queue(r)->path : "");
    g_autofree char *whole = g_strconcat(r->paths[0], folder, NULL);
    if (r->size)
        r->numbers[QUEUE_HEAD] += (int64_t)size_of(head_of_queue(r));
    struct dirent **found;
    int count = scandir(whole, &found, fs_is_not_dots, compare_names);
    if (count < 0) {
        r->numbers[FAILURE] = -errno;
        return;
    }
    for (int i = 0; i < count; i++) {
        add_found(r, folder, found[i]);
        free(found[i]);
    }
    free(found);
    if (r->status < 0 || !add_entry(r, &(entry){0}, ""))
        return;
    while ((size_t)r->numbers[QUEUE_HEAD] < r->size && !head_of_queue(r)->leads_to_folder)
        r->numbers[QUEUE_HEAD] += (int64_t)size_of(head_of_queue(r));
    if ((size_t)r->numbers[QUEUE_HEAD] < r->size)
        r->next = fs_read_tree;
}

/*
 * For each folder, a list of each name, its DT_ type and whether it leads to a folder. The last
 * folder has its status in place of a list, if it could not be read.
 */
js_value fs_tree_result(fs_request *r)
{
    js_value folders = js_array(NULL, 0), list = js_array(NULL, 0);
    uint32_t folder_count = 0, count = 0;
    for (size_t at = 0; folders && list && at < r->size;) {
        const entry *each = (const entry *)(r->data + at);
        at += size_of(each);
        if (!*each->path) {
            list = js_set_index(folders, folder_count++, list) ? js_array(NULL, 0) : NULL;
            count = 0;
            continue;
        }
        const char *name = strrchr(each->path, '/') + 1;
        if (!js_set_index(list, count++, fs_text(r, name, strlen(name))) ||
            !js_set_index(list, count++, js_int(each->type)) ||
            !js_set_index(list, count++, js_boolean(each->leads_to_folder)))
            return NULL;
    }
    if (!folders || !list)
        return NULL;
    int failure = (int)r->numbers[FAILURE];
    return !failure || js_set_index(folders, folder_count, js_int(failure)) ? folders : NULL;
}
