#include "unread.h"

#include "arguments.h"
#include "busy_time.h"
#include "patient.h"
#include "sources.h"

/* A program may do something else before it reads, and a busy server always has one that does. */
enum { PATIENCE_MS = 250, SERVING_PATIENCE_MS = 3000 };

typedef struct {
    js_value collector;
    GPtrArray *findings; /* while the collector runs */
    finding *last;
} unread_state;
PER_PATIENT(unread_state)
#define inquiry (*own_unread_state())

void unread_examine(GPtrArray *findings, bool is_dry)
{
    int patience_ms = sources_are_serving(real_now_ns()) ? SERVING_PATIENCE_MS : PATIENCE_MS;
    inquiry.findings = findings;
    if (inquiry.collector &&
        !js_call(inquiry.collector, JS_ARGS(js_boolean(is_dry), js_int(is_dry ? 0 : patience_ms))))
        js_take_exception();
    inquiry.findings = NULL;
    inquiry.last = NULL;
}

static finding *unread_at(const GPtrArray *findings, const call_stack *place)
{
    for (guint i = 0; i < findings->len; i++) {
        finding *found = findings->pdata[i];
        if (found->kind == FINDING_UNREAD && call_stack_same_line(found->stack, place))
            return found;
    }
    return NULL;
}

void unread_explain_waits(GPtrArray *findings)
{
    for (guint i = findings->len; i-- > 0;) {
        const finding *wait = findings->pdata[i];
        finding *cause = wait->kind == FINDING_UNSETTLED ? unread_at(findings, wait->stack) : NULL;
        if (!cause)
            continue;
        g_array_append_vals(cause->related, wait->related->data, wait->related->len);
        g_ptr_array_remove_index(findings, i);
    }
}

static js_value set_collector(js_args args)
{
    inquiry.collector = js_hold(js_arg(args, 0));
    return js_undefined();
}

static js_value now(js_args args)
{
    (void)args;
    return js_number((double)steer_about_now_ns() / NS_PER_MS);
}

static js_value caller_place(js_args args)
{
    (void)args;
    const call_stack *stack = call_stack_capture_to(TO_USERS_CALLERS);
    return js_int(stack && stack->frames[0].is_users ? call_stack_number(stack) : 0);
}

static js_value callee_at(js_args args)
{
    const call_stack *place = place_arg(args, 0);
    return js_string(place ? place->callee : "");
}

static js_value add_unread(js_args args)
{
    finding model = {.kind = FINDING_UNREAD,
                     .stack = place_arg(args, 0),
                     .unread = (unread_form)CLAMP(js_to_int(js_arg(args, 1)), 0, UNREAD_PIPED),
                     .subject = interned_arg(args, 2)};
    if (!model.subject)
        return NULL;
    if (!inquiry.findings)
        return js_undefined();
    uint64_t ns = (uint64_t)MAX(js_to_int64(js_arg(args, 3)), 0) * NS_PER_MS;
    inquiry.last = findings_get(inquiry.findings, &model);
    inquiry.last->count++;
    inquiry.last->worst_ns = MAX(inquiry.last->worst_ns, ns);
    return js_undefined();
}

static js_value add_queued(js_args args)
{
    mention request = {KIND_OTHER, "request", .origin = place_arg(args, 0), .count = 1};
    if (inquiry.last)
        mentions_add(inquiry.last->related, request);
    return js_undefined();
}

static bool extend(js_value exports)
{
    return js_set(exports, "RESPONSE", js_int(UNREAD_RESPONSE)) &&
           js_set(exports, "FETCHED", js_int(UNREAD_FETCHED)) &&
           js_set(exports, "STDOUT", js_int(UNREAD_STDOUT)) &&
           js_set(exports, "STDERR", js_int(UNREAD_STDERR)) &&
           js_set(exports, "AWAITED", js_int(UNREAD_AWAITED)) &&
           js_set(exports, "PIPED", js_int(UNREAD_PIPED));
}

static const binding_function functions[] = {
    {"setCollector", set_collector},
    {"now", now},
    {"callerPlace", caller_place},
    {"calleeAt", callee_at},
    {"addUnread", add_unread},
    {"addQueued", add_queued},
    {0},
};

BINDING("unread", functions, extend);
