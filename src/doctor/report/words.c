#include "words.h"

#include "record/packages.h"
#include "report/source_words.h"
#include "slow_words.h"
#include "stuck_words.h"
#include "tree_words.h"
#include "unread_words.h"

#include <string.h>

enum { MAX_DETAILS_IN_MESSAGE = 3 };

/* ---- Small things ---- */

const char *words_kind(const finding *found)
{
    static const char *const names[] = {
        [FINDING_BLOCKED] = "blocked",     [FINDING_STARVED] = "starved",
        [FINDING_BACKLOG] = "backlog",     [FINDING_POOL] = "pool",
        [FINDING_UNSETTLED] = "unsettled", [FINDING_ALIVE] = "alive",
        [FINDING_LOADING] = "loading",     [FINDING_UNREAD] = "unread",
        [FINDING_WAITING] = "waiting",     [FINDING_LEAK] = "leak",
    };
    return names[found->kind];
}

const char *words_subject(const finding *found)
{
    if (found->kind != FINDING_STARVED || found->source == KIND_OTHER)
        return found->subject;
    if (found->source == KIND_REJECTIONS)
        return "unhandledRejection";
    return found->source == KIND_TICK ? "process.nextTick" : source_kinds[found->source].name;
}

const char *words_time_place(int place)
{
    static const char *const names[TIME_PLACES] = {"timers", "pending", "idle",   "prepare", "poll",
                                                   "check",  "close",   "script", "asleep"};
    return names[place];
}

static figure figure_of(const char *format, double number)
{
    figure made;
    g_snprintf(made.text, sizeof made.text, format, number);
    return made;
}

figure words_duration(uint64_t ns)
{
    double ms = (double)ns / NS_PER_MS;
    return ms >= 1000 ? figure_of("%.1f s", ms / 1000)
                      : figure_of(ms < 20 ? "%.1f ms" : "%.0f ms", ms);
}

figure words_bytes(uint64_t bytes)
{
    double kb = (double)bytes / 1024;
    if (kb >= 1024)
        return figure_of(kb < 10 * 1024 ? "%.1f MB" : "%.0f MB", kb / 1024);
    return kb >= 1 ? figure_of("%.0f KB", kb) : figure_of("%.0f bytes", (double)bytes);
}

char *words_place(const call_frame *frame, const doctor_style *style)
{
    const char *path = frame->file;
    size_t length = style->folder ? strlen(style->folder) : 0;
    if (length > 0 && strncmp(path, style->folder, length) == 0 && path[length] == '/')
        path += length + 1;
    return g_strdup_printf("%s:%d", path, frame->line);
}

char *words_detail(const mention *source)
{
    source_record timer = {.is_timed = true, .timer.delay_ms = source->delay_ms};
    return source->is_timed ? record_detail(&timer) : g_strdup(source->detail);
}

char *words_mention(const mention *source, const doctor_style *style)
{
    g_autofree char *detail = words_detail(source);
    g_autofree char *place = source->origin ? words_place(source->origin->own, style) : NULL;
    return source_in_list((source_facts){.name = source->name, .detail = detail, .place = place},
                          source->count);
}

/* ---- Messages ---- */

static bool has_name(const char *name)
{
    return name && name[0];
}

static void add_function(GString *out, const finding *found, const char *otherwise)
{
    const char *name = found->stack ? found->stack->own->function : NULL;
    g_string_append_printf(out, has_name(name) ? "%s()" : "%s", has_name(name) ? name : otherwise);
}

static void add_cost(GString *out, const finding *found)
{
    figure worst = words_duration(found->worst_ns);
    if (found->count > 1)
        g_string_append_printf(out, " for up to %s, %zu times and %s in all", worst.text,
                               found->count, words_duration(found->total_ns).text);
    else
        g_string_append_printf(out, " for %s", worst.text);
    if (found->is_ongoing)
        g_string_append(out, ", and is still running");
}

static void word_block(GString *out, const finding *found)
{
    if (found->excuse == EXCUSE_NOT_THE_PROGRAM) {
        g_string_append(out, "The engine's own work, such as collecting garbage, held the loop");
        add_cost(out, found);
        return;
    }
    if (found->is_unseen) {
        g_string_append(out, "Code whose line could not be read blocked the loop");
        add_cost(out, found);
        if (found->stack)
            g_string_append(out, ". This line is only the last one seen before the stall");
        return;
    }
    bool is_script = found->callback.kind == KIND_SCRIPT;
    add_function(out, found, is_script ? "The script" : "A callback");
    g_string_append(out, " blocked the loop");
    g_autofree char *package = found->stack ? package_name_of(found->stack->frames[0].file) : NULL;
    const char *callee = found->subject;
    if (has_name(callee))
        g_string_append_printf(out, " in %s()", callee);
    if (package)
        g_string_append_printf(out, " %s the package %s", has_name(callee) ? "of" : "in", package);
    add_cost(out, found);
}

static void word_chain(GString *out, const finding *found)
{
    add_function(out, found, "A function");
    bool is_tick = found->source == KIND_TICK;
    if (found->source == KIND_REJECTIONS)
        g_string_append(out, " answered each 'unhandledRejection' with another");
    else if (found->source != KIND_OTHER)
        g_string_append_printf(out, " kept queueing %s by %s", is_tick ? "ticks" : "microtasks",
                               words_subject(found));
    else
        g_string_append(out, " ran in a chain of ticks or microtasks");
    g_string_append(out, " and starved the loop");
    add_cost(out, found);
    if (found->excuse == EXCUSE_NOTHING_WAITED)
        g_string_append(out, ". Nothing else was waiting");
}

static figure amount_of(const finding *found, uint64_t amount)
{
    return found->growth.is_in_bytes ? words_bytes(amount) : figure_of("%.0f", (double)amount);
}

static void word_backlog(GString *out, const finding *found)
{
    static const char *const openings[] = {
        [BACKLOG_WRITES] = " kept writing to a full %s, whose buffer",
        [BACKLOG_PUSHES] = " kept pushing into a full %s, whose buffer",
        [BACKLOG_ARRAY] = " adds to `%s` faster than it is emptied: it",
        [BACKLOG_SOURCES] = " starts each %s faster than they end: their number",
    };
    figure time = words_duration(found->worst_ns), memory = words_bytes(found->growth.memory_to);
    add_function(out, found, "The program");
    if (found->growth.form == BACKLOG_OUTPUT) {
        g_string_append_printf(out,
                               " wrote output faster than it was read, and waited %s for the "
                               "reader. Memory stays at %s, where Node's would grow",
                               time.text, memory.text);
        return;
    }
    g_string_append_printf(out, openings[found->growth.form], found->subject);
    g_string_append_printf(out, " grew from %s to over %s in %s. Memory went from %s to %s",
                           amount_of(found, found->growth.from).text,
                           amount_of(found, found->growth.to).text, time.text,
                           words_bytes(found->growth.memory_from).text, memory.text);
}

static void word_pool(GString *out, const finding *found)
{
    g_string_append_printf(out, "%s held the thread pool (%zu thread%s), so %zu request%s waited ",
                           found->subject, found->threads, found->threads == 1 ? "" : "s",
                           found->count, found->count == 1 ? "" : "s");
    g_string_append_printf(out, found->count == 1 ? "%s" : "up to %s",
                           words_duration(found->worst_ns).text);
}

static void word_alive(GString *out, const finding *found)
{
    if (found->count > 1)
        g_string_append_printf(out, "%zu × ", found->count);
    g_string_append_printf(out, "%s%s", found->repeats ? "repeating " : "", found->subject);
    guint listed = 0;
    for (guint i = 0; i < found->related->len && listed <= MAX_DETAILS_IN_MESSAGE; i++) {
        g_autofree char *detail = words_detail(&g_array_index(found->related, mention, i));
        if (detail)
            g_string_append_printf(out, "%s%s", listed ? ", " : " (",
                                   listed < MAX_DETAILS_IN_MESSAGE ? detail : "...");
        listed += detail != NULL;
    }
    g_string_append(out, listed ? ")" : "");
    if (found->excuse == EXCUSE_SERVING) {
        g_string_append(out, ", as part of a server that was serving");
        return;
    }
    g_string_append(out, found->count > 1 ? " keep the loop alive" : " keeps the loop alive");
    if (!found->repeats)
        g_string_append_printf(out, found->count > 1 ? ", the oldest for %s" : ", by now for %s",
                               words_duration(found->worst_ns).text);
}

static void word_loading(GString *out, const finding *found)
{
    g_string_append_printf(out, "Loading modules took %s", words_duration(found->total_ns).text);
}

char *words_message(const finding *found)
{
    static void (*const wordings[])(GString *, const finding *) = {
        [FINDING_BLOCKED] = word_block,       [FINDING_STARVED] = word_chain,
        [FINDING_BACKLOG] = word_backlog,     [FINDING_POOL] = word_pool,
        [FINDING_UNSETTLED] = word_unsettled, [FINDING_ALIVE] = word_alive,
        [FINDING_LOADING] = word_loading,     [FINDING_UNREAD] = word_unread,
        [FINDING_WAITING] = word_waiting,     [FINDING_LEAK] = word_leak,
    };
    if (found->told.message)
        return g_strdup(found->told.message);
    GString *out = g_string_new(NULL);
    wordings[found->kind](out, found);
    words_add_whose(out, found);
    return g_string_free(out, FALSE);
}

const char *words_related_title(const finding *found)
{
    if (found->kind == FINDING_WAITING)
        return "waited on";
    if (found->kind == FINDING_ALIVE)
        return NULL;
    return found->kind == FINDING_UNSETTLED ? "also stuck" : "waited";
}

/* ---- Advice ---- */

typedef struct {
    const char *pattern; /* for the function that was called; the last of a table takes any */
    const char *text;
} advice;

/* It needs no import, and runs in a page too. */
#define LET_LOOP_TURN "`await new Promise((resolve) => setTimeout(resolve))`"

static const advice for_blocks[] = {
    {"wait", "Use Atomics.waitAsync, or wait in a Worker."},
    {"*Sync", "Use the form with a callback or a promise, which leaves the loop free."},
    {"parse", "Parse less at once: stream the input, or parse it in a Worker."},
    {"stringify", "Write it out in pieces, or build the text in a Worker."},
    {"sort", NULL},
    {"toSorted", "Sort less at once, or sort in a Worker."},
    {"exec", NULL},
    {"search", NULL},
    {"split", NULL},
    {"test", NULL},
    {"match*", NULL},
    {"replace*",
     "If a regular expression backtracks here, anchor it, remove its nested repeats, or limit its "
     "input."},
    {"require", "Load the module at start, before the program has anything to answer."},
    {"*", "Split the work and " LET_LOOP_TURN " between the parts, or move it to a Worker."},
};

static const char *advice_on_chain(source_kind queued)
{
    if (queued == KIND_AWAIT)
        return "An await of what is already settled does not let the loop turn. Now and "
               "then, " LET_LOOP_TURN ".";
    if (queued == KIND_REJECTIONS)
        return "A rejection that the listener leaves unhandled calls it again. Catch it there, or "
               "end the program with `process.exit(1)`.";
    return "Ticks and microtasks all run before the loop goes on. Queue the next step with "
           "setImmediate, or in a page with setTimeout.";
}

/* A kind that needs no words of its own has those of its traits or class. */
static const char *advice_on_alive(source_kind kind)
{
    static const char *const own[KIND_COUNT] = {
        [KIND_TIMER] = "Clear it with clearTimeout or clearInterval, or unref() it.",
        [KIND_IMMEDIATE] = "Stop queueing it once the work is done, or unref() it.",
        [KIND_CHILD] = "Wait for it, kill() it, or unref() it.",
        [KIND_WORKER] = "Call terminate() or unref() on it.",
        [KIND_ADDON_FUNCTION] = "A native addon holds it. Close or stop what the addon gave you.",
        [KIND_FILE_POLLER] = "Call fs.unwatchFile.",
    };
    if (own[kind])
        return own[kind];
    if (kind_has(kind, TRAIT_LISTENS))
        return "Call close() on it when the work is done, or unref() it.";
    if (kind_has(kind, TRAIT_ADDON))
        return "A native addon's work has yet to return.";
    if (kind_has(kind, TRAIT_STREAM))
        return "Call end() or destroy() on it; for standard input, pause() it or close the "
               "readline interface.";
    if (source_kinds[kind].is == CLASS_REQUEST || kind == KIND_WAIT_ASYNC)
        return "Unless the loop is stuck, it waits for something outside. Give it a time limit or "
               "an AbortSignal.";
    return "Call close() or unref() on it.";
}

/* A row with no text shares that of the next. */
static const char *choose(const advice *row, const char *subject)
{
    while (!g_pattern_match_simple(row->pattern, subject))
        row++;
    while (!row->text)
        row++;
    return row->text;
}

const char *words_advice(const finding *found)
{
    static const char *const for_backlogs[] = {
        [BACKLOG_WRITES] =
            "When it is full, wait for 'drain' (or `writer.ready`); or use pipeline.",
        [BACKLOG_PUSHES] = "When push() returns false, stop until _read is called again.",
        [BACKLOG_ARRAY] =
            "Bound the queue: have the producer wait, or drop items, when it is long.",
        [BACKLOG_SOURCES] =
            "Start the next when the last has ended, or limit how many are under way.",
        [BACKLOG_OUTPUT] = "Write less, or send the output to a file or a faster reader.",
    };
    if (found->excuse || found->told.advice)
        return found->told.advice;
    switch (found->kind) {
    case FINDING_BLOCKED:
        return found->is_unseen ? "Look at what runs after this line for a built-in that takes "
                                  "long, such as a regular expression."
                                : choose(for_blocks, found->subject);
    case FINDING_STARVED:
        return advice_on_chain(found->source);
    case FINDING_BACKLOG:
        return for_backlogs[found->growth.form];
    case FINDING_WAITING:
        return advice_on_waiting();
    case FINDING_LEAK:
        return advice_on_leak(found);
    case FINDING_POOL:
        return "Start fewer of these at once, or raise UV_THREADPOOL_SIZE.";
    case FINDING_UNREAD:
        return advice_on_unread(found);
    case FINDING_UNSETTLED:
        return advice_on_unsettled(found);
    default:
        return advice_on_alive(found->source);
    }
}
