/* Lets lib/ tell explore what only it can see. In any other run these do nothing. */
#include "record/steer.h"
#include "run_notes.h"
#include "runtime/binding.h"
#include "schedule/tree.h"

#include <stdlib.h>
#include <string.h>

static js_value add(note_kind kind, js_value detail, bool is_call)
{
    size_t size;
    char *text = js_to_c_string(detail, &size);
    if (!text)
        return NULL;
    const char *dot = strrchr(text, '.');
    if (is_call)
        run_notes_add_call(kind, text, dot ? dot + 1 : text);
    else
        run_notes_add(kind, text);
    free(text);
    return js_undefined();
}

static js_value note_child(js_args args)
{
    g_autofree char *command = js_to_c_string(js_arg(args, 0), NULL);
    if (command)
        run_notes_add_child(command, js_to_int(js_arg(args, 1)));
    return command ? js_undefined() : NULL;
}

static js_value note_missing_api(js_args args)
{
    return add(NOTE_MISSING_API, js_arg(args, 0), false);
}

static js_value note_collector(js_args args)
{
    return add(NOTE_COLLECTOR, js_arg(args, 0), true);
}

static js_value note_random(js_args args)
{
    (void)args;
    run_notes_add_call(NOTE_MATH_RANDOM, "", "random");
    return js_undefined();
}

/* A run that only has a virtual clock may delay nothing. */
static js_value is_explored(js_args args)
{
    (void)args;
    return js_boolean(steer_current() && tree_plan()->max_delay_ms > 0 && !tree_plan()->is_flat);
}

static js_value has_departures(js_args args)
{
    (void)args;
    return js_boolean(steer_current() && tree_plan()->departure_count > 0);
}

static const binding_function functions[] = {
    {"noteChild", note_child},
    {"noteMissingApi", note_missing_api},
    {"noteCollector", note_collector},
    {"noteRandom", note_random},
    {"isExplored", is_explored},
    {"hasDepartures", has_departures},
    {0},
};

BINDING("notes", functions, NULL);
