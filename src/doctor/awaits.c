#include "awaits.h"

#include "doctor.h"

static js_value collector;

void awaits_set_collector(js_value collect)
{
    collector = js_hold(collect);
}

void awaits_collect_unsettled(void)
{
    if (collector && !js_call(collector, JS_NO_ARGS))
        js_take_exception();
}

void awaits_add_unsettled(const call_stack *place, const call_stack *cause)
{
    const char *name = source_kinds[KIND_AWAIT].name;
    finding model = {.kind = FINDING_UNSETTLED,
                     .stack = cause ? cause : place,
                     .source = KIND_AWAIT,
                     .subject = name};
    finding *found = findings_get(doctor_findings(), &model);
    if (cause)
        mentions_add(found->related,
                     (mention){.kind = KIND_AWAIT, .name = name, .origin = place, .count = 1});
    else
        found->count++;
}
