/* Lets the adapters in lib/internal/runners/ tell what a test runner does. For a watched thread. */
#include "record/watch.h"
#include "runtime/binding.h"

/* Takes the fields of a test_event, in order. */
static js_value report(js_args args)
{
    g_autofree char *file = js_to_c_string(js_arg(args, 1), NULL);
    g_autofree char *name = file ? js_to_c_string(js_arg(args, 2), NULL) : NULL;
    g_autofree char *message = name ? js_to_c_string(js_arg(args, 4), NULL) : NULL;
    if (!message)
        return NULL;
    test_moment moment = (test_moment)js_to_int(js_arg(args, 0));
    bool is_case = moment == TEST_BEGINS || moment == TEST_ENDS;
    watch_report_test(&(test_event){.moment = moment,
                                    .file = g_intern_string(file),
                                    .name = is_case ? g_intern_string(name) : NULL,
                                    .outcome = (test_outcome)js_to_int(js_arg(args, 3)),
                                    .message = *message ? message : NULL});
    return js_undefined();
}

static js_value is_file_process(js_args args)
{
    (void)args;
    return js_boolean(g_strcmp0(g_getenv("NODE_TEST_CONTEXT"), "child-rondo") == 0);
}

static const binding_function functions[] = {
    {"report", report},
    {"isFileProcess", is_file_process},
    {0},
};

BINDING("tests", functions, NULL);
