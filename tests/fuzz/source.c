/* The scanner takes any text, as each kind and width, and only ever adds marked text to a script.
 */
#include "source/marks.h"
#include "target.h"

#include <string.h>

static void check_packed(source_text text, const edited_source *edited)
{
    edited_source again =
        source_edit_again(text, "host", edited->packed->data, edited->packed->len);
    if (again.length != edited->length ||
        (edited->units && memcmp(again.units, edited->units, again.length << text.is_wide) != 0))
        g_error("the packed edits give another text");
    edited_source_clear(&again);
}

static void check(source_text text, source_kind kind, bool may_hold_marks)
{
    edited_source edited = source_edit(text, kind, "host", NULL);
    if (edited.units && !may_hold_marks) {
        g_autofree uint16_t *written = g_new(uint16_t, edited.length);
        size_t length =
            marks_remove((source_text){edited.units, edited.length, text.is_wide}, written);
        if (length != text.length ||
            (kind != SOURCE_MODULE && memcmp(written, text.units, length << text.is_wide) != 0))
            g_error("the text as written cannot be had back");
    }
    if (edited.packed)
        check_packed(text, &edited);
    edited_source_clear(&edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree uint16_t *wide = g_new(uint16_t, size + 1);
    /* Line separators, other spaces and surrogates all come up. */
    for (size_t i = 0; i < size; i++)
        wide[i] = bytes[i] < 0x80   ? bytes[i]
                  : bytes[i] < 0xc0 ? 0x1f80 + bytes[i]
                                    : 0xdb20 + bytes[i];
    bool may_hold_marks = memchr(bytes, MARK_OPEN[0], size) != NULL;
    for (source_kind kind = SOURCE_SCRIPT; kind <= SOURCE_MODULE_EVAL; kind++) {
        check((source_text){bytes, size, false}, kind, may_hold_marks);
        check((source_text){wide, size, true}, kind, may_hold_marks);
    }
    (void)source_is_module((source_text){bytes, size, false});
    return 0;
}
