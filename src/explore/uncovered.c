#include "uncovered.h"

#include "schedule/wording.h"

/* The sentence is here if it never varies. */
static const struct {
    const char *kind, *sentence;
} gaps[NOTE_KIND_COUNT] = {
    [NOTE_CHILD] = {"child", NULL},
    [NOTE_TESTS_ELSEWHERE] = {"child", NULL},
    [NOTE_ACTORS] = {"actors",
                     "What this starts took turns with the rest only between callbacks, and at a "
                     "callback's first 100 synchronous fs calls and Atomics operations. Nothing "
                     "else that they share was interleaved, such as plain reads and writes of a "
                     "SharedArrayBuffer, or a database's file."},
    [NOTE_ADDON] = {"addon", NULL},
    [NOTE_PEER] = {"peer", NULL},
    [NOTE_STRANGER] = {"peer", NULL},
    [NOTE_DATAGRAM] = {"peer", "The datagrams of this UDP socket were never lost or reordered, and "
                               "those from outside came by luck."},
    [NOTE_READ] =
        {"read",
         "What this stream read was split at a few likely places at most, and not at every byte."},
    [NOTE_WRITE] = {"write",
                    "Writes to this stream can go out in parts, and not all of those were varied."},
    [NOTE_RESUMPTION] = {"step", "This request can make its next system call between two "
                                 "synchronous calls on the same file, and that was not tried."},
    [NOTE_DELAY] = {"delay", NULL},
    [NOTE_COLLECTOR] = {"collector", NULL},
    [NOTE_MATH_RANDOM] = {"random", NULL},
    [NOTE_RANDOM_BYTES] = {"random", "The random bytes of crypto were left to luck."},
    [NOTE_CROWD] =
        {"limit",
         "So many timers are due close together that not every delay among them was tried."},
    [NOTE_FULL_LOG] = {"limit", NULL},
    [NOTE_TOO_DEEP] = {"limit", NULL},
    [NOTE_ADDED_UP] = {"together",
                       "A run failed only with delays in several tests at once. That is "
                       "not reported, as they may just add up to a time limit."},
    [NOTE_UNREPEATED] = {"unrepeated", NULL},
    [NOTE_RUNS_LEFT] = {"runs", NULL},
};

const char *uncovered_kind(const run_note *gap)
{
    return gaps[gap->kind].kind;
}

static char *say_runs_left(const search *done)
{
    if (done->runs->interrupted_by)
        return g_strdup("Not every schedule was tried before the interruption.");
    return g_strdup_printf("Not every schedule was tried; %s raises the budget.",
                           done->is_out_of_time || done->budget == SIZE_MAX ? "--time" : "--runs");
}

static char *say(const search *done, const run_note *gap)
{
    g_autofree char *rival = subject_to_text(&gap->rival, 0);
    switch (gap->kind) {
    case NOTE_TESTS_ELSEWHERE:
        return g_strdup_printf("The runner started `%s`, whose Node is not rondo, so the order of "
                               "any tests in it was never varied. More runs cannot help: have it "
                               "start `node` by that name alone.",
                               gap->detail);
    case NOTE_CHILD:
        return g_strdup_printf("What happens inside the child `%s` was left to luck.", gap->detail);
    case NOTE_ADDON:
        return g_strdup_printf("What a native addon's own threads do, and when, was left to "
                               "luck%s%s%s.",
                               *gap->detail ? " (" : "", gap->detail, *gap->detail ? ")" : "");
    case NOTE_PEER:
        return g_strdup_printf("What the outside peer does, and when, was left to luck%s%s%s.",
                               *gap->detail ? " (" : "", gap->detail, *gap->detail ? ")" : "");
    case NOTE_STRANGER:
        return g_strdup_printf("This waited for the other end of %s. If anything outside the run "
                               "is there, what it does, and when, was left to luck.",
                               *gap->detail ? gap->detail : "its file");
    case NOTE_DELAY: {
        g_autofree char *due =
            gap->subject.is_timed ? g_strdup_printf("this %u ms timer", gap->subject.delay_ms)
            : gap->subject.kind == KIND_CLICK ? g_strdup("a click")
                                              : subject_to_text(&gap->subject, 0);
        return g_strdup_printf("A delay of %" G_GUINT64_FORMAT
                               " ms puts %s after %s, and --max-delay is %u.",
                               gap->ms, rival, due, done->max_delay_ms);
    }
    case NOTE_MATH_RANDOM:
        return g_strdup_printf("Math.random gave only the numbers of --seed=%u.", done->seed);
    case NOTE_COLLECTOR:
        return g_strdup_printf("%s depends on when garbage is collected, which was left to luck.",
                               gap->detail);
    case NOTE_FULL_LOG:
        return g_strdup_printf("A run had over %d choices, and the later ones were not varied.",
                               MAX_LOG_ENTRIES);
    case NOTE_TOO_DEEP:
        return g_strdup_printf("Schedules of over %d departures were not tried.",
                               MAX_TEST_DEPARTURES);
    case NOTE_UNREPEATED:
        return g_strdup_printf("%zu run%s stood out, but not when repeated alone. If runs share "
                               "files or ports, use --jobs=1.",
                               done->unconfirmed_count, done->unconfirmed_count == 1 ? "" : "s");
    case NOTE_RUNS_LEFT:
        return say_runs_left(done);
    default:
        return g_strdup(gaps[gap->kind].sentence);
    }
}

char *uncovered_message(const search *done, const run_note *gap)
{
    g_autofree char *text = say(done, gap);
    return g_utf8_make_valid(text, -1);
}
