/*
 * Declares what unofficial_table.h lists. A function is a pointer with the function's name, which
 * is filled in with the others of its feature: for CORE as the process starts, and for the rest by
 * the first unofficial_missing.
 *
 * The dynamic loader looks in the program before any library. So a stand-in, a function of rondo's
 * with the name of one that the engine imports, is called in its place: in every thread, context
 * and compiler tier, with nothing for a program to see.
 */
#ifndef RONDO_ENGINE_UNOFFICIAL_H
#define RONDO_ENGINE_UNOFFICIAL_H

#include "cpp_types.h"

#include <JavaScriptCore/JavaScript.h>
#include <glib.h>
#include <unicode/ucal.h>
#include <unicode/udat.h>
#include <unicode/ures.h>

typedef enum {
    FEATURE_CORE,
    /* Without these, programs would get other answers than Node's, so rondo warns. */
    FEATURE_DATES,
    FEATURE_ERRORS,
    FEATURE_ERROR_EDITS,
    FEATURE_HOST_ZONE,
    FEATURE_LOCALE,
    FEATURE_REFUSALS,
    FEATURE_REGEXP_LIMITS,
    /* These throw. */
    FEATURE_CONTEXTS,
    FEATURE_HEAP_DETAILS,
    FEATURE_LIVE_FRAMES,
    FEATURE_PARCELS,
    FEATURE_SHARED_LOANS,
    FEATURE_ZONE_CHANGES,
    /* These have another way, or only some engines need them. */
    FEATURE_BYTECODE,
    FEATURE_CANADIAN_DATES,
    FEATURE_COLLECTION_TIMES,
    FEATURE_FORKS,
    FEATURE_JOB_QUEUES,
    FEATURE_JOBS_2_48,
    FEATURE_KEPT_CODE,
    FEATURE_LENT_STRINGS,
    FEATURE_MAIN_STACK,
    FEATURE_NAMED_KEYS,
    FEATURE_NUMBERED_JOBS,
    FEATURE_RESERVE_PROBE,
    FEATURE_SUBVIEWS,
    FEATURE_WASM_HALTING,
    FEATURE_ZONE_NOTICE,
    FEATURE_ZONE_RULES,
    FEATURE_COUNT
} engine_feature;

/* The first symbol of the feature that this engine lacks, or NULL if all can now be used. */
const char *unofficial_missing(engine_feature);
/* The same, but false with an error that names the symbol. */
bool unofficial_require(engine_feature);
/* Whether the engine calls the feature's stand-ins. It searches the engine's imports each time. */
bool unofficial_is_called(engine_feature);
/* NULL, or why this engine cannot be used at all. Nothing may touch the engine before this. */
const char *unofficial_start(void);
/* Warns of each feature that would give wrong answers, naming a symbol. False if it has warned. */
bool unofficial_check(void);
void unofficial_warn(engine_feature, const char *cause, const char *name);

/* The library's own function, for its stand-in to call. */
#define ORIGINAL(name)                                                                             \
    (G_LIKELY(original_of_##name)                                                                  \
         ? original_of_##name                                                                      \
         : (unofficial_missing((engine_feature)feature_of_##name), original_of_##name))

typedef js_value host_function(JSContextRef global, const call_frame *frame);
/* Adds a quote of the source to a message. The result goes through a first, hidden argument. */
typedef wtf_string **quote_appender(wtf_string **result, wtf_string *const *message,
                                    wtf_string_view source, uint16_t type, int exactness);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
/* The label keeps a pointer from standing in for the C function whose name it has. */
#define FUNCTION(feature, result, name, parameters, ...)                                           \
    extern result(*name) parameters __asm__("unofficial_" #name);
#define ADDRESS(feature, name, ...) extern const void *name;
#define STAND_IN(feature, result, name, parameters, symbol)                                        \
    result name parameters __asm__(symbol) __attribute__((used, visibility("default")));           \
    extern result(*original_of_##name) parameters;                                                 \
    enum { feature_of_##name = FEATURE_##feature };
#ifdef __x86_64__
#define OR_STAND_IN STAND_IN
#else
/* Some have no body here, and the engine has only one of a function's forms to link to. */
#define OR_STAND_IN(feature, result, name, parameters, symbol)                                     \
    __attribute__((weak)) STAND_IN(feature, result, name, parameters, symbol)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
#include "unofficial_table.h"

#endif
