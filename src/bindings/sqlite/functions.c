/*
 * The program's functions that SQLite calls. C knows each only by a number, so that one which
 * refers to its database does not keep that alive.
 */
#include "sqlite.h"

#include <stdlib.h>

/* As Form in lib/internal/sqlite/database.js. */
enum { FORM_SCALAR, FORM_AGGREGATE, FORM_WINDOW };

static void give_result(sqlite3_context *context, js_value value)
{
    if (!value) {
        sql.sqlite3_result_error(context, "a function of the program's failed", -1);
    } else if (js_is_number(value)) {
        sql.sqlite3_result_double(context, js_to_number(value));
    } else if (js_is_bigint(value)) {
        sql.sqlite3_result_int64(context, js_to_int64(value));
    } else if (js_is_object(value)) {
        js_bytes bytes = js_bytes_of(value);
        const void *data = bytes.size ? (const void *)bytes.data : "";
        sql.sqlite3_result_blob64(context, data, bytes.size, SQLITE_TRANSIENT);
    } else if (js_is_string(value)) {
        size_t size;
        char *text = js_to_c_string(value, &size);
        if (text) {
            sql.sqlite3_result_text64(context, text, size, free, SQLITE_UTF8);
        } else {
            js_take_exception();
            sql.sqlite3_result_error_nomem(context);
        }
    }
}

static js_value id_of(sqlite3_context *context)
{
    return js_int(GPOINTER_TO_INT(sql.sqlite3_user_data(context)));
}

/* Integers go as BigInts, and the hook makes numbers of them. */
static js_value list_of(int count, sqlite3_value **values)
{
    js_value list = js_array(NULL, 0);
    for (int i = 0; list && i < count; i++)
        if (!js_set_index(list, i, sql_value_to_js(values[i], true)))
            return NULL;
    return list;
}

static void call_scalar(sqlite3_context *context, int count, sqlite3_value **values)
{
    give_result(context, sql_call_hook("call", JS_ARGS(id_of(context), list_of(count, values))));
}

/* Where the held state of this group is. NULL if the call has failed. */
static js_value *state_of(sqlite3_context *context)
{
    js_value *state = (js_value *)sql.sqlite3_aggregate_context(context, sizeof(js_value));
    if (state && !*state) {
        js_value made = sql_call_hook("start", JS_ARGS(id_of(context)));
        *state = made ? js_hold(made) : NULL;
    }
    if (state && *state)
        return state;
    give_result(context, NULL);
    return NULL;
}

static void fold(sqlite3_context *context, const char *hook, int count, sqlite3_value **values)
{
    js_value *state = state_of(context);
    if (state && !sql_call_hook(hook, JS_ARGS(*state, list_of(count, values))))
        give_result(context, NULL);
}

static void add_row(sqlite3_context *context, int count, sqlite3_value **values)
{
    fold(context, "step", count, values);
}

static void remove_row(sqlite3_context *context, int count, sqlite3_value **values)
{
    fold(context, "inverse", count, values);
}

static void give_value(sqlite3_context *context)
{
    js_value *state = state_of(context);
    if (state)
        give_result(context, sql_call_hook("result", JS_ARGS(*state)));
}

static void end_group(sqlite3_context *context)
{
    js_value *state = state_of(context);
    if (!state)
        return;
    give_result(context, sql_call_hook("finish", JS_ARGS(*state)));
    js_release(*state);
}

static js_value define(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    g_autofree char *name = database ? js_to_c_string(js_arg(args, 1), NULL) : NULL;
    if (!name)
        return NULL;
    void *id = GINT_TO_POINTER(js_to_int(js_arg(args, 2)));
    int form = js_to_int(js_arg(args, 3)), count = js_to_int(js_arg(args, 4));
    int flags = SQLITE_UTF8 | (js_is_true(js_arg(args, 5)) ? SQLITE_DETERMINISTIC : 0) |
                (js_is_true(js_arg(args, 6)) ? SQLITE_DIRECTONLY : 0);
    int status =
        form == FORM_SCALAR
            ? sql.sqlite3_create_function(database, name, count, flags, id, call_scalar, NULL, NULL)
            : sql.sqlite3_create_window_function(database, name, count, flags, id, add_row,
                                                 end_group, form == FORM_WINDOW ? give_value : NULL,
                                                 form == FORM_WINDOW ? remove_row : NULL, NULL);
    return sql_check(database, status) ? js_undefined() : NULL;
}

static int authorize(void *unused, int action, const char *first, const char *second,
                     const char *schema, const char *trigger)
{
    (void)unused;
    js_value verdict = sql_call_hook(
        "authorize", JS_ARGS(js_int(action), sql_text_or_null(first), sql_text_or_null(second),
                             sql_text_or_null(schema), sql_text_or_null(trigger)));
    return verdict ? js_to_int(verdict) : SQLITE_DENY;
}

static js_value set_authorizer(js_args args)
{
    sqlite3 *database = sql_handle(args, SQL_DATABASE);
    if (!database)
        return NULL;
    int status =
        sql.sqlite3_set_authorizer(database, js_is_true(js_arg(args, 1)) ? authorize : NULL, NULL);
    return sql_check(database, status) ? js_undefined() : NULL;
}

const binding_function sql_function_natives[] = {
    {"define", define},
    {"setAuthorizer", set_authorizer},
    {0},
};
