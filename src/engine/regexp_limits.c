/*
 * The engine gives up on a regular expression that repeats a group too often, and says "no match"
 * with no sign of having done so. rondo notices, and a second matcher settles the result:
 *
 * - When its interpreter has used up `maxRegExpStackSize`. rondo sees that memory being reserved.
 * - At a fixed count of rounds, which takes time to reach. So any "no match" that took as long is
 *   suspect. The clock decides only who answers, never what.
 *
 * The engine calls its own exported functions through the dynamic linker, so rondo defines five of
 * them and passes each call on. That is beneath every method and tier, in every thread and context.
 * The code of any other pattern is not touched. Where those calls are not seen,
 * lib/internal/regexp_guard.js asks about each slow "no match".
 */
#include "internals.h"
#include "regexp_reader.h"

/* While the self-check runs, the second matcher settles every result. */
static _Thread_local struct {
    bool is_on, saw_memory, has_failed;
    unsigned settled;
} check;

static _Thread_local bool is_settling;

static bool has_pair(regexp_text source, char first, const char *seconds)
{
    for (regexp_reader text = {source, 0}; has_more(&text); text.at++)
        if (peek(&text, 0) == (uint8_t)first && is_one_of(peek(&text, 1), seconds))
            return true;
    return false;
}

/* A class of strings is a group to the engine. */
static bool may_repeat_group(regexp_text source, uint16_t flags)
{
    return flags & REGEXP_SETS || has_pair(source, ')', "*+{");
}

static void throw_too_large(void)
{
    js_throw_error("RangeError", "Maximum call stack size exceeded in a regular expression");
}

#ifdef __x86_64__

#include <jsc/jsc.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

enum { NO_MATCH = -1, USE_INTERPRETER = -2 };
enum { PAGE = 4096, INTERPRETER_BYTES = 8 << 20, SHORT_TEXT_UNITS = 64 << 10 };

static uint64_t round_limit;
static guint memory_limit;
static bool can_settle;

/* A round is dozens of instructions, so it cannot pass in less than a tick. */
static bool is_suspect(int32_t result, uint64_t start_ticks)
{
    return (result == NO_MATCH && __builtin_ia32_rdtsc() - start_ticks >= round_limit) ||
           check.is_on;
}

/* ---- Which patterns are at risk ---- */

/* The engine parses a pattern afresh just before it compiles it, in either way. */
static _Thread_local struct {
    const void *parsed;
    regexp_text source;
    uint16_t flags;
} latest;

static _Thread_local bool compiled_code_gave_up;

static void parse(__typeof__(regexp_on_parse) *original, void *parsed, regexp_text source,
                  uint16_t flags, void *error)
{
    /* This comes first, as it may parse patterns of its own. */
    g_autoptr(GArray) units = regexp_respell(source, flags);
    latest.parsed = parsed;
    latest.source = source;
    latest.flags = flags;
    original(parsed, units ? (regexp_text){units->data, units->len, false} : source, flags, error);
}

void regexp_on_parse(void *parsed, regexp_text source, uint16_t flags, void *error)
{
    parse(ORIGINAL(regexp_on_parse), parsed, source, flags, error);
}

void regexp_on_parse_2_52(void *parsed, regexp_text source, uint16_t flags, void *error)
{
    parse(ORIGINAL(regexp_on_parse_2_52), parsed, source, flags, error);
}

static bool is_latest_at_risk(void)
{
    return can_settle && !is_settling && may_repeat_group(latest.source, latest.flags);
}

static bool may_have_astral_class(regexp_text source)
{
    for (int32_t i = 0; i < (int32_t)source.length; i++)
        if (U16_IS_SURROGATE(regexp_unit(source, i)))
            return true;
    return has_pair(source, '\\', "DPSWpu");
}

/* The interpreter misreads a surrogate pair where a reference fails, and in a lookbehind's class.
 */
static bool may_latest_misread_pairs(void)
{
    if (!can_settle || is_settling || !(latest.flags & (REGEXP_UNICODE | REGEXP_SETS)))
        return false;
    return has_pair(latest.source, '\\', "123456789k") ||
           (has_pair(latest.source, '<', "=!") && may_have_astral_class(latest.source));
}

/* Until there is such a pattern, the interpreter need not look for it. */
static atomic_bool may_any_misread_pairs;

/*
 * Both tables are keyed by an address of the engine's. Nothing tells when that is freed, so an
 * entry lasts until the address is used again.
 */
static pthread_mutex_t tables_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *patterns_by_bytecode, *stubs_by_code;

typedef struct {
    regexp_text source;
    uint16_t flags;
    bool may_misread_pairs;
    regexp_program kept; /* if it may, as it is then settled often */
    uint16_t chars[];
} pattern;

static void free_pattern(void *data)
{
    pattern *copy = data;
    if (copy->kept.steps)
        regexp_program_free(&copy->kept);
    g_free(copy);
}

static pattern *copy_latest(void)
{
    size_t size = (size_t)latest.source.length * (latest.source.is_latin1 ? 1 : 2);
    pattern *copy = g_malloc0(sizeof *copy + size);
    copy->source = latest.source;
    copy->source.chars = size ? memcpy(copy->chars, latest.source.chars, size) : copy->chars;
    copy->flags = latest.flags;
    copy->may_misread_pairs = may_latest_misread_pairs();
    if (copy->may_misread_pairs)
        may_any_misread_pairs = true;
    return copy;
}

void **regexp_on_compile(void **bytecode, void *parsed, void *pool, void *error, void *lock)
{
    ORIGINAL(regexp_on_compile)(bytecode, parsed, pool, error, lock);
    pthread_mutex_lock(&tables_lock);
    if (!patterns_by_bytecode)
        patterns_by_bytecode = g_hash_table_new_full(NULL, NULL, NULL, free_pattern);
    if (parsed == latest.parsed && (is_latest_at_risk() || may_latest_misread_pairs()))
        g_hash_table_insert(patterns_by_bytecode, *bytecode, copy_latest());
    else
        g_hash_table_remove(patterns_by_bytecode, *bytecode);
    pthread_mutex_unlock(&tables_lock);
    return bytecode;
}

/* The pattern lasts as long as its bytecode. NULL if it is not at risk. */
static pattern *find_pattern(void *bytecode)
{
    pthread_mutex_lock(&tables_lock);
    pattern *found =
        patterns_by_bytecode ? g_hash_table_lookup(patterns_by_bytecode, bytecode) : NULL;
    pthread_mutex_unlock(&tables_lock);
    return found;
}

/* ---- The interpreter ---- */

/* After the offsets, each name that groups share has the number of the one that matched, or 0. */
static void fill_shared_names(const regexp_program *program, int32_t *offsets)
{
    const GQuark *names = &g_array_index(program->names, GQuark, 0);
    size_t count = program->names->len;
    int32_t *shared = offsets + 2 * count;
    for (size_t group = 1; group < count; group++) {
        int32_t earlier = 0, matched = 0;
        for (size_t other = 1; names[group] && other < count; other++) {
            if (names[other] != names[group])
                continue;
            earlier += other < group;
            if (offsets[2 * other] >= 0)
                matched = (int32_t)other;
        }
        /* Names are in the order of their second use. */
        if (earlier == 1)
            *shared++ = matched;
    }
}

static int32_t settle(pattern *at_risk, regexp_text text, int32_t start, int32_t *offsets)
{
    /* The engine's compiler, which has no context, matches on a thread of its own. */
    bool keeps = at_risk->may_misread_pairs && engine.context;
    regexp_program program = keeps ? at_risk->kept : (regexp_program){0};
    regexp_outcome outcome = REGEXP_TOO_LARGE;
    is_settling = true;
    bool is_compiled = program.steps || regexp_compile(&program, at_risk->source, at_risk->flags);
    if (is_compiled)
        outcome = regexp_search(&program, text, start, offsets, halting_poll);
    is_settling = false;
    check.settled++;
    if (outcome == REGEXP_MATCHED)
        fill_shared_names(&program, offsets);
    else
        offsets[0] = NO_MATCH;
    if (keeps && is_compiled)
        at_risk->kept = program;
    else
        regexp_program_free(&program);

    /* The engine's callers look for an exception after each match. */
    if (outcome == REGEXP_TOO_LARGE && engine.context) {
        throw_too_large();
        internals_throw(js_take_exception());
    }
    return offsets[0];
}

static _Thread_local size_t bytes_reserved;

void *regexp_on_reserve(size_t size, int usage, bool writes, bool executes, bool jit, bool guards)
{
    bytes_reserved += size;
    return ORIGINAL(regexp_on_reserve)(size, usage, writes, executes, jit, guards);
}

void *regexp_on_reserve_2_52(size_t size, int usage, void *address, bool writes, bool executes,
                             bool jit, unsigned guards)
{
    bytes_reserved += size;
    return ORIGINAL(regexp_on_reserve_2_52)(size, usage, address, writes, executes, jit, guards);
}

int32_t regexp_on_interpret(void *bytecode, regexp_text text, uint32_t start, int32_t *offsets)
{
    bool may_have_pairs = may_any_misread_pairs && !text.is_latin1;
    pattern *at_risk = compiled_code_gave_up || may_have_pairs ? find_pattern(bytecode) : NULL;
    bool settles = at_risk && (compiled_code_gave_up || at_risk->may_misread_pairs);
    compiled_code_gave_up = false;
    if (!settles) {
        uint64_t start_ticks = __builtin_ia32_rdtsc();
        bytes_reserved = 0;
        int32_t result = original_of_regexp_on_interpret(bytecode, text, start, offsets);
        check.saw_memory |= check.is_on && bytes_reserved > 0;
        /* The block that was refused is not seen, and may be a large one. */
        bool is_starved = result == NO_MATCH && bytes_reserved > memory_limit / 4;
        at_risk = is_starved || is_suspect(result, start_ticks) ? find_pattern(bytecode) : NULL;
        if (!at_risk)
            return result;
    }
    return settle(at_risk, text, (int32_t)start, offsets);
}

/* ---- Compiled patterns ---- */

typedef struct {
    intptr_t start, end;
} match_range;

typedef match_range compiled_code(const void *chars, uint32_t start, uint32_t length,
                                  int32_t *offsets, void *context);

/* A stub adds the address of its record, a page further on, as a sixth argument. */
typedef struct stub_record {
    compiled_code *code;
    match_range (*run)(const void *, uint32_t, uint32_t, int32_t *, void *,
                       const struct stub_record *);
} stub_record;

static const uint8_t stub_code[sizeof(stub_record)] = {
    0x4c, 0x8d, 0x0d, 0xf9, 0x0f, 0x00, 0x00, /* lea r9, [this stub + PAGE] */
    0x41, 0xff, 0x61, 0x08,                   /* jmp [r9 + 8] */
};

/*
 * Reading the clock costs as much as a short match. So on short text, an earlier reading stands for
 * the start, and only a failure that then looks slow is run again to be timed.
 */
static match_range run_timed(const void *chars, uint32_t start, uint32_t length, int32_t *offsets,
                             void *context, const stub_record *record)
{
    static _Thread_local uint64_t start_ticks;

    if (length - start < SHORT_TEXT_UNITS) {
        match_range range = record->code(chars, start, length, offsets, context);
        if (!is_suspect((int32_t)range.start, start_ticks))
            return range;
    }
    start_ticks = __builtin_ia32_rdtsc();
    match_range range = record->code(chars, start, length, offsets, context);
    if (!is_suspect((int32_t)range.start, start_ticks))
        return range;
    compiled_code_gave_up = true;
    return (match_range){USE_INTERPRETER, 0};
}

static uint8_t *new_page_of_stubs(void)
{
    uint8_t *page =
        mmap(NULL, (size_t)2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (size_t at = 0; page != MAP_FAILED && at < PAGE; at += sizeof stub_code)
        memcpy(page + at, stub_code, sizeof stub_code);
    /* The engine's compiler cannot be told of a failure at this point. */
    if (page == MAP_FAILED || mprotect(page, PAGE, PROT_READ | PROT_EXEC) < 0)
        g_error("rondo has no memory for a regular expression's code");
    return page;
}

static void *stub_for(void *code)
{
    static uint8_t *unused;

    pthread_mutex_lock(&tables_lock);
    if (!stubs_by_code)
        stubs_by_code = g_hash_table_new(NULL, NULL);
    uint8_t *stub = g_hash_table_lookup(stubs_by_code, code);
    if (!stub) {
        stub = (uintptr_t)unused % PAGE ? unused : new_page_of_stubs();
        unused = stub + sizeof stub_code;
        *(stub_record *)(stub + PAGE) = (stub_record){(compiled_code *)code, run_timed};
        g_hash_table_insert(stubs_by_code, code, stub);
    }
    pthread_mutex_unlock(&tables_lock);
    return stub;
}

/*
 * Every compiler ends here. The one for patterns lies between their interpreter and their parser,
 * and gives its code no name. They share a routine that reads a character, which has one.
 */
void **regexp_on_finish_code(void **entry, void *buffer, const char *name, size_t length)
{
    ORIGINAL(regexp_on_finish_code)(entry, buffer, name, length);
    uintptr_t caller = (uintptr_t)__builtin_return_address(0);
    uintptr_t parser = (uintptr_t)(original_of_regexp_on_parse ? original_of_regexp_on_parse
                                                               : original_of_regexp_on_parse_2_52);
    bool is_pattern = !name && caller > (uintptr_t)original_of_regexp_on_compile && caller < parser;
    if (is_pattern ? latest.flags & (REGEXP_UNICODE | REGEXP_SETS)
                   : name && strstr(name, "tryReadUnicodeChar"))
        regexp_mend_pair_masks(buffer, *entry);
    if (is_pattern && is_latest_at_risk())
        *entry = stub_for(*entry);
    return entry;
}

/* ---- The limits ---- */

/* Not so if the engine was linked to call itself directly. */
static bool are_calls_seen(void)
{
    bytes_reserved = 0;
    if (!unofficial_missing(FEATURE_RESERVE_PROBE))
        (void)munmap(wtf_reserve(PAGE, 0, NULL, false, false, false, 0), PAGE);
    return bytes_reserved > 0;
}

void regexp_limits_configure(void)
{
    /* This also binds the originals, before any pattern is matched. */
    can_settle = !unofficial_missing(FEATURE_REGEXP_LIMITS) && regexp_atoms_work();
    guint series = jsc_get_minor_version();
    /* The count was read from 2.50.6 and 2.52.6. Any other series is taken to have the old, lower
     * one. */
    bool is_known = (series == 50 || series == 52) && jsc_get_micro_version() >= 6;
    round_limit = is_known ? 100000000 : 1000000;
    /* The interpreter maps its 128 MB a page at a time, so it is far faster to hand over early. */
    if (is_known && are_calls_seen() && can_settle)
        jsc_options_set_uint("maxRegExpStackSize", INTERPRETER_BYTES);
    jsc_options_get_uint("maxRegExpStackSize", &memory_limit);
}

#else

void regexp_limits_configure(void)
{
}

#endif

/* ---- The self-check ---- */

/* Compiled with captures and without, for both widths of text; and interpreted. The first line
 * needs regexp_pairs.c, and no settling. */
static const char check_source[] =
    "/^..$/u.test('\\ufb17\\uff21') && /\\uff21/u.test('\\ufb17\\uff21') &&"
    "/(?:a|b)*c/.test('xabc') && !/(?:a|b)*c/.test('\\u3042ab') &&"
    "/(a|b)*c/i.exec('xaBc').join() === 'aBc,B' &&"
    "/(?<=x)(?:(?<n>a)|(?<n>b))+/.exec('\\u3042x' + 'ab'.repeat(1000)).groups.n === 'b'";

enum { CHECKED_MATCHES = 4 };

bool regexp_limits_check(void)
{
    JSStringRef source = JSStringCreateWithUTF8CString(check_source);
    check.is_on = true;
    check.settled = 0;
    JSValueRef result = JSEvaluateScript(engine.context, source, NULL, NULL, 1, NULL);
    check.is_on = false;
    JSStringRelease(source);
    if (result == js_boolean(true) && check.settled == CHECKED_MATCHES && check.saw_memory)
        return true;
    unofficial_warn(FEATURE_REGEXP_LIMITS, "bypasses", "rondo's second matcher");
    check.has_failed = true;
    return false;
}

/* ---- Without the stand-ins ---- */

bool js_regexp_needs_guard(void)
{
    return check.has_failed && regexp_atoms_work();
}

static regexp_text view_of(js_value string)
{
    js_text text = js_text_of(string);
    return (regexp_text){text.chars, text.length, !text.wide};
}

bool js_regexp_confirm_no_match(js_value source, js_value flags, js_value text, int32_t start)
{
    uint16_t bits = (uint16_t)yarr_parse_flags(view_of(flags));
    regexp_text subject = view_of(text);
    if (!may_repeat_group(view_of(source), bits) || (uint32_t)start > subject.length)
        return true;
    regexp_program program;
    regexp_outcome outcome = REGEXP_TOO_LARGE;
    is_settling = true;
    if (regexp_compile(&program, view_of(source), bits)) {
        g_autofree int32_t *offsets = g_new(int32_t, 2 * (size_t)program.names->len);
        outcome = regexp_search(&program, subject, start, offsets, halting_poll);
    }
    is_settling = false;
    regexp_program_free(&program);
    if (outcome == REGEXP_FAILED || outcome == REGEXP_STOPPED)
        return true;
    throw_too_large();
    return false;
}
