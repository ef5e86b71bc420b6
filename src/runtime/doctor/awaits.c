#include "awaits.h"

#include "doctor.h"

static struct {
    GPtrArray *places;
    GHashTable *numbers;
    js_value collect;
} awaits;

int awaits_number_place(const call_stack *place)
{
    if (!awaits.places) {
        awaits.places = g_ptr_array_new();
        awaits.numbers = g_hash_table_new(NULL, NULL);
    }
    if (place && !g_hash_table_contains(awaits.numbers, place)) {
        g_ptr_array_add(awaits.places, (gpointer)place);
        g_hash_table_insert(awaits.numbers, (gpointer)place, GUINT_TO_POINTER(awaits.places->len));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(awaits.numbers, place));
}

const call_stack *awaits_place(int number)
{
    bool is_known = awaits.places && number > 0 && (guint)number <= awaits.places->len;
    return is_known ? awaits.places->pdata[number - 1] : NULL;
}

void awaits_set_collector(js_value collect)
{
    awaits.collect = js_hold(collect);
}

void awaits_collect_unsettled(void)
{
    if (awaits.collect && !js_call(awaits.collect, JS_NO_ARGS))
        js_take_exception();
}

void awaits_add_unsettled(const call_stack *place, const call_stack *cause)
{
    finding model = {.kind = FINDING_UNSETTLED, .stack = cause ? cause : place, .subject = "await"};
    finding *found = findings_get(doctor_findings(), &model);
    if (cause)
        mentions_add(found->related, (mention){.kind = "await", .origin = place, .count = 1});
    else
        found->count++;
}
