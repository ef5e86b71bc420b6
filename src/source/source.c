#include "source.h"

#include "async_edits.h"
#include "hoisting.h"
#include "regexp_edits.h"

#include <stdlib.h>
#include <string.h>

_Noreturn void decline(scanner *self, source_status why)
{
    self->result->status = why;
    longjmp(self->on_decline, 1);
}

const char *spell_in_ascii(scanner *self, token name)
{
    g_autoptr(GString) ascii = g_string_new(NULL);
    const char *spelt = scopes_spell(&self->scopes, name);
    if (!g_utf8_validate(spelt, -1, NULL))
        return "\\";
    for (const char *at = spelt; *at; at = g_utf8_next_char(at))
        g_string_append_printf(ascii, g_utf8_get_char(at) < 0x80 ? "%c" : "\\u{%x}",
                               g_utf8_get_char(at));
    return edits_text(&self->edits, "%s", ascii->str);
}

static void scan_from_start(scanner *self, list_state *top)
{
    *self->function =
        (function_state){.is_async = self->kind == SOURCE_MODULE, .is_top_level = true};
    *top = (list_state){0};
    self->arrow_end = self->unseparated_start = UINT32_MAX;
    self->token = (token){0};
    advance(self);
    source_global directives = {GLOBAL_DIRECTIVES, {0, scan_statements(self, top)}};
    if (self->globals)
        g_array_append_val(self->globals, directives);
    bool is_script = self->kind == SOURCE_SCRIPT || self->kind == SOURCE_MODULE_EVAL;
    if (self->token.kind != TOKEN_END || (top->has_using && is_script))
        decline(self, SOURCE_INVALID);
}

static void scan_program(scanner *self)
{
    function_state function;
    list_state top;
    self->function = &function;
    scan_from_start(self, &top);
    /* An import holds for the code before it too. */
    if (self->has_late_import) {
        scopes_restart(&self->scopes);
        g_array_set_size(self->edits.list, 0);
        g_array_set_size(self->result->links, 0);
        scan_from_start(self, &top);
    }
    if (self->kind == SOURCE_MODULE)
        finish_module(self, &top);
    self->function = NULL;
}

static void scan_until_declined(scanner *self)
{
    if (setjmp(self->on_decline) == 0)
        scan_program(self);
}

/* Every edit of a script has one of these. */
static bool may_need_edits(const lexer *text)
{
    static const char *const signs[] = {"async", "import", "eval", "using", "**", "Promise"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (memmem(text->bytes, text->length, signs[i], strlen(signs[i])))
            return true;
    return may_have_set_flag(text);
}

static edited_source empty_result(void)
{
    return (edited_source){.links = g_array_new(FALSE, FALSE, sizeof(source_link)),
                           .open = g_string_new(NULL),
                           .close = g_string_new(NULL)};
}

/* After it come the links, the two texts and the edits. */
typedef struct {
    uint32_t link_count, open_length, close_length, awaits;
} packed_head;

static GByteArray *pack(const edited_source *result, const edits *changes)
{
    packed_head head = {result->links->len, result->open->len, result->close->len, result->awaits};
    GByteArray *packed = g_byte_array_new();
    g_byte_array_append(packed, (const guint8 *)&head, sizeof head);
    g_byte_array_append(packed, (const guint8 *)result->links->data,
                        head.link_count * sizeof(source_link));
    g_byte_array_append(packed, (const guint8 *)result->open->str, head.open_length);
    g_byte_array_append(packed, (const guint8 *)result->close->str, head.close_length);
    edits_pack(changes, packed);
    return packed;
}

edited_source source_edit_again(source_text text, const char *host, const void *packed, size_t size)
{
    packed_head head;
    memcpy(&head, packed, sizeof head);
    const char *links = (const char *)packed + sizeof head;
    const char *open = links + head.link_count * sizeof(source_link);
    const char *close = open + head.open_length;
    edited_source result = empty_result();
    g_array_append_vals(result.links, links, head.link_count);
    g_string_append_len(result.open, open, head.open_length);
    g_string_append_len(result.close, close, head.close_length);
    result.awaits = head.awaits;

    edits changes;
    edits_open(&changes);
    edits_unpack(&changes, close + head.close_length, (const char *)packed + size);
    if (!edits_apply(&changes, text, host, &result))
        result.status = SOURCE_TOO_LARGE;
    edits_close(&changes);
    return result;
}

/* With no host, it only scans. Returns whether the text redeclares a name of the wrapper. */
static bool scan(source_text text, source_kind kind, const char *host, source_judge *misjudges,
                 edited_source *result, GArray *globals, GArray *extents)
{
    *result = empty_result();
    scanner self = {.kind = kind,
                    .misjudges = misjudges,
                    .result = result,
                    .globals = globals,
                    .extents = extents};
    if (!lexer_open(&self.lexer, text, kind)) {
        result->status = SOURCE_TOO_LARGE;
        return false;
    }
    if (!host || kind == SOURCE_MODULE || kind == SOURCE_MODULE_EVAL ||
        may_need_edits(&self.lexer)) {
        edits_open(&self.edits);
        scopes_open(&self.scopes, text);
        self.hoisted = g_array_new(FALSE, FALSE, sizeof(hoisted_name));
        scan_until_declined(&self);
        if (host && result->status == SOURCE_ACCEPTED) {
            if (!edits_apply(&self.edits, text, host, result))
                result->status = SOURCE_TOO_LARGE;
            else if (!self.has_asked_judge)
                result->packed = pack(result, &self.edits);
        }
        g_clear_pointer(&self.arrow_starts, g_hash_table_unref);
        g_array_unref(self.hoisted);
        scopes_close(&self.scopes);
        edits_close(&self.edits);
    }
    lexer_close(&self.lexer);
    return self.redeclares_wrapper;
}

edited_source source_edit(source_text text, source_kind kind, const char *host,
                          source_judge *misjudges)
{
    edited_source result;
    scan(text, kind, host, misjudges, &result, NULL, NULL);
    return result;
}

void edited_source_clear(edited_source *edited)
{
    free(edited->units);
    g_clear_pointer(&edited->packed, g_byte_array_unref);
    g_array_unref(edited->links);
    g_string_free(edited->open, TRUE);
    g_string_free(edited->close, TRUE);
}

GArray *source_list_globals(source_text text)
{
    edited_source result;
    GArray *globals = g_array_new(FALSE, FALSE, sizeof(source_global));
    scan(text, SOURCE_SCRIPT, NULL, NULL, &result, globals, NULL);
    if (result.status != SOURCE_ACCEPTED)
        g_clear_pointer(&globals, g_array_unref);
    edited_source_clear(&result);
    return globals;
}

static int compare_ends(gconstpointer first, gconstpointer second)
{
    const source_extent *a = first, *b = second;
    return (a->range.end > b->range.end) - (a->range.end < b->range.end);
}

GArray *source_list_extents(source_text text)
{
    edited_source result;
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(source_extent));
    scan(text, source_is_module(text) ? SOURCE_MODULE : SOURCE_COMMONJS, NULL, NULL, &result, NULL,
         extents);
    edited_source_clear(&result);
    g_array_sort(extents, compare_ends); /* some text is read twice */
    return extents;
}

bool source_is_module(source_text text)
{
    edited_source result;
    bool redeclares_wrapper = scan(text, SOURCE_COMMONJS, NULL, NULL, &result, NULL, NULL);
    source_status as_commonjs = result.status;
    edited_source_clear(&result);
    if (as_commonjs != SOURCE_INVALID && !redeclares_wrapper)
        return as_commonjs == SOURCE_HAS_MODULE_SYNTAX;
    scan(text, SOURCE_MODULE, NULL, NULL, &result, NULL, NULL);
    bool is_module = result.status == SOURCE_ACCEPTED || result.links->len > 0;
    edited_source_clear(&result);
    return is_module;
}
