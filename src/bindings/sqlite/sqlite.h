/* What the parts of node:sqlite's binding share. lib/types/bindings/sqlite.d.ts lists the natives.
 */
#ifndef RONDO_BINDING_SQLITE_H
#define RONDO_BINDING_SQLITE_H

#include "bindings/shared_library.h"
#include "engine/reflection.h"
#include "runtime/binding.h"

#include <glib.h>

#define SQLITE_ENABLE_SESSION
#include <sqlite3.h>

/* Those that every build of SQLite has. The others are looked for when they are used. */
/* clang-format off */
#define SQLITE_FUNCTIONS(X) \
    X(sqlite3_aggregate_context) X(sqlite3_backup_finish) X(sqlite3_backup_init) \
    X(sqlite3_backup_pagecount) X(sqlite3_backup_remaining) X(sqlite3_backup_step) \
    X(sqlite3_bind_blob64) X(sqlite3_bind_double) X(sqlite3_bind_int64) X(sqlite3_bind_null) \
    X(sqlite3_bind_parameter_count) X(sqlite3_bind_parameter_name) X(sqlite3_bind_text64) \
    X(sqlite3_busy_handler) X(sqlite3_changes64) X(sqlite3_clear_bindings) X(sqlite3_close_v2) \
    X(sqlite3_column_count) X(sqlite3_column_decltype) X(sqlite3_column_name) \
    X(sqlite3_column_value) X(sqlite3_create_function) X(sqlite3_create_window_function) \
    X(sqlite3_db_config) X(sqlite3_db_filename) X(sqlite3_db_handle) X(sqlite3_deserialize) \
    X(sqlite3_errmsg) X(sqlite3_errstr) X(sqlite3_exec) X(sqlite3_expanded_sql) \
    X(sqlite3_extended_errcode) X(sqlite3_finalize) X(sqlite3_free) X(sqlite3_get_autocommit) \
    X(sqlite3_last_insert_rowid) X(sqlite3_libversion) X(sqlite3_limit) X(sqlite3_malloc64) \
    X(sqlite3_open_v2) X(sqlite3_prepare_v3) X(sqlite3_reset) X(sqlite3_result_blob64) \
    X(sqlite3_result_double) X(sqlite3_result_error) X(sqlite3_result_error_nomem) \
    X(sqlite3_result_int64) X(sqlite3_result_text64) X(sqlite3_serialize) \
    X(sqlite3_set_authorizer) X(sqlite3_sql) X(sqlite3_step) X(sqlite3_stmt_status) \
    X(sqlite3_user_data) X(sqlite3_value_blob) X(sqlite3_value_bytes) X(sqlite3_value_double) \
    X(sqlite3_value_int64) X(sqlite3_value_text) X(sqlite3_value_type) X(sqlite3_vfs_find)
/* clang-format on */

typedef SHARED_LIBRARY_TABLE(SQLITE_FUNCTIONS) sqlite_table;
extern sqlite_table sql;

/* ---- resources.c ---- */

typedef enum { SQL_DATABASE, SQL_STATEMENT, SQL_SESSION } sql_kind;

/*
 * A box that owns `handle`, also if it throws. `close` is called when the box or that of its
 * database (NULL for a database) is closed, some time after it is collected, or as the thread ends.
 */
js_value sql_box(sql_kind kind, void *handle, void (*close)(void *handle), js_value database);
/* The handle in the first argument. Throws if that is closed. */
void *sql_handle(js_args args, sql_kind kind);
/* Closes what has been collected. */
void sql_sweep(void);

/* ---- clock.c ---- */

void sql_share_clock(void);

/* ---- hooks.c ---- */

/* While it is set, SQLite's calls do not reach the program. */
extern _Thread_local bool sql_is_mute;
/* How many of its calls are in the program now. */
extern _Thread_local int sql_hook_depth;

bool sql_is_on_engine_thread(void);
/* For a callback of SQLite's. If it gives NULL, the next sql_check throws why. */
js_value sql_call_hook(const char *name, js_args args);
/* Throws what a hook threw, or else the failure that `status` is. `database` may be NULL. */
bool sql_check(sqlite3 *database, int status);
/* NULL if it threw. */
js_value sql_value_to_js(sqlite3_value *value, bool as_bigint);
js_value sql_integer_to_js(int64_t value, bool as_bigint);
js_value sql_text_or_null(const char *text);
/* A Uint8Array. */
js_value sql_bytes_to_js(const void *data, size_t size);

/* Each part's natives. */
extern const binding_function sql_resource_natives[], sql_hook_natives[], sql_statement_natives[],
    sql_function_natives[], sql_session_natives[], sql_backup_natives[];

#endif
