/* Sessions, which record changes, and the changesets that they make. */
#include "changeset.h"
#include "sqlite.h"

#include <limits.h>

/* clang-format off */
#define SESSION_FUNCTIONS(X) \
    X(sqlite3session_create) X(sqlite3session_attach) X(sqlite3session_changeset) \
    X(sqlite3session_patchset) X(sqlite3session_delete) X(sqlite3changeset_apply)
/* clang-format on */
static SHARED_LIBRARY_TABLE(SESSION_FUNCTIONS) sessions;
SHARED_LIBRARY(session_library, "libsqlite3.so.0", sessions, SESSION_FUNCTIONS);

static void delete_session(void *session)
{
    sessions.sqlite3session_delete(session);
}

static js_value create_session(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    if (!database || !shared_library_open(&session_library))
        return NULL;
    g_autofree char *schema = js_to_c_string(js_arg(args, 1), NULL);
    g_autofree char *table = schema ? js_to_c_string(js_arg(args, 2), NULL) : NULL;
    sqlite3_session *session;
    if (!table || !sql_check(database, sessions.sqlite3session_create(database, schema, &session)))
        return NULL;
    if (sql_check(database, sessions.sqlite3session_attach(session, *table ? table : NULL)))
        return sql_box(SQL_SESSION, session, delete_session, js_arg(args, 0));
    delete_session(session);
    return NULL;
}

static js_value changeset(js_args args)
{
    sqlite3_session *session = sql_handle(args, SQL_SESSION);
    if (!session)
        return NULL;
    int size = 0;
    void *data = NULL;
    int status = js_is_true(js_arg(args, 1))
                     ? sessions.sqlite3session_patchset(session, &size, &data)
                     : sessions.sqlite3session_changeset(session, &size, &data);
    js_value bytes = sql_check(NULL, status) ? sql_bytes_to_js(data, size) : NULL;
    sql.sqlite3_free(data);
    return bytes;
}

static int filter_table(void *unused, const char *table)
{
    (void)unused;
    js_value is_wanted = sql_call_hook("filter", JS_ARGS(js_string(table)));
    return is_wanted && js_is_true(is_wanted);
}

static int resolve_conflict(void *unused, int conflict, sqlite3_changeset_iter *change)
{
    (void)unused;
    (void)change;
    js_value choice = sql_call_hook("onConflict", JS_ARGS(js_int(conflict)));
    return choice ? js_to_int(choice) : SQLITE_CHANGESET_ABORT;
}

static js_value apply_changeset(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    if (!database || !shared_library_open(&session_library))
        return NULL;
    /* A copy, as the program's callbacks could change the bytes. */
    size_t size;
    g_autofree char *data = js_to_c_string(js_arg(args, 1), &size);
    if (!data)
        return NULL;
    int status = SQLITE_CORRUPT;
    if (size > INT_MAX)
        status = SQLITE_TOOBIG;
    else if (changeset_is_whole((const uint8_t *)data, size))
        status = sessions.sqlite3changeset_apply(database, (int)size, data, filter_table,
                                                 resolve_conflict, NULL);
    return sql_check(NULL, status == SQLITE_ABORT ? SQLITE_OK : status)
               ? js_boolean(status == SQLITE_OK)
               : NULL;
}

const binding_function sql_session_natives[] = {
    {"createSession", create_session},
    {"changeset", changeset},
    {"applyChangeset", apply_changeset},
    {0},
};
