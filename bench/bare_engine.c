/*
 * The floor under rondo: a program that only starts the engine and runs a file, with a console.log
 * and a setImmediate that is a bare call from C with a drain.
 */
#include <JavaScriptCore/JavaScript.h>
#include <glib.h>
#include <stdio.h>

static const char prelude[] =
    "let queue = [], next = 0, lines = '';"
    "globalThis.setImmediate = (callback) => void queue.push(callback);"
    "globalThis.console = { log: (line) => void (lines += line + '\\n') };"
    "globalThis.output = () => lines;"
    "() => {"
    "  if (next === queue.length) return false;"
    "  const callback = queue[next++];"
    "  if (next === queue.length) queue = [], next = 0;"
    "  callback();"
    "  return true;"
    "}";

static JSValueRef evaluate(JSContextRef context, const char *text)
{
    JSStringRef script = JSStringCreateWithUTF8CString(text);
    JSValueRef result = JSEvaluateScript(context, script, NULL, NULL, 1, NULL);
    JSStringRelease(script);
    return result;
}

int main(int argc, char **argv)
{
    g_autofree char *program = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &program, NULL, NULL))
        return 2;
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    JSObjectRef run_next = (JSObjectRef)evaluate(context, prelude);
    if (!run_next || !evaluate(context, program))
        return 1;
    for (JSValueRef has_run;
         (has_run = JSObjectCallAsFunction(context, run_next, NULL, 0, NULL, NULL)) &&
         JSValueToBoolean(context, has_run);)
        continue;
    char output[64];
    JSStringGetUTF8CString(JSValueToStringCopy(context, evaluate(context, "output()"), NULL),
                           output, sizeof output);
    _Exit(fputs(output, stdout) < 0 || fflush(stdout) != 0);
}
