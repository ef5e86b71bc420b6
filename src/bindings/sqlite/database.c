/* Connections to SQLite's databases, for lib/internal/sqlite/. */
#include "loop/embedding.h"
#include "record/effects.h"
#include "runtime/runtime.h"
#include "sqlite.h"

#include <string.h>

enum { LOCK_PAUSE_MS = 2 };

sqlite_table sql;
SHARED_LIBRARY(sqlite_library, "libsqlite3.so.0", sql, SQLITE_FUNCTIONS);

#define EXTENSION_FUNCTIONS(X) X(sqlite3_load_extension)
static SHARED_LIBRARY_TABLE(EXTENSION_FUNCTIONS) extensions;
SHARED_LIBRARY(extension_library, "libsqlite3.so.0", extensions, EXTENSION_FUNCTIONS);

/* By the loop's clock, so that in a steered run the process that has the lock gets its turn. */
static int wait_for_lock(void *timeout_ms, int pauses)
{
    if ((int64_t)pauses * LOCK_PAUSE_MS >= GPOINTER_TO_INT(timeout_ms))
        return false;
    if (sql_is_on_engine_thread())
        rondo_loop_sleep(runtime_loop(), LOCK_PAUSE_MS * UINT64_C(1000000));
    else
        g_usleep(LOCK_PAUSE_MS * 1000UL);
    return true;
}

static void close_database(void *database)
{
    sql.sqlite3_close_v2(database);
}

static js_value open_database(js_args args)
{
    g_autofree char *path = js_to_c_string(js_arg(args, 0), NULL);
    if (!path)
        return NULL;
    bool is_read_only = js_is_true(js_arg(args, 1));
    int flags = is_read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3 *database;
    /* A backup reads it on another thread. */
    int status =
        sql.sqlite3_open_v2(path, &database, flags | SQLITE_OPEN_URI | SQLITE_OPEN_FULLMUTEX, NULL);
    if (!sql_check(database, status)) {
        close_database(database);
        return NULL;
    }
    const char *file = sql.sqlite3_db_filename(database, "main");
    if (!is_read_only && file && *file)
        effect_report(EFFECT_WRITE, file, 0);
    sql.sqlite3_busy_handler(database, wait_for_lock, GINT_TO_POINTER(js_to_int(js_arg(args, 2))));
    return sql_box(SQL_DATABASE, database, close_database, NULL);
}

static js_value configure(js_args args)
{
    /* In the order of Setting in lib/internal/sqlite/connection.js. */
    static const int settings[] = {
        SQLITE_DBCONFIG_ENABLE_FKEY,           SQLITE_DBCONFIG_DQS_DML,   SQLITE_DBCONFIG_DQS_DDL,
        SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, SQLITE_DBCONFIG_DEFENSIVE,
    };
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    if (!database)
        return NULL;
    int setting = settings[(uint32_t)js_to_int(js_arg(args, 1)) % G_N_ELEMENTS(settings)];
    int status = sql.sqlite3_db_config(database, setting, js_is_true(js_arg(args, 2)), (int *)NULL);
    return sql_check(database, status) ? js_undefined() : NULL;
}

static js_value limit(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    int id = js_to_int(js_arg(args, 1)), value = js_to_int(js_arg(args, 2));
    return database ? js_int(sql.sqlite3_limit(database, id, value)) : NULL;
}

static js_value execute(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    g_autofree char *text = database ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!text || !sql_check(database, sql.sqlite3_exec(database, text, NULL, NULL, NULL)))
        return NULL;
    return js_undefined();
}

static js_value is_in_transaction(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    return database ? js_boolean(!sql.sqlite3_get_autocommit(database)) : NULL;
}

static js_value location(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    g_autofree char *schema = database ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    return schema ? sql_text_or_null(sql.sqlite3_db_filename(database, schema)) : NULL;
}

static js_value changes(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    js_value result = database ? js_object() : NULL;
    if (!result)
        return NULL;
    int64_t count = sql.sqlite3_changes64(database), row = sql.sqlite3_last_insert_rowid(database);
    /* The write has been made, so a large id must not throw. */
    bool is_big = js_is_true(js_arg(args, 1));
    bool is_set =
        js_set(result, "changes", sql_integer_to_js(count, is_big)) &&
        js_set(result, "lastInsertRowid", is_big ? js_bigint(row) : js_number((double)row));
    return is_set ? result : NULL;
}

static js_value load_extension(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    if (!database || !shared_library_open(&extension_library))
        return NULL;
    g_autofree char *path = js_to_c_string(js_arg(args, 1), NULL);
    g_autofree char *entry = path ? js_to_c_string(js_arg(args, 2), NULL) : NULL;
    if (!entry)
        return NULL;
    effect_report(EFFECT_ADDON, path, 0);
    char *why = NULL;
    int status = extensions.sqlite3_load_extension(database, path, *entry ? entry : NULL, &why);
    js_value failure = status ? js_string(why ? why : sql.sqlite3_errstr(status)) : js_undefined();
    sql.sqlite3_free(why);
    return sql_check(database, SQLITE_OK) ? failure : NULL;
}

static js_value serialize(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    g_autofree char *schema = database ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!schema)
        return NULL;
    sqlite3_int64 size = -1;
    void *data = sql.sqlite3_serialize(database, schema, &size, 0);
    int status = data || size == 0 ? SQLITE_OK : size < 0 ? SQLITE_ERROR : SQLITE_NOMEM;
    js_value bytes = sql_check(database, status) ? sql_bytes_to_js(data, size) : NULL;
    sql.sqlite3_free(data);
    return bytes;
}

static js_value deserialize(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    g_autofree char *schema = database ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!schema)
        return NULL;
    js_bytes bytes = js_bytes_of(js_arg(args, 2));
    void *copy = sql.sqlite3_malloc64(bytes.size);
    if (!copy)
        return js_throw_out_of_memory();
    sqlite3_int64 size = (sqlite3_int64)bytes.size;
    int status =
        sql.sqlite3_deserialize(database, schema, memcpy(copy, bytes.data, bytes.size), size, size,
                                SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
    return sql_check(database, status) ? js_undefined() : NULL;
}

static bool extend(js_value exports)
{
    if (!shared_library_open(&sqlite_library))
        return false;
    sql_share_clock();
    const binding_function *const parts[] = {
        sql_resource_natives, sql_hook_natives,    sql_statement_natives,
        sql_function_natives, sql_session_natives, sql_backup_natives,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (const binding_function *one = parts[i]; one->name; one++)
            if (!js_set(exports, one->name, js_function(one->name, one->native)))
                return false;
    return js_set(exports, "version", js_string(sql.sqlite3_libversion()));
}

static const binding_function functions[] = {
    {"open", open_database},
    {"configure", configure},
    {"limit", limit},
    {"exec", execute},
    {"isInTransaction", is_in_transaction},
    {"location", location},
    {"changes", changes},
    {"loadExtension", load_extension},
    {"serialize", serialize},
    {"deserialize", deserialize},
    {0},
};

BINDING("sqlite", functions, extend);
