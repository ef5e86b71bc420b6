/* An entry is named by the hash of a script's text. It holds the bytecode and then a trailer. */
#include "cache_code.h"

#include "cache.h"
#include "cache_bound.h"
#include "engine/contexts.h"
#include "engine/kept_code.h"
#include "runtime/embedded.h"
#include "runtime/runtime.h"

#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Raise it when the trailer changes, or an option of the engine that shapes bytecode. */
    FORMAT = 1,
    /* Less is compiled sooner than it is looked up. */
    SMALLEST_SCRIPT = 512,
    SMALLEST_PROGRAM = 32 << 10,
    /* A parent may be timing this exit. What is left over is saved by later runs. */
    SAVING_MICROSECONDS = 100000,
};

typedef struct {
    uint64_t function_count;
    js_code_key seal;
} trailer;

static char *folder;
static _Thread_local size_t text_seen;
static _Thread_local int64_t saving_deadline;

static uint64_t mix(uint64_t a, uint64_t b)
{
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* GLib's checksums would take back a third of what the cache saves. */
static js_code_key hash(const uint8_t *bytes, size_t size, js_code_key seed)
{
    uint64_t a = seed.words[0] ^ size, b = seed.words[1];
    for (size_t at = 0; at <= size; at += 2 * sizeof a) {
        uint64_t words[2] = {0};
        if (size - at >= sizeof words)
            memcpy(words, bytes + at, sizeof words);
        else
            memcpy(words, bytes + at, size - at);
        uint64_t next = mix(a ^ words[0], 0x9e3779b97f4a7c15) + b;
        b = mix(b ^ words[1], 0xb7e151628aed2a6b) - a;
        a = next;
    }
    return (js_code_key){{a, b}};
}

static js_code_key key_of(js_text text)
{
    return hash(text.chars, text.length << text.wide, (js_code_key){{1, 1 + text.wide}});
}

static js_code_key seal_of(js_code_key key, js_kept_code code)
{
    key.words[1] ^= code.function_count;
    return hash(code.bytes, code.size, key);
}

static const char *path_of(js_code_key key, char path[PATH_MAX])
{
    g_snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 "-%08x-%d", folder, key.words[0],
               key.words[1], embedded_layout.engine_build, FORMAT);
    return path;
}

/* The engine runs bytecode unchecked, so none is taken that another user could have written. */
static bool is_own_entry(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_uid == geteuid() &&
           !(status->st_mode & (S_IWGRP | S_IWOTH)) && status->st_size > (off_t)sizeof(trailer) &&
           status->st_size <= MAX_CACHE_SIZE;
}

static bool read_entry(int fd, size_t size, js_code_key key, js_kept_code *code)
{
    uint8_t *bytes = js_code_allocate(size);
    if (read(fd, bytes, size) == (ssize_t)size) {
        trailer end;
        memcpy(&end, bytes + size - sizeof end, sizeof end);
        *code = (js_kept_code){bytes, size - sizeof end, (uint32_t)end.function_count};
        js_code_key seal = seal_of(key, *code);
        if (memcmp(&seal, &end.seal, sizeof seal) == 0)
            return true;
    }
    js_code_free(bytes);
    return false;
}

static bool load(js_code_key key, js_kept_code *code)
{
    char path[PATH_MAX];
    int fd = open(path_of(key, path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    struct stat status;
    bool is_whole = fstat(fd, &status) == 0 && is_own_entry(&status) &&
                    read_entry(fd, (size_t)status.st_size, key, code);
    close(fd);
    return is_whole;
}

static bool save(js_code_key key, js_kept_code code)
{
    char path[PATH_MAX];
    trailer end = {code.function_count, seal_of(key, code)};
    uint8_t *entry = g_try_malloc(code.size + sizeof end);
    if (!entry)
        return false;
    memcpy(entry, code.bytes, code.size);
    memcpy(entry + code.size, &end, sizeof end);
    bool is_written = cache_write(path_of(key, path), entry, code.size + sizeof end);
    g_free(entry);
    return is_written && g_get_monotonic_time() < saving_deadline;
}

static void drop(js_code_key key)
{
    char path[PATH_MAX];
    unlink(path_of(key, path));
}

static void save_at_end(void)
{
    saving_deadline = g_get_monotonic_time() + SAVING_MICROSECONDS;
    js_save_code();
}

void code_cache_flush(void)
{
    saving_deadline = INT64_MAX;
    js_save_code();
}

static void open_cache(void)
{
    if (embedded_keeps_code && embedded_layout.engine_build == js_bytecode_version() &&
        !getenv("NODE_DISABLE_COMPILE_CACHE") && js_can_keep_code() &&
        at_quick_exit(save_at_end) == 0)
        folder = cache_folder();
}

const char *code_cache_folder(void)
{
    static pthread_once_t opened = PTHREAD_ONCE_INIT;
    pthread_once(&opened, open_cache);
    return folder;
}

static bool is_worth_keeping(js_text text)
{
    return text.length >= SMALLEST_SCRIPT && text_seen + text.length >= SMALLEST_PROGRAM &&
           code_cache_folder();
}

/* Other text is made as the program runs, and seldom twice. A name may follow an alias's `<1>`. */
static bool names_a_file(const char *url)
{
    const char *name = url + strspn(url, "<0123456789>");
    return name[0] == '/' || g_str_has_prefix(name, "file:");
}

js_value code_cache_evaluate(js_value global, js_value source, const char *url, int first_line)
{
    static const js_code_store store = {load, save, drop};
    js_text text = js_text_of(source);
    bool is_kept = first_line == 1 && names_a_file(url) && is_worth_keeping(text);
    text_seen += text.length;
    if (!is_kept)
        return js_evaluate_in(global, source, url, first_line);
    runtime_at_worker_end(save_at_end);
    return js_evaluate_kept(global, source, url, key_of(text), &store);
}

/* Only a text that has compiled gets an entry. */
bool code_cache_check_syntax(js_value source)
{
    char path[PATH_MAX];
    js_text text = js_text_of(source);
    return (is_worth_keeping(text) && access(path_of(key_of(text), path), F_OK) == 0) ||
           js_check_syntax(source, "", 1);
}
