/* A cache on disk, by content. An entry is the hash of its text in hex, a line break and the text.
 */
#include "cache.h"

#include "cache_bound.h"
#include "cache_code.h"
#include "runtime/binding.h"
#include "runtime/embedded.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = sizeof "01234567\n" - 1 };

static void hash_text(GChecksum *checksum, js_value string)
{
    js_text text = js_text_of(string);
    g_checksum_update(checksum, (const guchar *)(text.wide ? "w" : "n"), 1);
    g_checksum_update(checksum, text.chars, (gssize)(text.length * (text.wide ? 2 : 1)));
}

/* Entries depend on the code that made them, so each version of that has a folder of its own. */
char *cache_folder(void)
{
    size_t index;
    char url[EMBEDDED_URL_SIZE];
    const char *root = g_get_user_cache_dir();
    if (!g_path_is_absolute(root) || !embedded_find("text:parser-version", &index))
        return NULL;
    return g_build_filename(root, "rondo", embedded_script(index, url).text, NULL);
}

/* The file appears whole, by a rename, so runs that write it at once do no harm. */
bool cache_write(const char *path, const void *entry, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *root = g_path_get_dirname(folder);
    /* Entries are checked as they are read, so a new one need not wait for the disk. */
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    return g_mkdir_with_parents(folder, 0700) == 0 && cache_make_room(root, size) &&
           g_file_set_contents_full(path, entry, (gssize)size, flags, 0600, NULL);
}

static js_value path_for(js_args args)
{
    g_autofree char *folder = cache_folder();
    if (!folder)
        return js_undefined();
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    hash_text(checksum, js_arg(args, 0));
    hash_text(checksum, js_arg(args, 1));
    g_autofree char *path = g_build_filename(folder, g_checksum_get_string(checksum), NULL);
    return js_string(path);
}

static void make_header(char header[HEADER_SIZE + 1], const char *text)
{
    g_snprintf(header, HEADER_SIZE + 1, "%08x\n", g_str_hash(text));
}

static js_value read_entry(js_args args)
{
    g_autofree char *path = js_to_c_string(js_arg(args, 0), NULL);
    g_autofree char *entry = NULL;
    size_t size;
    if (!path)
        return NULL;
    if (!g_file_get_contents(path, &entry, &size, NULL) || size < HEADER_SIZE ||
        strlen(entry) != size)
        return js_undefined();
    char header[HEADER_SIZE + 1];
    make_header(header, entry + HEADER_SIZE);
    if (memcmp(entry, header, HEADER_SIZE) != 0)
        return js_undefined();
    return js_string_from_utf8(entry + HEADER_SIZE, size - HEADER_SIZE);
}

static js_value write_entry(js_args args)
{
    g_autofree char *path = js_to_c_string(js_arg(args, 0), NULL);
    g_autofree char *text = js_to_c_string(js_arg(args, 1), NULL);
    if (!path || !text)
        return NULL;
    char header[HEADER_SIZE + 1];
    make_header(header, text);
    g_autofree char *entry = g_strconcat(header, text, NULL);
    cache_write(path, entry, strlen(entry));
    return js_undefined();
}

static js_value code_folder(js_args args)
{
    (void)args;
    const char *folder = code_cache_folder();
    return folder ? js_string(folder) : js_undefined();
}

static js_value flush_code(js_args args)
{
    (void)args;
    code_cache_flush();
    return js_undefined();
}

static const binding_function functions[] = {
    {"pathFor", path_for},       {"read", read_entry},      {"write", write_entry},
    {"codeFolder", code_folder}, {"flushCode", flush_code}, {0},
};

BINDING("cache", functions, NULL);
