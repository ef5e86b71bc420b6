#include "choices.h"

/* A cut is seldom half of a race, and each read offers several. */
enum { DULL_CUT = 3 };

/* Whatever runs beside an operation shows in the same poll, unless it waits for time or the
 * outside. */
static bool poll_has_rivals(const run_result *result, size_t first)
{
    size_t events = 0;
    for (size_t i = first; i < result->log_count && result->log[i].poll == result->log[first].poll;
         i++)
        if (result->log[i].type == LOG_EVENT && (result->log[i].has_rival || ++events > 1))
            return true;
    return false;
}

/*
 * A test reaches far into servers and clients that work, and each run of a suite is dear. So a
 * write that starts late comes first.
 */
static unsigned dullness_of(const log_entry *entry)
{
    unsigned dullness = departure_kinds[entry->kind].dullness + !entry->is_users;
    dullness += entry->cut >= CUT_AFTER_HEAD ? DULL_CUT : 0;
    if (!entry->test)
        return dullness;
    bool writes = entry->subject.kind == KIND_WRITE_FILE || entry->subject.kind == KIND_APPEND_FILE;
    return writes && entry->kind == LATE_START ? !entry->is_users : dullness + 1;
}

GArray *choices_of_run(const run_result *result)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(choice));
    bool has_rivals = false;
    unsigned cuts_made = 0;
    for (size_t i = 0; i < result->plan.departure_count; i++)
        cuts_made += is_cut(result->plan.departures[i].kind);
    for (size_t i = 0; i < result->log_count; i++) {
        const log_entry *entry = &result->log[i];
        if (i == 0 || entry->poll != entry[-1].poll)
            has_rivals = poll_has_rivals(result, i);
        bool holds = entry->type == LOG_STEP || entry->type == LOG_EVENT;
        if ((!holds && entry->type != LOG_CHOICE) || entry->is_moot ||
            schedule_has(&result->plan, entry->kind, entry->key))
            continue;
        choice next = {.taken = {.kind = entry->kind,
                                 .ms = holds ? result->plan.max_delay_ms : entry->ms,
                                 .key = entry->key,
                                 .bytes = is_cut(entry->kind) ? entry->size : 0,
                                 .cut = entry->cut,
                                 .test = entry->test,
                                 .is_outside = entry->is_outside,
                                 .subject = subject_intern(&entry->subject)},
                       .place = i,
                       .dullness =
                           dullness_of(entry) + cuts_made * DULL_CUT +
                           (holds && !has_rivals && !entry->has_rival ? DULL_WITHOUT_RIVAL : 0)};
        g_array_append_val(choices, next);
    }
    return choices;
}

size_t place_of_departure(const run_result *result, size_t index)
{
    size_t place = 0;
    while (place < result->log_count &&
           (result->log[place].type != LOG_DEPARTED || result->log[place].key != index))
        place++;
    return place;
}

GArray *choices_of_hold(const run_result *result, size_t index, bool is_brief)
{
    const departure *hold = &result->plan.departures[index];
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(choice));
    const log_entry *last_callback = NULL;
    for (size_t i = place_of_departure(result, index); i < result->log_count; i++) {
        const log_entry *entry = &result->log[i];
        if (entry->type == LOG_RELEASED && entry->key == index)
            break;
        /* A hold ends in a poll, so of the callbacks between two, any stands for all. */
        bool is_repeat =
            resumes_program(entry) && last_callback && last_callback->poll == entry->poll;
        bool counts = entry->type == LOG_EVENT ||
                      (entry->type == LOG_STEP && hold->kind < LATE_FINISH) ||
                      (resumes_program(entry) && !(is_brief && is_repeat));
        if (!counts)
            continue;
        last_callback = resumes_program(entry) ? entry : last_callback;
        choice next = {.taken = *hold, .place = i, .dullness = 2 + !entry->is_users};
        next.taken.until = entry->key;
        next.taken.until_subject = subject_intern(&entry->subject);
        g_array_append_val(choices, next);
    }
    return choices;
}

const log_entry *entry_with_key(const run_result *result, uint64_t key)
{
    for (const log_entry *entry = result->log; entry < result->log + result->log_count; entry++)
        if (entry->type <= LOG_WAIT && entry->key == key)
            return entry;
    return NULL;
}

const logged_test *test_with_key(const run_result *result, uint64_t key)
{
    for (size_t i = 0; i < result->test_count; i++)
        if (result->tests[i].key == key)
            return &result->tests[i];
    return NULL;
}

uint64_t order_of_run(const run_result *result)
{
    uint64_t hash = 0;
    for (const log_entry *entry = result->log; entry < result->log + result->log_count; entry++)
        if (entry->type == LOG_STEP || resumes_program(entry))
            hash = hash_add(hash, entry->key);
    /*
     * A pause parts two timers, which shows only when something else comes between them. An early
     * start passes a synchronous call, which is no part of the order.
     */
    for (size_t i = 0; i < result->plan.departure_count; i++)
        if (result->plan.departures[i].kind == PAUSE ||
            result->plan.departures[i].kind == EARLY_START)
            hash += result->plan.departures[i].key;
    return hash;
}
