/* An entry is named by the hash of a text and its kind, in the folder of this scanner's version. */
#include "cache_edits.h"

#include "cache_code.h"
#include "cache_sealed.h"

#include <inttypes.h>

/* For less, writing the entry would cost more than a scan. */
enum { SMALLEST_TEXT = 16 << 10 };

static bool is_worth_keeping(source_text text, js_value name)
{
    if (text.length < SMALLEST_TEXT || !js_is_string(name))
        return false;
    g_autofree char *url = js_to_c_string(name, NULL);
    if (!url)
        js_take_exception();
    return url && code_cache_names_a_file(url) && code_cache_folder();
}

edited_source edit_cache_edit(source_text text, source_kind kind, const char *host,
                              source_judge *misjudges, js_value name)
{
    if (!is_worth_keeping(text, name))
        return source_edit(text, kind, host, misjudges);
    js_code_key seed = {{2 + kind, 1 + text.is_wide}};
    js_code_key key = sealed_hash(text.units, text.length << text.is_wide, seed);
    g_autofree char *path = g_strdup_printf("%s/%016" PRIx64 "%016" PRIx64 ".edits",
                                            code_cache_folder(), key.words[0], key.words[1]);
    js_kept_code kept;
    if (sealed_load(path, key, &kept)) {
        edited_source edited = source_edit_again(text, host, kept.bytes, kept.size);
        js_code_free((void *)kept.bytes);
        return edited;
    }
    edited_source edited = source_edit(text, kind, host, misjudges);
    if (edited.packed)
        sealed_save(path, key, (js_kept_code){edited.packed->data, edited.packed->len, 0});
    return edited;
}
