#include "embedded.h"
#include "loading_memory.h"

/* From tools/precompile.c: a row for each embedded text, of size 0 if it has no bytecode. */
extern const struct {
    uint32_t offset, size;
} bytecode_rows[];
extern const uint8_t bytecode_data[];

_Thread_local void (*embedded_listener)(size_t index);

js_value embedded_compile(const char *id)
{
    size_t index;
    if (!embedded_find(id, &index))
        return js_undefined();
    if (embedded_listener)
        embedded_listener(index);
    char url[EMBEDDED_URL_SIZE];
    js_compiled_script script = embedded_script(index, url);
    if (bytecode_rows[index].size == 0 || embedded_layout.engine_build != js_bytecode_version())
        return js_evaluate(js_string_from_utf8(script.text, script.text_size), url, 1);
    script.bytecode = bytecode_data + bytecode_rows[index].offset;
    script.bytecode_size = bytecode_rows[index].size;
    loading_memory_note(script.bytecode_size);
    return js_evaluate_compiled(&script);
}
