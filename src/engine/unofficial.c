/* Binds the symbols of unofficial_table.h, and says which of them this engine lacks or bypasses. */
#include "unofficial.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#define FUNCTION(feature, result, name, ...) __typeof__(name)(name);
#define ADDRESS(feature, name, ...) __typeof__(name)(name);
#define STAND_IN(feature, result, name, ...) __typeof__(original_of_##name) original_of_##name;
#define OR_STAND_IN STAND_IN
#include "unofficial_table.h"

enum { MOST_SPELLINGS = 2 };

typedef struct {
    engine_feature feature;
    bool is_other_form;   /* of the row before it */
    const void *stand_in; /* naming it here also links it into every program */
    void *pointer;        /* to the variable that takes its address */
    const char *spellings[MOST_SPELLINGS];
} symbol;

#define FUNCTION(feature, result, name, parameters, ...) ADDRESS(feature, name, __VA_ARGS__)
#define ADDRESS(feature, name, ...)                                                                \
    {FEATURE_##feature, false, NULL, (void *)&(name), {__VA_ARGS__}},
#define STAND_IN(feature, result, name, parameters, spelling)                                      \
    {FEATURE_##feature, false, (const void *)(name), (void *)&original_of_##name, {spelling}},
#define OR_STAND_IN(feature, result, name, parameters, spelling)                                   \
    {FEATURE_##feature, true, (const void *)(name), (void *)&original_of_##name, {spelling}},
static const symbol symbols[] = {
#include "unofficial_table.h"
};

static const char *const wrong_answers[FEATURE_COUNT] = {
    [FEATURE_DATES] = "dates may be read, or follow TZ, otherwise than in Node",
    [FEATURE_ERRORS] = "the language's own errors may differ from Node's in message and stack",
    [FEATURE_ERROR_EDITS] = "the language's own errors may keep the engine's message and stack",
    [FEATURE_HOST_ZONE] = "a TZ that is not a zone's name, such as JST-9, may be taken for UTC",
    [FEATURE_LOCALE] = "Intl takes en-US for the default locale",
    [FEATURE_REFUSALS] = "the error of a refused write or delete may not name its property",
    [FEATURE_REGEXP_LIMITS] =
        "a regular expression may fail on long text, or ignore case otherwise than in Node",
};

static void bind_symbol(const symbol *wanted)
{
    void *address = NULL;
    for (size_t i = 0; !address && i < MOST_SPELLINGS && wanted->spellings[i]; i++)
        address = dlsym(RTLD_NEXT, wanted->spellings[i]);
    memcpy(wanted->pointer, (const void *)&address, sizeof address);
}

static bool is_present(const symbol *wanted)
{
    void *address;
    memcpy((void *)&address, wanted->pointer, sizeof address);
    return address != NULL;
}

static bool is_lacking(const symbol *row)
{
    const symbol *next = row + 1;
    bool has_other_form =
        next < symbols + G_N_ELEMENTS(symbols) && next->is_other_form && is_present(next);
    return !row->is_other_form && !is_present(row) && !has_other_form;
}

const char *unofficial_missing(engine_feature feature)
{
    static gsize is_bound[FEATURE_COUNT];
    static const char *missing[FEATURE_COUNT];

    if (g_once_init_enter(&is_bound[feature])) {
        for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
            if (symbols[i].feature == feature)
                bind_symbol(&symbols[i]);
        for (size_t i = 0; i < G_N_ELEMENTS(symbols) && !missing[feature]; i++)
            if (symbols[i].feature == feature && is_lacking(&symbols[i]))
                missing[feature] = symbols[i].spellings[0];
        g_once_init_leave(&is_bound[feature], true);
    }
    return missing[feature];
}

bool unofficial_require(engine_feature feature)
{
    const char *missing = unofficial_missing(feature);
    return !missing || js_throw_error("Error", "this JavaScriptCore lacks %s", missing);
}

const char *unofficial_start(void)
{
    const char *missing = unofficial_missing(FEATURE_CORE);
    static char *problem;
    if (missing && !problem)
        problem = g_strconcat("it lacks ", missing, NULL);
    return problem;
}

/* ---- Whether the engine calls a stand-in ---- */

static uintptr_t dynamic_entry(const struct link_map *library, int tag)
{
    for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* On some processors the loader leaves the entry as an offset. */
static const void *dynamic_table(const struct link_map *library, int tag)
{
    uintptr_t place = dynamic_entry(library, tag);
    return (const void *)(place < library->l_addr ? library->l_addr + place : place);
}

static bool is_imported(const struct link_map *library, int tag, int size_tag, const symbol *wanted)
{
    const ElfW(Sym) *entries = dynamic_table(library, DT_SYMTAB);
    const char *names = dynamic_table(library, DT_STRTAB);
    const ElfW(Rela) *slots = dynamic_table(library, tag);
    size_t count = dynamic_entry(library, size_tag) / sizeof *slots;
    /* Those that name no symbol come first. */
    for (size_t i = tag == DT_RELA ? dynamic_entry(library, DT_RELACOUNT) : 0; i < count; i++) {
        const char *name = names + entries[ELF64_R_SYM(slots[i].r_info)].st_name;
        const void *slot = (const void *)(library->l_addr + slots[i].r_offset);
        if (strcmp(name, wanted->spellings[0]) == 0)
            return memcmp(slot, wanted->pointer, sizeof(void *)) != 0;
    }
    return false;
}

/*
 * The engine must have a slot for the loader to fill, and it must not hold the original. An engine
 * that was linked with -Bsymbolic has none for its own functions.
 */
static bool is_reached(const symbol *stand_in)
{
    Dl_info info;
    struct link_map *library;
    return dladdr1((const void *)JSLock, &info, (void **)&library, RTLD_DL_LINKMAP) &&
           (is_imported(library, DT_JMPREL, DT_PLTRELSZ, stand_in) ||
            is_imported(library, DT_RELA, DT_RELASZ, stand_in));
}

static const char *bypassed(engine_feature feature)
{
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (symbols[i].feature == feature && symbols[i].stand_in && is_present(&symbols[i]) &&
            !is_reached(&symbols[i]))
            return symbols[i].spellings[0];
    return NULL;
}

bool unofficial_is_called(engine_feature feature)
{
    return !unofficial_missing(feature) && !bypassed(feature);
}

void unofficial_warn(engine_feature feature, const char *cause, const char *name)
{
    static atomic_bool has_warned[FEATURE_COUNT];
    if (!atomic_exchange(&has_warned[feature], true))
        (void)fprintf(stderr, "rondo: warning: %s, as this JavaScriptCore %s %s\n",
                      wrong_answers[feature], cause, name);
}

bool unofficial_check(void)
{
    bool is_sound = true;
    for (engine_feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!wrong_answers[feature])
            continue;
        const char *missing = unofficial_missing(feature);
        const char *name = missing ? missing : bypassed(feature);
        if (name)
            unofficial_warn(feature, missing ? "lacks" : "does not call rondo's", name);
        is_sound &= !name;
    }
    return is_sound;
}
