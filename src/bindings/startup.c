/* What the program was started with. */
#include "record/watch.h"
#include "runtime/binding.h"
#include "runtime/ordering.h"

#include <glib.h>
#include <stdlib.h>

static js_value string_array(const char *const *strings)
{
    js_value array = js_array(NULL, 0);
    for (uint32_t i = 0; strings[i]; i++)
        if (!js_set_index(array, i, js_string(strings[i])))
            return NULL;
    return array;
}

static bool add_flag(js_value flags, const runtime_flag *flag)
{
    js_value value = flag->value ? js_string(flag->value) : js_boolean(true);
    if (!flag->repeats)
        return js_set(flags, flag->name, value);
    js_value list = js_get(flags, flag->name);
    if (list && js_is_undefined(list))
        list = js_array(NULL, 0);
    return list && js_set_index(list, js_length(list), value) && js_set(flags, flag->name, list);
}

static js_value flags_object(const runtime_flag *flag)
{
    js_value flags = js_object();
    for (; flag->name; flag++)
        if (!add_flag(flags, flag))
            return NULL;
    return flags;
}

static js_value ordering_object(const ordering *row)
{
    js_value object = js_object();
    bool is_set =
        js_set(object, "unhandledRejections", js_string(row->unhandled_rejections)) &&
        js_set(object, "intervalSurvivesThrow", js_boolean(row->interval_survives_throw)) &&
        js_set(object, "snapshotsRejections", js_boolean(row->snapshots_rejections)) &&
        js_set(object, "wholeFileIsOneRequest", js_boolean(row->whole_file_is_one_request));
    return is_set ? object : NULL;
}

static bool extend(js_value exports)
{
    const runtime_options *options = runtime_get_options();
    return js_set(exports, "isWorker", js_boolean(runtime_is_worker())) &&
           js_set(exports, "isNode", js_boolean(options->node_path != NULL)) &&
           js_set(exports, "isWatched", js_boolean(watch_is_on())) &&
           js_set(exports, "hurriesFinally", js_boolean(js_hurries_finally())) &&
           js_set(exports, "guardsRegExps", js_boolean(js_regexp_needs_guard())) &&
           js_set(exports, "limitsHeap", js_boolean(js_heap_limit() > 0)) &&
           js_set(exports, "argv0", js_string(options->argv0)) &&
           js_set(exports, "execArgv", string_array(options->exec_argv)) &&
           js_set(exports, "isForked", js_boolean(getenv("NODE_CHANNEL_FD") != NULL)) &&
           js_set(exports, "ordering", ordering_object(runtime_ordering())) &&
           js_set(exports, "flags", flags_object(options->flags)) &&
           js_set(exports, "args", string_array(options->args));
}

static js_value get_environment_options(js_args args)
{
    (void)args;
    g_auto(GStrv) words = runtime_get_options()->list_environment_options();
    return string_array((const char *const *)words);
}

static const binding_function functions[] = {
    {"environmentOptions", get_environment_options},
    {0},
};

BINDING("startup", functions, extend);
