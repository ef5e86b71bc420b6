/* Starting and stopping a thread's engine, and running source text in it. */
#include "internals.h"

#include <jsc/jsc.h>
#include <pthread.h>
#include <signal.h>

_Thread_local engine_state engine;

void js_expect_short_run(void)
{
    engine.expects_short_run = true;
}

/*
 * At the default of 1,000, a tool such as tsc spends nearly half its time optimizing code that is
 * only warm. Code that is really hot still reaches each tier, some milliseconds later.
 */
static void delay_optimizing(void)
{
    int threshold = engine.expects_short_run ? 15000 : 10000;
    jsc_options_set_int("thresholdForOptimizeAfterWarmUp", threshold);
    jsc_options_set_int("thresholdForOptimizeAfterLongWarmUp", threshold);
    jsc_options_set_int("thresholdForOptimizeSoon", threshold);
    if (engine.expects_short_run)
        jsc_options_set_int("thresholdForFTLOptimizeAfterWarmUp", 500000);
    else /* Code with many untaken branches waits out the threshold again, by default five times. */
        jsc_options_set_uint("maximumOptimizationDelay", 1);
}

static void configure_process(void)
{
    JSConfigureSignalForGC(PAUSE_SIGNAL);
    /* Without a main run loop, the collector's full-collection timer crashes. */
    internals_initialize_main_thread();
    locale_follow_environment();
    /* Tail calls would drop frames from the stacks of strict code. */
    jsc_options_set_boolean("useTailCalls", FALSE);
    jsc_options_set_boolean("useSharedArrayBuffer", TRUE);
    jsc_options_set_boolean("useExplicitResourceManagement", TRUE);
    /* The size of a thread's stack is what limits its calls. */
    jsc_options_set_uint("maxPerThreadStackUsage", 1U << 30);
    /* At the default of 170 the top tier compiles the same callees into caller after caller. */
    jsc_options_set_uint("maximumFunctionForCallInlineCandidateBytecodeCostForFTL", 80);
    /* At the default of 500, start-up alone wakes the compiler, for code that never runs again. */
    jsc_options_set_int("thresholdForJITAfterWarmUp", 2500);
    /* The heap would grow to twice what is live, or four times on a machine with 16 GB. */
    jsc_options_set_uint("aggressiveHeapThresholdInMB", G_MAXUINT32);
    jsc_options_set_double("smallHeapGrowthFactor", 1.6);
    /* At the default of 1 MB, a small program is collected every few thousand awaits. */
    jsc_options_set_uint("smallHeapSize", 4 << 20);
    /* Otherwise each sample would throw away the optimized code that it interrupts. */
    if (engine.sampler)
        jsc_options_set_boolean("usePollingTraps", TRUE);
    delay_optimizing();
    if (engine.has_no_threads)
        jsc_options_set_boolean("useConcurrentJIT", FALSE);
    /* A stall is sampled in a forked copy, which would wait for a collection's other threads. */
    if (engine.has_no_threads || engine.sampler) {
        jsc_options_set_boolean("useConcurrentGC", FALSE);
        jsc_options_set_uint("numberOfGCMarkers", 1);
    }
}

static void create_first_context(void)
{
    configure_process();
    engine.is_first = true;
    engine.context = JSGlobalContextCreate(NULL);
}

static void start_process(void)
{
    address_space_reserve(create_first_context);
}

const char *js_start(const js_layout *known)
{
    static pthread_once_t configured = PTHREAD_ONCE_INIT, guarded = PTHREAD_ONCE_INIT;

    const char *problem = unofficial_start();
    /* The engine takes the thread's GLib context when it is first touched. */
    if (!problem)
        problem = chores_start();
    if (problem)
        return problem;
    pthread_once(&configured, start_process);
    if (!engine.context)
        engine.context = JSGlobalContextCreate(NULL);
    engine.vm = JSContextGetGroup(engine.context);
    /* Releasing the outermost lock runs microtasks, so it is held for the engine's whole life. */
    JSLock(engine.context);
    halting_update();
    pthread_once(&guarded, faults_start);
    return internals_check(known);
}

void js_stop(void)
{
    if (engine.context) {
        /* The engine collects once more as it goes. */
        engine.heap_limit.size = 0;
        /* Unlocking would run them. */
        if (engine_is_halted())
            halting_abandon_microtasks();
        JSUnlock(engine.context);
        JSGlobalContextRelease(engine.context);
    }
    engine = (engine_state){0};
    natives_stop();
    chores_stop();
}

/* 2.50 keeps to the standard, and 2.54 does not. */
bool js_hurries_finally(void)
{
    return jsc_get_major_version() > 2 || jsc_get_minor_version() > 50;
}

js_value js_global(void)
{
    return JSContextGetGlobalObject(engine.context);
}

typedef struct {
    JSStringRef source, url;
} script;

static bool script_open(script *opened, js_value source, const char *url)
{
    js_value name = source ? js_string(url) : NULL;
    if (!name)
        return false;
    js_value thrown = NULL;
    opened->source = JSValueToStringCopy(engine.context, source, &thrown);
    if (thrown) {
        js_throw(thrown);
        return false;
    }
    opened->url = JSValueToStringCopy(engine.context, name, NULL);
    return true;
}

static void script_close(script *opened)
{
    JSStringRelease(opened->source);
    JSStringRelease(opened->url);
}

js_value engine_evaluate(JSContextRef context, js_value source, const char *url, int first_line)
{
    script code;
    if (!script_open(&code, source, url))
        return NULL;
    js_value thrown = NULL;
    js_value result = JSEvaluateScript(context, code.source, NULL, code.url, first_line, &thrown);
    script_close(&code);
    return result_or_throw(result, thrown);
}

js_value js_evaluate(js_value source, const char *url, int first_line)
{
    return engine_evaluate(engine.context, source, url, first_line);
}

bool js_check_syntax(js_value source, const char *url, int first_line)
{
    script code;
    if (!script_open(&code, source, url))
        return false;
    js_value thrown = NULL;
    JSCheckScriptSyntax(engine.context, code.source, code.url, first_line, &thrown);
    script_close(&code);
    return result_or_throw(js_undefined(), thrown);
}

void js_collect_garbage(void)
{
    JSSynchronousGarbageCollectForDebugging(engine.context);
}

void js_on_unhandled_rejection(js_value listener)
{
    JSGlobalContextSetUnhandledRejectionCallback(engine.context, (JSObjectRef)listener, NULL);
}
