/* The scanner, for lib/internal/source/. */
#include "cache_edits.h"
#include "runtime/binding.h"
#include "source/marks.h"

#include <stdlib.h>

static source_text text_of(js_value string)
{
    js_text text = js_text_of(string);
    return (source_text){text.chars, text.length, text.wide};
}

static js_value string_like(source_text model, const void *units, size_t length)
{
    return model.is_wide ? js_string_from_utf16(units, length)
                         : js_string_from_latin1(units, length);
}

static bool describe_module(js_value result, const edited_source *edited)
{
    const GArray *links = edited->links;
    return js_set(result, "links", js_buffer_copy(links->data, links->len * sizeof(source_link))) &&
           js_set(result, "open", js_string(edited->open->str)) &&
           js_set(result, "close", js_string(edited->close->str)) &&
           js_set(result, "awaits", js_boolean(edited->awaits));
}

static js_value refuse_nesting(js_value name)
{
    g_autofree char *text =
        js_to_c_string(js_is_string(name) ? name : js_string("The source"), NULL);
    return text ? js_throw_error("RangeError", "%s is nested too deeply", text) : NULL;
}

static js_value describe(js_args args, source_kind kind, edited_source *edited)
{
    js_value source = js_arg(args, 0);
    if (edited->status == SOURCE_TOO_LARGE)
        return js_throw_out_of_memory();
    if (edited->status == SOURCE_TOO_DEEP)
        return refuse_nesting(js_arg(args, 2));
    if (edited->status != SOURCE_ACCEPTED)
        return js_undefined();
    js_text made = {g_steal_pointer(&edited->units), edited->length, js_text_of(source).wide};
    js_value text = made.chars ? js_string_taking(made) : source;
    if (!text || kind != SOURCE_MODULE)
        return text;
    js_value result = js_object();
    return js_set(result, "text", text) && describe_module(result, edited) ? result : NULL;
}

static bool misjudges(source_text literal, source_text pattern, source_text flags)
{
    source_text parts[] = {literal, pattern, flags};
    js_value strings[G_N_ELEMENTS(parts)];
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!(strings[i] = string_like(parts[i], parts[i].units, parts[i].length))) {
            js_take_exception();
            return false;
        }
    }
    return js_misjudges_regexp(strings[0], strings[1], strings[2]);
}

static js_value edit_as(js_args args, source_kind kind)
{
    char *host = js_to_c_string(js_arg(args, 1), NULL);
    if (!host)
        return NULL;
    edited_source edited =
        edit_cache_edit(text_of(js_arg(args, 0)), kind, host, misjudges, js_arg(args, 2));
    js_value result = describe(args, kind, &edited);
    edited_source_clear(&edited);
    free(host);
    return result;
}

static js_value edit_script(js_args args)
{
    return edit_as(args, SOURCE_SCRIPT);
}

static js_value edit_module_eval(js_args args)
{
    return edit_as(args, SOURCE_MODULE_EVAL);
}

static js_value edit_commonjs(js_args args)
{
    return edit_as(args, SOURCE_COMMONJS);
}

static js_value edit_module(js_args args)
{
    return edit_as(args, SOURCE_MODULE);
}

static js_value is_module(js_args args)
{
    return js_boolean(source_is_module(text_of(js_arg(args, 0))));
}

static js_value list_globals(js_args args)
{
    g_autoptr(GArray) globals = source_list_globals(text_of(js_arg(args, 0)));
    return globals ? js_buffer_copy(globals->data, globals->len * sizeof(source_global))
                   : js_throw_error("RangeError", "The script's declarations cannot be listed");
}

static js_value list_extents(js_args args)
{
    g_autoptr(GArray) extents = source_list_extents(text_of(js_arg(args, 0)));
    return js_buffer_copy(extents->data, extents->len * sizeof(source_extent));
}

static js_value as_written(js_args args)
{
    source_text piece = text_of(js_arg(args, 0));
    void *units = calloc(piece.length + 1, sizeof(uint16_t));
    if (!units)
        return js_throw_out_of_memory();
    js_value result = string_like(piece, units, marks_remove(piece, units));
    free(units);
    return result;
}

static bool add_marks(js_value exports)
{
    return js_set(exports, "MARK_OPEN", js_string(MARK_OPEN)) &&
           js_set(exports, "MARK_CLOSE", js_string(MARK_CLOSE));
}

static const binding_function functions[] = {
    {"editScript", edit_script},
    {"editCommonJs", edit_commonjs},
    {"editModule", edit_module},
    {"listGlobals", list_globals},
    {"listExtents", list_extents},
    {"isModule", is_module},
    {"asWritten", as_written},
    {"editModuleEval", edit_module_eval},
    {0},
};

BINDING("source", functions, add_marks);
