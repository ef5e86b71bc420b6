#include "told.h"

#include "words.h"

/* What the findings that were read point to. Only the first process reads, under its lock. */
static GPtrArray *kept;

static void *keep(void *memory)
{
    if (!kept)
        kept = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(kept, memory);
    return memory;
}

void told_forget(void)
{
    g_clear_pointer(&kept, g_ptr_array_unref);
}

/* A path need not be UTF-8, as all of JSON must. */
static json_t *escaped(const char *text)
{
    g_autofree char *plain = text ? g_strescape(text, NULL) : NULL;
    return plain ? json_string(plain) : json_null();
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? keep(g_strcompress(text)) : NULL;
}

static uint64_t number_at(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

static json_t *write_frames(const call_stack *stack)
{
    json_t *frames = json_array();
    for (size_t i = 0; stack && i < stack->count; i++) {
        const call_frame *frame = &stack->frames[i];
        json_array_append_new(frames,
                              json_pack("{s:o, s:o, s:i, s:i, s:i}", "file", escaped(frame->file),
                                        "function", escaped(frame->function), "line", frame->line,
                                        "users", frame->is_users, "own", frame == stack->own));
    }
    return frames;
}

static const call_stack *read_frames(const json_t *frames)
{
    size_t count = json_array_size(frames);
    if (count == 0)
        return NULL;
    call_stack *stack = keep(g_malloc0(sizeof *stack + count * sizeof(call_frame)));
    *stack = (call_stack){.count = count, .own = stack->frames, .callee = ""};
    for (size_t i = 0; i < count; i++) {
        const json_t *frame = json_array_get(frames, i);
        stack->frames[i] = (call_frame){.file = g_intern_string(text_at(frame, "file")),
                                        .function = text_at(frame, "function"),
                                        .line = (int)number_at(frame, "line"),
                                        .is_users = number_at(frame, "users")};
        if (number_at(frame, "own"))
            stack->own = &stack->frames[i];
    }
    return stack;
}

#define NUMBERS(DO)                                                                                \
    DO(kind, finding_kind)                                                                         \
    DO(excuse, finding_excuse)                                                                     \
    DO(source, source_kind)                                                                        \
    DO(count, size_t)                                                                              \
    DO(worst_ns, uint64_t)                                                                         \
    DO(total_ns, uint64_t)                                                                         \
    DO(growth.to, uint64_t)                                                                        \
    DO(is_ongoing, bool)                                                                           \
    DO(is_left_over, bool)

static json_t *write_finding(const finding *found, const doctor_style *style)
{
    json_t *facts = doctor_finding_json(found);
    g_autofree char *json = json_dumps(facts, JSON_COMPACT);
    json_decref(facts);
    g_autofree char *message = words_message(found);
    g_autofree char *text = found->excuse ? NULL : doctor_finding_text(found, style);
    json_t *object = json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "json", escaped(json),
                               "text", escaped(text), "message", escaped(message), "advice",
                               escaped(words_advice(found)), "subject", escaped(found->subject),
                               "testFile", escaped(found->test.file), "test",
                               escaped(found->test.name), "frames", write_frames(found->stack));
#define WRITE(field, type)                                                                         \
    json_object_set_new(object, #field, json_integer((json_int_t)found->field));
    NUMBERS(WRITE)
    return object;
}

static void read_finding(const json_t *object, doctor_actor teller, GPtrArray *findings)
{
    finding found = {.stack = read_frames(json_object_get(object, "frames")),
                     .subject = text_at(object, "subject"),
                     .actor = teller,
                     .test = {text_at(object, "testFile"), text_at(object, "test")},
                     .told = {text_at(object, "message"), text_at(object, "advice"),
                              text_at(object, "text"), text_at(object, "json")}};
#define READ(field, type) found.field = (type)number_at(object, #field);
    NUMBERS(READ)
    findings_add(findings, &found);
}

char *told_write(const diagnosis *found, const char *folder, bool has_colour, uint64_t now_ns)
{
    const doctor_style style = {.folder = folder, .has_colour = has_colour};
    const GPtrArray *lists[] = {found->findings, found->notes};
    if (found->findings->len + found->notes->len == 0)
        return g_strdup("");
    json_t *all = json_array();
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (guint i = 0; i < lists[list]->len; i++)
            json_array_append_new(all, write_finding(lists[list]->pdata[i], &style));
    json_t *report = json_pack("{s:I, s:o}", "at", (json_int_t)now_ns, "findings", all);
    char *text = json_dumps(report, JSON_COMPACT);
    if (!text)
        g_error("no memory for the report");
    json_decref(report);
    return text;
}

uint64_t told_read(const char *text, doctor_actor teller, GPtrArray *findings)
{
    json_t *report = json_loads(text, 0, NULL);
    const json_t *all = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(all); i++)
        read_finding(json_array_get(all, i), teller, findings);
    uint64_t made_ns = number_at(report, "at");
    json_decref(report);
    return made_ns;
}
