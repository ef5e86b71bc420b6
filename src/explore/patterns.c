#include "patterns.h"

#include "choices.h"
#include "places.h"

#include <string.h>

/* How far apart, in callbacks, a read and the write that follows from it may be. */
enum { MAX_STEPS_FROM_READ = 4, MAX_LINKS_READ = 32, MAX_LINES_BETWEEN = 8 };

/* ---- A change between a look at a file and its use ---- */

static bool is_check(const operation *of)
{
    static const char *const checks[] = {"fs.stat",       "fs.lstat",    "fs.access",
                                         "fs.existsSync", "fs.statSync", "fs.lstatSync",
                                         "fs.accessSync", NULL};
    return g_strv_contains(checks, of->subject.name);
}

static bool have_one_file(const account *self, const operation *a, const operation *b)
{
    return a->told->paths[0] && !a->told->paths[1] && !b->told->paths[1] &&
           g_str_equal(account_text(self, a->told->paths[0]),
                       account_text(self, b->told->paths[0]));
}

static race_pattern pattern_of_pair(const operation *look, const operation *use)
{
    if (look->subject.kind == KIND_READ_FILE && use->subject.kind == KIND_WRITE_FILE)
        return PATTERN_LOST_UPDATE;
    bool acts = use->told->access == ACCESS_WRITE || use->subject.kind == KIND_READ_FILE;
    return is_check(look) && acts ? PATTERN_CHECK_THEN_ACT : PATTERN_NONE;
}

/* The last operation on its file among those that led to `use`, or that its callback made at once.
 */
static const operation *look_before(const account *self, const operation *use)
{
    const operation *link = use;
    for (int steps = 0; link && steps < MAX_STEPS_FROM_READ; steps++) {
        for (const operation *call = link;
             call-- > self->operations && call->told->made_at == link->told->made_at;)
            if (!call->told->id && call->cause == link->cause && have_one_file(self, call, use))
                return call;
        if ((link = link->cause) && have_one_file(self, link, use))
            return link;
    }
    return NULL;
}

static bool find_gap(const account *self, race_sides *sides, const operation *side,
                     const operation *change)
{
    if (change->told->access != ACCESS_WRITE || !change->first_step)
        return false;
    for (const operation *use = side; use < self->operations + self->count; use++) {
        bool is_later = use->last_step > change->last_step && have_one_file(self, use, change);
        const operation *look = is_later ? look_before(self, use) : NULL;
        if (!look || look > side || (look != side && !leads_to(side, use)) || !look->last_step ||
            look->first_step > change->last_step || !(sides->pattern = pattern_of_pair(look, use)))
            continue;
        g_autofree char *first = operation_to_text(self, look),
                        *then = operation_to_text(self, use),
                        *other = operation_to_text(self, change),
                        *file = operation_touches(self, use);
        bool is_lost = sides->pattern == PATTERN_LOST_UPDATE;
        sides->advice = g_strdup_printf(
            "%s: after %s has %s %s, and before the %s that follows, %s%s changes it. %s",
            is_lost ? "Read, then write" : "Check, then act", first,
            !is_lost                               ? "checked"
            : look->last_step > change->first_step ? "begun to read"
                                                   : "read",
            file, then, g_str_equal(then, other) ? "another " : "", other,
            is_lost
                ? "That change can be lost. Let one read and write end before the next begins, by "
                  "a queue or a lock."
                : "Act without the check and handle the error, or let one caller in at a time.");
        return true;
    }
    return false;
}

/* The change may be the other side itself, or only follow from it, as a write does from a read. */
static bool find_gap_in(const account *self, race_sides *sides, const operation *side,
                        const operation *other)
{
    g_autoptr(GPtrArray) changes = followers_of(self, other);
    for (guint i = 0; i < changes->len; i++)
        if (find_gap(self, sides, side, changes->pdata[i]))
            return true;
    return false;
}

/* ---- A request between two others to one server ---- */

static bool is_request_to(const operation *of, const char *server)
{
    return of->subject.part != EXCHANGE_NONE && g_str_equal(of->subject.peer, server);
}

/* The same request as it was told when its reply was called back, or NULL. */
static const operation *answer_to(const account *self, const operation *request)
{
    for (const operation *next = request; next < self->operations + self->count; next++)
        if (next->callback && next->told->id == request->told->id &&
            next->told->actor == request->told->actor)
            return next;
    return NULL;
}

/* One that does not follow from `first`, written after that and before `then` was answered. */
static const operation *request_between(const account *self, const operation *first,
                                        const operation *then)
{
    const operation *found = NULL, *opening = answer_to(self, first),
                    *closing = answer_to(self, then);
    for (const operation *other = self->operations;
         closing && other < self->operations + self->count; other++) {
        if (!is_request_to(other, first->subject.peer) ||
            other->told->written_at <= first->told->written_at ||
            other->told->written_at > closing->told->made_at || leads_to(opening, other->cause))
            continue;
        /* One with no line of its own may only be a greeting. */
        if (other->subject.whose_line != LINE_OF_OPENER)
            return other;
        found = found ? found : other;
    }
    return found;
}

static char *request_to_text(const account *self, const operation *request)
{
    if (request->subject.whose_line == LINE_OF_OPENER || !request->told->frame_count)
        return g_strdup("a request");
    g_autofree char *place = frame_to_text(self, request->told->frames);
    return g_strconcat("the request of ", place, NULL);
}

static bool find_request_between(const account *self, race_sides *sides, const operation *first,
                                 const operation *then)
{
    const operation *other = request_between(self, first, then);
    if (!other)
        return false;
    g_autofree char *before = request_to_text(self, first), *after = request_to_text(self, then),
                    *between = request_to_text(self, other);
    sides->advice = g_strdup_printf(
        "Two sequences of requests to %s interleave: after %s, and before %s that follows from it "
        "is answered, another sequence sends %s. If each reads and then writes the same data, one "
        "update is lost. Make it one atomic command, or hold a lock from the read to the write.",
        first->subject.peer, before, after, between);
    return true;
}

/* What a request reads or writes is not seen, so this gives advice and names no pattern. */
static bool find_interleaving(const account *self, race_sides *sides)
{
    const operation *late = sides->late;
    const char *server = late->subject.peer;
    if (late->subject.part == EXCHANGE_NONE)
        return false;
    const operation *answer = answer_to(self, late), *before = late->cause, *after = late + 1,
                    *end = self->operations + self->count;
    while (before && !is_request_to(before, server))
        before = before->cause;
    while (after < end && !(is_request_to(after, server) && leads_to(answer, after->cause)))
        after++;
    return (before && !leads_to(before, sides->early) &&
            find_request_between(self, sides, before, late)) ||
           (after < end && find_request_between(self, sides, late, after));
}

/* ---- A promise that nobody awaits ---- */

static bool matches(const char *pattern, const char *text)
{
    return text && g_regex_match_simple(pattern, text, 0, 0);
}

/* Whether the line, up to the name that it calls there, matches. */
static bool call_follows(const account *self, const story_frame *frame, const char *pattern)
{
    g_autofree char *line = frame_source(self, frame, 0);
    if (!line || frame->column < 1 || frame->column > g_utf8_strlen(line, -1))
        return false;
    *g_utf8_offset_to_pointer(line, frame->column - 1) = '\0';
    g_autofree char *whole = g_strconcat(pattern, "[\\w$.#]*$", NULL);
    return matches(whole, line);
}

/* The nearest line in that direction that is not blank or a comment. */
static char *code_beside(const account *self, const story_frame *frame, int direction)
{
    for (int distance = 1; distance <= MAX_LINES_BETWEEN; distance++) {
        g_autofree char *line = frame_source(self, frame, direction * distance);
        if (!matches("^\\s*(//.*)?$", line))
            return g_steal_pointer(&line);
    }
    return NULL;
}

/* A statement that is one call, on a line of its own, keeps no result. */
static bool drops_result(const account *self, const story_frame *frame)
{
    g_autofree char *line = frame_source(self, frame, 0), *before = code_beside(self, frame, -1),
                    *after = code_beside(self, frame, 1);
    return call_follows(self, frame, "^\\s*(void )?") &&
           matches("^\\s*(?:void "
                   ")?[\\w$.#]+(\\((?:[^()]++|(?1))*+\\))(?:\\.catch(?1))?;?\\s*(?://.*)?$",
                   line) &&
           matches("^(?:(?!//).)*[;{})]\\s*(//.*)?$", before) &&
           !matches("^\\s*[.?,)\\]|&]", after);
}

static bool has_frame(const account *self, const operation *side, const story_frame *frame)
{
    for (; side; side = side->cause)
        for (const story_frame *next = side->told->frames;
             next < side->told->frames + side->told->frame_count; next++)
            if (next->line == frame->line && next->column == frame->column &&
                g_str_equal(account_text(self, next->file), account_text(self, frame->file)))
                return true;
    return false;
}

/* Whether it calls that function by its name, and not through something else, such as `map`. */
static bool calls_by_name(const account *self, const story_frame *caller, const story_frame *callee)
{
    const char *function = account_text(self, callee->function);
    g_autofree char *line = frame_source(self, caller, 0);
    if (!line || caller->column < 1 || caller->column > g_utf8_strlen(line, -1))
        return false;
    *strchrnul(g_utf8_offset_to_pointer(line, caller->column - 1), '(') = '\0';
    g_autoptr(GRegex) start = g_regex_new("^.*[ .]", 0, 0, NULL);
    g_autofree char *name = g_regex_replace_literal(start, function, -1, 0, "", 0, NULL);
    g_autofree char *escaped = g_regex_escape_string(name ? name : "", -1),
                    *pattern = g_strconcat("(?<![\\w$])", escaped, "$", NULL);
    return *escaped && matches(pattern, line);
}

/* The line on its stack that gets a promise for it, and drops that; or NULL. */
static const story_frame *dropper_of(const account *self, const story_operation *told)
{
    bool gets_promise = told->returns_promise;
    for (const story_frame *frame = told->frames; frame < told->frames + told->frame_count;
         frame++) {
        if (gets_promise && drops_result(self, frame))
            return frame;
        bool returns_promise = call_follows(self, frame, "\\bawait\\s+") ||
                               (gets_promise && call_follows(self, frame, "(\\breturn\\s|=>)\\s*"));
        if (frame + 1 == told->frames + told->frame_count)
            break;
        gets_promise = returns_promise && calls_by_name(self, frame + 1, frame);
    }
    return NULL;
}

static bool find_unawaited(const account *self, race_sides *sides)
{
    const operation *link = sides->late;
    for (int count = 0; link && link != sides->parting && count < MAX_LINKS_READ;
         link = link->cause, count++) {
        const story_frame *frame = dropper_of(self, link->told);
        /* Awaiting a call that both sides are in would order nothing. */
        if (!frame || has_frame(self, sides->early, frame))
            continue;
        g_autofree char *place = frame_to_text(self, frame), *late = operation_name(sides->late);
        sides->pattern = PATTERN_UNAWAITED;
        sides->advice = g_strdup_printf(
            "Nothing awaits the promise of the call at %s, so the code after it does not wait for "
            "%s. Await it there, or keep it and await it where its work is needed.",
            place, late);
        return true;
    }
    return false;
}

/* ---- What had happened when the run failed ---- */

/* The place in the log at which a test first failed after `from`, or else the run ended. */
static size_t place_of_failure(const run_result *run, size_t from)
{
    size_t place = run->log_count;
    for (const logged_test *test = run->tests; test < run->tests + run->test_count; test++)
        if (test->outcome == TEST_FAILED && test->told_at > from)
            place = MIN(place, test->told_at);
    return place;
}

/* How many entries of a type it has between that place in the log and the failure. */
static size_t count_until_failure(const account *self, const operation *of, log_type type,
                                  size_t from)
{
    const log_entry *log = self->run->log, *end = log + place_of_failure(self->run, from);
    size_t count = 0;
    for (const log_entry *entry = log + from; entry < end; entry++)
        count += entry->type == type && entry->actor == of->told->actor &&
                 (uint32_t)entry->age_rank == of->told->id;
    return count;
}

/* ---- A timer in place of waiting ---- */

/*
 * Whether what follows the timer needed the late work: it read the file that this writes, or failed
 * while this was undone. If both sides end first, as in a lost update, the timer only staggers
 * them.
 */
static bool misses_late_work(const account *self, const race_sides *sides, const operation *timer)
{
    const operation *late = sides->late, *early = sides->early;
    if (late->told->access == ACCESS_WRITE && early->told->access == ACCESS_READ &&
        have_one_file(self, late, early))
        return true;
    return late->told->id &&
           count_until_failure(self, late, LOG_CALLBACK, timer->callback - self->run->log) == 0;
}

/* A timer's key changes with what led to it, so this goes by its line and its test. */
static bool fires_in(const run_result *run, const log_entry *timer)
{
    for (const log_entry *entry = run->log; entry < run->log + run->log_count; entry++)
        if (entry->type == LOG_CALLBACK && entry->test == timer->test &&
            subjects_are_equal(&entry->subject, &timer->subject))
            return true;
    return false;
}

static void find_timer(const account *self, race_sides *sides, const departure *taken,
                       const run_result *baseline)
{
    /* Two requests to one server may race by themselves, whatever timer came before. */
    if (sides->late->subject.part != EXCHANGE_NONE &&
        is_request_to(sides->early, sides->late->subject.peer))
        return;
    const operation *timer = sides->early;
    while (timer && timer != sides->parting && !timer->subject.is_timed)
        timer = timer->cause;
    /* One of 1 ms only yields, and a package's is not the user's to mend. */
    if ((!is_hold(taken->kind) && taken->kind != LATE_WAKE) || !timer || timer == sides->parting ||
        !timer->callback || timer->subject.delay_ms <= 1 || !timer->told->frame_count ||
        timer->told->package_count || leads_to(timer, sides->late) || baseline->is_log_partial)
        return;
    g_autofree char *name = operation_to_text(self, timer), *late = operation_name(sides->late);
    bool usually_fires = fires_in(baseline, timer->callback);
    if (usually_fires ? !misses_late_work(self, sides, timer)
                      : timer->callback->key != taken->until)
        return;
    sides->pattern = usually_fires ? PATTERN_SLEEP : PATTERN_TIME_OUT;
    sides->advice = g_strdup_printf(
        usually_fires ? "Only time keeps the usual order: %s does not wait for %s. If it is a "
                        "sleep that stands in for waiting, wait for the work itself."
                      : "A time-out wins: %s usually never fires, but %s can take longer. Handle a "
                        "result that comes after it, or allow more time.",
        name, late);
}

/* ---- Bytes that come or go in parts ---- */

static const char *mend_of_cut(cut_place place)
{
    if (place == CUT_IN_CHARACTER)
        return "Call setEncoding('utf8'), which keeps characters whole, and collect the text until "
               "the message has ended.";
    if (place == CUT_IN_BODY)
        return "Collect the chunks of the body, and use them at 'end'.";
    return "Collect the chunks, and take a message from them only when its delimiter or its whole "
           "length has come.";
}

static bool fails_on_broken_character(const run_result *run)
{
    static const char replacement[] = "\uFFFD";
    for (const logged_test *test = run->tests; test < run->tests + run->test_count; test++)
        if (test->outcome == TEST_FAILED && strstr(test->message, replacement))
            return true;
    gsize size;
    const char *errors = g_bytes_get_data(run->errors, &size);
    return size > 0 && memmem(errors, size, replacement, strlen(replacement));
}

/* A program that fails only after it has had the rest may well have waited for that. */
static bool misuses_first_part(const account *self, const race_sides *sides, const departure *taken)
{
    if (taken->cut == CUT_IN_CHARACTER && fails_on_broken_character(self->run))
        return true;
    return sides->late &&
           count_until_failure(self, sides->late, LOG_EVENT, place_of_departure(self->run, 0)) == 0;
}

/* Only if the cut alone breaks the program. With a delay too, it may rightly wait for the rest. */
static void find_cut(const account *self, race_sides *sides, const departure *taken)
{
    if (self->race_count > 1)
        return;
    g_autofree char *stream = sides->late ? operation_name(sides->late) : g_strdup("the stream");
    if (taken->kind == SHORT_WRITE) {
        sides->pattern = PATTERN_WRITE_AS_SENT;
        sides->advice = g_strdup_printf(
            "A write is taken to be sent at once, but %s may keep a part for later. Wait for the "
            "write's callback before you destroy it, exit or reuse the buffer, and for 'drain' if "
            "write() returns false.",
            stream);
    } else if (misuses_first_part(self, sides, taken)) {
        sides->pattern = PATTERN_READ_AS_MESSAGE;
        sides->advice = g_strdup_printf(
            "A read is taken for a whole message%s, but %s carries bytes, and a chunk can end "
            "before the message does. %s",
            taken->cut == CUT_IN_CHARACTER ? " or for whole characters" : "", stream,
            mend_of_cut(taken->cut));
    } else {
        sides->advice = g_strdup_printf(
            "The same bytes give another result when %s reads them in two parts. Look for what "
            "depends on where a chunk ends, or on when the rest comes.",
            stream);
    }
}

void find_pattern(const account *self, race_sides *sides, const departure *taken,
                  const run_result *baseline)
{
    if (is_cut(taken->kind))
        find_cut(self, sides, taken);
    else if (sides->late && sides->early && !find_gap_in(self, sides, sides->late, sides->early) &&
             !find_gap_in(self, sides, sides->early, sides->late) && !find_unawaited(self, sides) &&
             !find_interleaving(self, sides))
        find_timer(self, sides, taken, baseline);
}
