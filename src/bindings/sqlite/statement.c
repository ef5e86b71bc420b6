/* Prepared statements. */
#include "sqlite.h"

#include <stdlib.h>

#define ORIGIN_FUNCTIONS(X)                                                                        \
    X(sqlite3_column_origin_name) X(sqlite3_column_database_name) X(sqlite3_column_table_name)
static SHARED_LIBRARY_TABLE(ORIGIN_FUNCTIONS) origins;
SHARED_LIBRARY(origin_library, "libsqlite3.so.0", origins, ORIGIN_FUNCTIONS);

static bool check(sqlite3_stmt *statement, int status)
{
    return sql_check(sql.sqlite3_db_handle(statement), status);
}

static void finalize(void *statement)
{
    sql.sqlite3_finalize(statement);
}

static js_value prepare(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    g_autofree char *text = database ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!text)
        return NULL;
    sqlite3_stmt *statement = NULL;
    unsigned flags = js_is_true(js_arg(args, 2)) ? SQLITE_PREPARE_PERSISTENT : 0;
    if (!sql_check(database, sql.sqlite3_prepare_v3(database, text, -1, flags, &statement, NULL))) {
        finalize(statement);
        return NULL;
    }
    return statement ? sql_box(SQL_STATEMENT, statement, finalize, js_arg(args, 0))
                     : js_undefined();
}

static int rewind_statement(sqlite3_stmt *statement)
{
    sql_is_mute = true;
    int status = sql.sqlite3_reset(statement);
    sql_is_mute = false;
    return status;
}

static js_value reset(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    if (!statement)
        return NULL;
    /* A write that returns rows is committed here, and that can fail. */
    int status = rewind_statement(statement);
    return check(statement, status) ? js_undefined() : NULL;
}

static int bind_one(sqlite3_stmt *statement, int index, js_value value)
{
    if (js_is_number(value))
        return sql.sqlite3_bind_double(statement, index, js_to_number(value));
    if (js_is_bigint(value))
        return sql.sqlite3_bind_int64(statement, index, js_to_int64(value));
    if (js_is_object(value)) {
        js_bytes bytes = js_bytes_of(value);
        /* With no pointer it would be NULL. */
        const void *data = bytes.size ? (const void *)bytes.data : "";
        return sql.sqlite3_bind_blob64(statement, index, data, bytes.size, SQLITE_TRANSIENT);
    }
    if (!js_is_string(value))
        return sql.sqlite3_bind_null(statement, index);
    size_t size;
    char *text = js_to_c_string(value, &size);
    if (text)
        return sql.sqlite3_bind_text64(statement, index, text, size, free, SQLITE_UTF8);
    js_take_exception();
    return SQLITE_NOMEM;
}

static js_value bind(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    if (!statement)
        return NULL;
    rewind_statement(statement);
    sql.sqlite3_clear_bindings(statement);
    js_value values = js_arg(args, 1);
    for (uint32_t i = 0, count = js_length(values); i < count; i++) {
        js_value value = js_get_index(values, i);
        if (!value || !check(statement, bind_one(statement, (int)i + 1, value)))
            return NULL;
    }
    return js_undefined();
}

static js_value list_names(sqlite3_stmt *statement, const char *(*name)(sqlite3_stmt *, int),
                           int first, int count)
{
    js_value names = js_array(NULL, 0);
    for (int i = 0; names && i < count; i++)
        if (!js_set_index(names, i, sql_text_or_null(name(statement, first + i))))
            return NULL;
    return names;
}

static js_value read_row(sqlite3_stmt *statement, js_value names, bool as_bigint)
{
    js_value row = names ? js_object_with_prototype(js_null()) : js_array(NULL, 0);
    for (int i = 0, count = sql.sqlite3_column_count(statement); row && i < count; i++) {
        js_value value = sql_value_to_js(sql.sqlite3_column_value(statement, i), as_bigint);
        js_value name = names && value ? js_get_index(names, i) : NULL;
        if (!value || !(names ? name && js_set_key(row, name, value) : js_set_index(row, i, value)))
            return NULL;
    }
    return row;
}

/* The names are read after a step, which may have prepared the statement anew. */
static js_value read_rows(sqlite3_stmt *statement, uint32_t most, bool as_bigint, bool as_array)
{
    js_value rows = js_array(NULL, 0), names = NULL;
    for (uint32_t count = 0; rows; count++) {
        int status = sql.sqlite3_step(statement);
        if (!check(statement, status))
            return NULL;
        if (status != SQLITE_ROW || most == 0)
            break;
        int columns = sql.sqlite3_column_count(statement);
        if (!as_array && !names &&
            !(names = list_names(statement, sql.sqlite3_column_name, 0, columns)))
            return NULL;
        if (!js_set_index(rows, count, read_row(statement, names, as_bigint)))
            return NULL;
        if (count + 1 == most)
            break;
    }
    return rows;
}

static js_value step(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    if (!statement)
        return NULL;
    js_value rows = read_rows(statement, js_to_int(js_arg(args, 1)), js_is_true(js_arg(args, 2)),
                              js_is_true(js_arg(args, 3)));
    if (!rows)
        rewind_statement(statement);
    return rows;
}

static js_value parameters(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    return statement ? list_names(statement, sql.sqlite3_bind_parameter_name, 1,
                                  sql.sqlite3_bind_parameter_count(statement))
                     : NULL;
}

static js_value columns(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    if (!statement || !shared_library_open(&origin_library))
        return NULL;
    const struct {
        const char *key, *(*read)(sqlite3_stmt *, int);
    } fields[] = {
        {"column", origins.sqlite3_column_origin_name},
        {"database", origins.sqlite3_column_database_name},
        {"name", sql.sqlite3_column_name},
        {"table", origins.sqlite3_column_table_name},
        {"type", sql.sqlite3_column_decltype},
    };
    js_value list = js_array(NULL, 0);
    for (int i = 0; list && i < sql.sqlite3_column_count(statement); i++) {
        js_value column = js_object_with_prototype(js_null());
        /* A setter on Array.prototype could close it. */
        if (!js_set_index(list, i, column) || !sql_handle(args, SQL_STATEMENT))
            return NULL;
        for (size_t j = 0; j < G_N_ELEMENTS(fields); j++)
            if (!js_set(column, fields[j].key, sql_text_or_null(fields[j].read(statement, i))))
                return NULL;
    }
    return list;
}

static js_value text_of(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    if (!statement || !js_is_true(js_arg(args, 1)))
        return statement ? js_string(sql.sqlite3_sql(statement)) : NULL;
    char *text = sql.sqlite3_expanded_sql(statement);
    js_value expanded = sql_check(NULL, text ? SQLITE_OK : SQLITE_TOOBIG) ? js_string(text) : NULL;
    sql.sqlite3_free(text);
    return expanded;
}

static js_value counter(js_args args)
{
    sqlite3_stmt *statement = sql_handle(args, SQL_STATEMENT);
    int id = js_to_int(js_arg(args, 1));
    if (id != SQLITE_STMTSTATUS_MEMUSED)
        id = CLAMP(id, SQLITE_STMTSTATUS_FULLSCAN_STEP, SQLITE_STMTSTATUS_FILTER_HIT);
    return statement ? js_int(sql.sqlite3_stmt_status(statement, id, js_is_true(js_arg(args, 2))))
                     : NULL;
}

const binding_function sql_statement_natives[] = {
    {"prepare", prepare}, {"reset", reset},           {"bind", bind},
    {"step", step},       {"parameters", parameters}, {"columns", columns},
    {"text", text_of},    {"counter", counter},       {0},
};
