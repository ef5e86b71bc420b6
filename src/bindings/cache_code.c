/* An entry is named by the hash of a script's text. */
#include "cache_code.h"

#include "cache.h"
#include "cache_sealed.h"
#include "engine/contexts.h"
#include "engine/kept_code.h"
#include "runtime/embedded.h"
#include "runtime/runtime.h"

#include <glib.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Raise it when an entry's form changes, or an option of the engine that shapes bytecode. */
    FORMAT = 2,
    /* Less is compiled sooner than it is looked up. */
    SMALLEST_SCRIPT = 512,
    SMALLEST_PROGRAM = 32 << 10,
    /* A parent may be timing this exit. What is left over is saved by later runs. */
    SAVING_MICROSECONDS = 100000,
};

static char *folder;
static _Thread_local size_t text_seen;
static _Thread_local int64_t saving_deadline;

static js_code_key key_of(js_text text)
{
    return sealed_hash(text.chars, text.length << text.wide, (js_code_key){{1, 1 + text.wide}});
}

static const char *path_of(js_code_key key, char path[PATH_MAX])
{
    g_snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 "-%08x-%d", folder, key.words[0],
               key.words[1], embedded_layout.engine_build, FORMAT);
    return path;
}

static bool load(js_code_key key, js_kept_code *code)
{
    char path[PATH_MAX];
    return sealed_load(path_of(key, path), key, code);
}

static bool save(js_code_key key, js_kept_code code)
{
    char path[PATH_MAX];
    return sealed_save(path_of(key, path), key, code) && g_get_monotonic_time() < saving_deadline;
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

/* A name may follow an alias's `<1>`. */
bool code_cache_names_a_file(const char *url)
{
    const char *name = url + strspn(url, "<0123456789>");
    return name[0] == '/' || g_str_has_prefix(name, "file:");
}

js_value code_cache_evaluate(js_value global, js_value source, const char *url, int first_line)
{
    static const js_code_store store = {load, save, drop};
    js_text text = js_text_of(source);
    bool is_kept = first_line == 1 && code_cache_names_a_file(url) && is_worth_keeping(text);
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
