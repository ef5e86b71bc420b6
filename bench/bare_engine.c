/*
 * The floor under rondo: a program that only starts the engine and runs a file, with a console.log
 * and a setImmediate that is a bare call from C with a drain. The files in floors/ also use `host`,
 * which has the arguments and the functions below.
 * usage: bench-bare-engine FILE [ARGUMENT...]
 */
#include <JavaScriptCore/JavaScript.h>
#include <glib.h>
#include <stdio.h>

static const char prelude[] = "let queue = [], next = 0;"
                              "globalThis.setImmediate = (callback) => void queue.push(callback);"
                              "globalThis.console = { log: (line) => host.print(line + '\\n') };"
                              "() => {"
                              "  if (next === queue.length) return false;"
                              "  const callback = queue[next++];"
                              "  if (next === queue.length) queue = [], next = 0;"
                              "  callback();"
                              "  return true;"
                              "}";

static JSGlobalContextRef context;

static char *text_of(JSValueRef value)
{
    JSStringRef string = JSValueToStringCopy(context, value, NULL);
    size_t size = JSStringGetMaximumUTF8CStringSize(string);
    char *text = g_malloc(size);
    JSStringGetUTF8CString(string, text, size);
    JSStringRelease(string);
    return text;
}

static JSValueRef value_of(const char *text)
{
    JSStringRef string = JSStringCreateWithUTF8CString(text);
    JSValueRef value = JSValueMakeString(context, string);
    JSStringRelease(string);
    return value;
}

static _Noreturn void fail(const char *problem)
{
    fprintf(stderr, "bench-bare-engine: %s\n", problem);
    _Exit(1);
}

static char *contents_of(const char *path)
{
    char *text = NULL;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        fail(error->message);
    return text;
}

/* Frees the text first, so that a large one is not held while it runs. */
static JSValueRef evaluate(char *text)
{
    JSStringRef script = JSStringCreateWithUTF8CString(text);
    g_free(text);
    JSValueRef thrown = NULL;
    JSValueRef result = JSEvaluateScript(context, script, NULL, NULL, 1, &thrown);
    JSStringRelease(script);
    if (thrown)
        fail(text_of(thrown));
    return result;
}

/* A function of `host`. Each takes one or two strings. */
typedef JSValueRef host_function(const char *first, const char *second);

static JSValueRef compile_module(const char *path, const char *parameters)
{
    char *body = contents_of(path);
    char *text = g_strconcat("(function (", parameters, ") {", body, "\n})", NULL);
    g_free(body);
    return evaluate(text);
}

static JSValueRef read_file(const char *path, G_GNUC_UNUSED const char *unused)
{
    g_autofree char *text = contents_of(path);
    return value_of(text);
}

static JSValueRef write_file(const char *path, const char *text)
{
    GError *error = NULL;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, &error))
        fail(error->message);
    return JSValueMakeUndefined(context);
}

static JSValueRef is_of_kind(const char *path, const char *kind)
{
    GFileTest test = g_str_equal(kind, "file") ? G_FILE_TEST_IS_REGULAR : G_FILE_TEST_IS_DIR;
    return JSValueMakeBoolean(context, g_file_test(path, test));
}

static JSValueRef print(const char *text, G_GNUC_UNUSED const char *unused)
{
    if (fputs(text, stdout) < 0 || fflush(stdout) != 0)
        fail("cannot write the output");
    return JSValueMakeUndefined(context);
}

static struct host_entry {
    const char *name;
    host_function *run;
} host_entries[] = {
    {"compile", compile_module}, {"read", read_file}, {"write", write_file},
    {"is", is_of_kind},          {"print", print},
};

static JSValueRef call_host(G_GNUC_UNUSED JSContextRef caller, JSObjectRef function,
                            G_GNUC_UNUSED JSObjectRef receiver, size_t count,
                            const JSValueRef arguments[], G_GNUC_UNUSED JSValueRef *thrown)
{
    const struct host_entry *entry = JSObjectGetPrivate(function);
    g_autofree char *first = count > 0 ? text_of(arguments[0]) : g_strdup("");
    g_autofree char *second = count > 1 ? text_of(arguments[1]) : g_strdup("");
    return entry->run(first, second);
}

static JSObjectRef define(JSObjectRef owner, const char *name, JSObjectRef value)
{
    JSObjectSetPropertyForKey(context, owner, value_of(name), value, 0, NULL);
    return value;
}

static void define_host(char **arguments)
{
    JSObjectRef global = JSContextGetGlobalObject(context);
    JSObjectRef host = define(global, "host", JSObjectMake(context, NULL, NULL));
    JSObjectRef list = define(host, "args", JSObjectMakeArray(context, 0, NULL, NULL));
    for (unsigned i = 0; arguments[i]; i++)
        JSObjectSetPropertyAtIndex(context, list, i, value_of(arguments[i]), NULL);
    JSClassRef callable = JSClassCreate(&(JSClassDefinition){.callAsFunction = call_host});
    for (size_t i = 0; i < G_N_ELEMENTS(host_entries); i++)
        define(host, host_entries[i].name, JSObjectMake(context, callable, &host_entries[i]));
}

int main(int argc, char **argv)
{
    if (argc < 2)
        fail("name a file to run");
    context = JSGlobalContextCreate(NULL);
    define_host(argv + 1);
    JSObjectRef run_next = (JSObjectRef)evaluate(g_strdup(prelude));
    evaluate(contents_of(argv[1]));
    JSValueRef has_run, thrown = NULL;
    while ((has_run = JSObjectCallAsFunction(context, run_next, NULL, 0, NULL, &thrown)) &&
           JSValueToBoolean(context, has_run))
        continue;
    if (thrown)
        fail(text_of(thrown));
    _Exit(0);
}
