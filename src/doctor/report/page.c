/* The page holds the JSON report, and what only a picture needs. viewer/report/data.ts has both. */
#include "page.h"

#include "excerpt.h"
#include "json.h"
#include "words.h"

#include <string.h>

#define MARKER "<!--report-->"

enum { LINES_AROUND = 3, MAX_EXCERPTS = 300 };

/* A list of places, each of which is in it once. */
typedef struct {
    json_t *list;
    GHashTable *indexes;
} place_list;

static place_list place_list_new(void)
{
    return (place_list){json_array(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static json_t *place_list_finish(place_list *self)
{
    g_hash_table_unref(self->indexes);
    return self->list;
}

/* Takes over `key`. If it is new, `*added` is its entry, for the caller to complete. */
static size_t place_index(place_list *self, char *key, const call_frame *place, json_t **added)
{
    gpointer index = NULL;
    bool is_known = g_hash_table_lookup_extended(self->indexes, key, NULL, &index);
    if (!is_known)
        index = GSIZE_TO_POINTER(json_array_size(self->list));
    g_hash_table_insert(self->indexes, key, index);
    *added = is_known ? NULL : with_place(json_object(), place);
    if (*added)
        json_array_append_new(self->list, *added);
    return GPOINTER_TO_SIZE(index);
}

/* ---- Source. A page is passed around, so it has only the lines that it shows. ---- */

static void add_excerpt(place_list *excerpts, const call_frame *place)
{
    json_t *added = NULL;
    if (json_array_size(excerpts->list) < MAX_EXCERPTS)
        place_index(excerpts, g_strdup_printf("%d %s", place->line, place->file), place, &added);
    if (!added)
        return;
    g_auto(excerpt) code = excerpt_read(place->file, place->text, place->line, LINES_AROUND);
    json_t *lines = json_array();
    for (guint i = 0; i < code.lines->len; i++)
        json_array_append_new(lines, text_or_null(code.lines->pdata[i]));
    json_object_set_new(added, "first", json_integer(code.first_line));
    json_object_set_new(added, "lines", lines);
}

static json_t *excerpts_json(const diagnosis *found)
{
    place_list excerpts = place_list_new();
    for (guint i = 0; i < found->findings->len; i++) {
        const finding *next = found->findings->pdata[i];
        if (next->stack)
            add_excerpt(&excerpts, next->stack->own);
    }
    for (guint i = 0; i < found->waits->len; i++)
        add_excerpt(&excerpts, g_array_index(found->waits, timed_wait, i).place->own);
    for (guint i = 0; i < found->blocked->len; i++) {
        const call_stack *stack = g_array_index(found->blocked, blocked_stack, i).stack;
        for (size_t depth = 0; stack && depth < stack->count; depth++)
            if (stack->frames[depth].is_users)
                add_excerpt(&excerpts, &stack->frames[depth]);
    }
    return place_list_finish(&excerpts);
}

/* ---- Charts ---- */

static json_t *history_json(const run_series *series)
{
    json_t *delay = json_array(), *memory = json_array();
    for (size_t i = 0; i < series->count; i++) {
        json_array_append_new(delay, ms_of(series->steps[i].delay_ns));
        json_array_append_new(memory, json_integer((json_int_t)series->steps[i].memory_bytes));
    }
    return json_pack("{s:o, s:o, s:o}", "stepMs", ms_of(series->step_ns), "delay", delay, "memory",
                     memory);
}

static json_t *frame_index(place_list *frames, const call_frame *frame)
{
    json_t *added = NULL;
    char *key = g_strdup_printf("%d %d %p %s", frame->line, frame->function_end,
                                (const void *)frame->file, frame->function);
    size_t index = place_index(frames, key, frame, &added);
    if (added) {
        json_object_set_new(added, "functionEnd", json_integer(frame->function_end));
        json_object_set_new(added, "isUsers", json_boolean(frame->is_users));
    }
    return json_integer((json_int_t)index);
}

static json_t *blocked_json(const GArray *blocked)
{
    static const char *const uses[] = {[BLOCKED_AT_WORK] = "work",
                                       [BLOCKED_LOADING] = "loading",
                                       [BLOCKED_ELSEWHERE] = "elsewhere"};
    place_list frames = place_list_new();
    json_t *stacks = json_array();
    for (guint i = 0; i < blocked->len; i++) {
        const blocked_stack *next = &g_array_index(blocked, blocked_stack, i);
        const call_stack *stack = next->stack;
        json_t *path = json_array();
        for (size_t depth = stack ? stack->count : 0; depth > 0; depth--)
            json_array_append_new(path, frame_index(&frames, &stack->frames[depth - 1]));
        const char *callee = stack && stack->callee_role != FRAME_PROBE ? stack->callee : "";
        json_array_append_new(stacks, json_pack("{s:o, s:o, s:s, s:o}", "path", path, "callee",
                                                text_or_null(callee), "use", uses[next->use], "ms",
                                                ms_of(next->ns)));
    }
    return json_pack("{s:o, s:o}", "frames", place_list_finish(&frames), "stacks", stacks);
}

/* ---- The page ---- */

static char *picture_json(const diagnosis *found, const doctor_style *style, const char *title)
{
    json_t *titles = json_array();
    for (guint i = 0; i < found->findings->len; i++)
        json_array_append_new(titles, text_or_null(words_related_title(found->findings->pdata[i])));
    json_t *picture = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o}", "title", text_or_null(title), "folder",
        text_or_null(style->folder), "relatedTitles", titles, "excerpts", excerpts_json(found),
        "history", history_json(found->series), "blocked", blocked_json(found->blocked));
    char *text = json_dumps(picture, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (!text)
        g_error("no memory for the report");
    json_decref(picture);
    return text;
}

char *doctor_report_page(const diagnosis *found, const doctor_style *style, const char *template,
                         const char *title)
{
    const char *marker = strstr(template, MARKER);
    g_assert(marker);

    g_autofree char *report = doctor_report_json(found, style);
    g_autofree char *picture = picture_json(found, style, title);
    g_autoptr(GString) data = g_string_new(NULL);
    g_string_printf(data, "{\"report\":%s,\"picture\":%s}", report, picture);
    /* JSON has "<" only in strings, where the escape means the same and cannot end the script. */
    g_string_replace(data, "<", "\\u003c", 0);
    return g_strdup_printf("%.*s<script type=\"application/x-rondo-report\">%s</script>%s",
                           (int)(marker - template), template, data->str, marker + strlen(MARKER));
}
