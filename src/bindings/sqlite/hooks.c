/* Values and failures on their way from SQLite to lib/internal/sqlite/connection.js. */
#include "sqlite.h"

#define MAX_SAFE_INTEGER ((INT64_C(1) << 53) - 1)

_Thread_local bool sql_is_mute;
_Thread_local int sql_hook_depth;
static _Thread_local js_value hooks, thrown;

static js_value call(const char *name, js_args args)
{
    js_value hook = hooks ? js_get(hooks, name) : js_throw_error("Error", "SQLite has no hooks");
    return hook ? js_call(hook, args) : NULL;
}

bool sql_is_on_engine_thread(void)
{
    return hooks;
}

js_value sql_call_hook(const char *name, js_args args)
{
    if (sql_is_mute || thrown)
        return NULL;
    sql_hook_depth++;
    js_value result = call(name, args);
    sql_hook_depth--;
    if (!result)
        thrown = js_hold(js_take_exception());
    return result;
}

bool sql_check(sqlite3 *database, int status)
{
    if (thrown) {
        js_throw(thrown);
        js_release(g_steal_pointer(&thrown));
        return false;
    }
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return true;
    int code = database ? sql.sqlite3_extended_errcode(database) : SQLITE_OK;
    bool has_details = (code & 0xff) == (status & 0xff);
    const char *summary = sql.sqlite3_errstr(status);
    /* The message is good only until the next call of SQLite. */
    js_value message = js_string(has_details ? sql.sqlite3_errmsg(database) : summary);
    call("fail", JS_ARGS(message, js_int(has_details ? code : status), js_string(summary)));
    return false;
}

js_value sql_integer_to_js(int64_t value, bool as_bigint)
{
    if (as_bigint)
        return js_bigint(value);
    if (value < -MAX_SAFE_INTEGER || value > MAX_SAFE_INTEGER)
        return call("refuseInteger", JS_ARGS(js_bigint(value)));
    return js_number((double)value);
}

js_value sql_text_or_null(const char *text)
{
    return text ? js_string(text) : js_null();
}

js_value sql_bytes_to_js(const void *data, size_t size)
{
    return call("toBytes", JS_ARGS(js_buffer_copy(data, size)));
}

js_value sql_value_to_js(sqlite3_value *value, bool as_bigint)
{
    switch (sql.sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return sql_integer_to_js(sql.sqlite3_value_int64(value), as_bigint);
    case SQLITE_FLOAT:
        return js_number(sql.sqlite3_value_double(value));
    case SQLITE_TEXT: {
        const char *text = (const char *)sql.sqlite3_value_text(value);
        return text ? js_string_from_utf8(text, sql.sqlite3_value_bytes(value))
                    : js_throw_out_of_memory();
    }
    case SQLITE_BLOB: {
        const void *data = sql.sqlite3_value_blob(value);
        size_t size = sql.sqlite3_value_bytes(value);
        return data || size == 0 ? sql_bytes_to_js(data, size) : js_throw_out_of_memory();
    }
    default:
        return js_null();
    }
}

static js_value set_hooks(js_args args)
{
    js_release(hooks);
    hooks = js_hold(js_arg(args, 0));
    return js_undefined();
}

const binding_function sql_hook_natives[] = {{"setHooks", set_hooks}, {0}};
