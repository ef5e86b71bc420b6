/*
 * Checks the engine, compiles the embedded modules to bytecode, and writes the table for
 * src/runtime/embedded_compile.c. A failed check fails the build. Bytecode only saves time, so an
 * engine that takes none does not.
 */
#include "engine/kept_code.h"
#include "runtime/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void require(bool condition, const char *problem)
{
    if (condition)
        return;
    fprintf(stderr, "precompile: %s\n", problem);
    _exit(EXIT_FAILURE);
}

/*
 * Bytecode is made of one text and run with another. A sum of 7 and 8 shows that it was the
 * bytecode that ran, and that the engine could read the text that it was given.
 */
#define PROOF(digit) "(function (shown) { return " digit " + +`${shown}`[6]; })(() => 8)"
enum { PROVEN = 15 };

static bool bytecode_runs(void)
{
    js_compiled_script script = {
        .url = "check", .text = PROOF("7"), .text_size = strlen(PROOF("7"))};
    if (!js_generate_bytecode(&script))
        return false;
    script.text = PROOF("0");
    return js_evaluate_compiled(&script) == js_int(PROVEN);
}

static js_kept_code stored;

static bool load_stored(js_code_key key, js_kept_code *code)
{
    (void)key;
    *code = stored;
    stored = (js_kept_code){0};
    return code->bytes != NULL;
}

static bool store_copy(js_code_key key, js_kept_code code)
{
    (void)key;
    stored = code;
    stored.bytes = memcpy(js_code_allocate(code.size), code.bytes, code.size);
    return true;
}

static bool runs_kept(const char *text)
{
    static const js_code_store store = {.load = load_stored, .save = store_copy};
    js_value source = js_string(text);
    return js_evaluate_kept(js_global(), source, "check", (js_code_key){{1, 2}}, &store) ==
           js_int(PROVEN);
}

/* A second engine has not compiled the script, so it must ask for it. */
static bool kept_code_runs(void)
{
    if (!js_can_keep_code() || !runs_kept(PROOF("7")))
        return false;
    js_save_code();
    js_stop();
    return stored.function_count == 1 && js_start(NULL) == NULL && runs_kept(PROOF("0"));
}

/* In a child, as an engine that lays its scripts out otherwise may crash on the attempt. */
static bool passes(bool (*check)(void))
{
    pid_t child = fork();
    if (child == 0) {
        /* The parent reports the same checks. */
        require(freopen("/dev/null", "w", stderr) != NULL, "cannot open /dev/null");
        _exit(js_start(NULL) == NULL && check() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status;
    require(child > 0 && waitpid(child, &status, 0) == child, "cannot try out bytecode");
    return status == 0;
}

static void check_engine(bool allows_warnings)
{
    const char *problem = js_start(NULL);
    if (problem)
        fprintf(stderr, "precompile: %s\n", problem);
    require(!problem, "cannot use this system's JavaScriptCore");
    require(allows_warnings || !js_checked_layout()->has_warnings,
            "rondo would give wrong answers on this JavaScriptCore. To build one that warns of "
            "them at each start, configure with -DRONDO_ALLOW_ENGINE_WARNINGS=ON");
}

static bool is_ascii_module(const js_compiled_script *script)
{
    for (size_t i = 0; i < script->text_size; i++)
        if (script->text[i] & 0x80)
            return false;
    return script->text[0] == '(';
}

typedef struct {
    size_t index, offset, size;
    const char *text;
} row;

static int by_text(const void *first, const void *second)
{
    const row *a = first, *b = second;
    return (a->text > b->text) - (a->text < b->text);
}

static int by_index(const void *first, const void *second)
{
    const row *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

/* The bytecode lies in the order that tools/embed.mjs has given the texts. */
static void write_rows(FILE *table, FILE *data, bool wanted)
{
    static const char padding[JS_BYTECODE_ALIGNMENT];
    char url[EMBEDDED_URL_SIZE];
    size_t count = embedded_id_count(), offset = 0;
    row *rows = calloc(count, sizeof *rows);
    require(rows != NULL, "out of memory");
    for (size_t i = 0; i < count; i++)
        rows[i] = (row){.index = i, .text = embedded_script(i, url).text};
    qsort(rows, count, sizeof *rows, by_text);
    for (row *each = rows; each < rows + count; each++) {
        js_compiled_script script = embedded_script(each->index, url);
        if (wanted && is_ascii_module(&script) && js_generate_bytecode(&script))
            fwrite(script.bytecode, 1, script.bytecode_size, data);
        size_t padding_size = -script.bytecode_size % JS_BYTECODE_ALIGNMENT;
        fwrite(padding, 1, padding_size, data);
        each->offset = offset;
        each->size = script.bytecode_size;
        offset += script.bytecode_size + padding_size;
    }
    qsort(rows, count, sizeof *rows, by_index);
    for (size_t i = 0; i < count; i++)
        fprintf(table, ".long %zu, %zu\n", rows[i].offset, rows[i].size);
    free(rows);
}

int main(int argc, char **argv)
{
    bool allows_warnings = argc == 3 && strcmp(argv[2], "--allow-warnings") == 0;
    require(argc == 2 + allows_warnings && chdir(argv[1]) == 0,
            "usage: precompile FOLDER [--allow-warnings]");
    bool wanted = passes(bytecode_runs);
    bool keeps_code = wanted && passes(kept_code_runs);
    check_engine(allows_warnings);
    if (!wanted)
        fputs("precompile: this engine takes no bytecode, so rondo will start more slowly\n",
              stderr);

    FILE *table = fopen("bytecode.S", "w"), *data = fopen("bytecode.bin", "w");
    require(table && data, "cannot create its files");
    fputs(
        ".section embedded,\"a\"\n.globl embedded_layout, bytecode_rows, bytecode_data\n.balign 4\n"
        "embedded_layout:\n",
        table);
    for (size_t i = 0; i < sizeof(js_layout); i++)
        fprintf(table, ".byte %u\n", ((const uint8_t *)js_checked_layout())[i]);
    fprintf(table, ".globl embedded_keeps_code\nembedded_keeps_code: .byte %d\n.balign 4\n",
            keeps_code);
    fputs("bytecode_rows:\n", table);
    write_rows(table, data, wanted);
    fprintf(table,
            ".balign %d\nbytecode_data: .incbin \"%s/bytecode.bin\"\n"
            ".section .note.GNU-stack,\"\",%%progbits\n",
            JS_BYTECODE_ALIGNMENT, argv[1]);
    bool has_failed = ferror(table) || ferror(data);
    require(!has_failed && fclose(table) == 0 && fclose(data) == 0, "cannot write its files");
    _exit(EXIT_SUCCESS);
}
