#include "fresh_starts.h"

#include "arrivals.h"
#include "blocking.h"
#include "chance.h"
#include "identity.h"
#include "steering.h"
#include "tree.h"
#include "turns.h"
#include "virtual_clock.h"

void begin_afresh(uint64_t key)
{
    arrivals_begin_stretch(key);
    blocking_note_callback(key);
    chance_start(tree_plan()->seed, key);
    virtual_note_sleep();
}

static void log_test(const test_event *event, uint64_t key)
{
    logged_test *test = run_log_test(tree_log(), key);
    if (!test)
        return;
    g_autofree char *path = tree_relative_path(event->file);
    g_strlcpy(test->file, path, sizeof test->file);
    g_strlcpy(test->name, event->name ? event->name : "", sizeof test->name);
    g_strlcpy(test->message, event->message ? event->message : "", sizeof test->message);
    test->outcome = event->outcome;
    test->told_at = tree_log()->count;
}

void steering_note_test(const test_event *event)
{
    if (tree_plan()->is_flat)
        return;
    scope *outer = identity_present_scope(), *changed = identity_note_test(event);
    if (changed->key == changed->test)
        log_test(event, changed->key);
    if (event->moment != TEST_BEGINS && event->moment != TEST_FILE_BEGINS)
        return;
    /* What earlier tests have used of this millisecond must not carry a later one past its end. */
    if (virtual_now_ns() % NS_PER_MS > NS_PER_MS / 2 && !outer->is_case)
        turns_sleep_until((virtual_now_ns() / NS_PER_MS + 1) * NS_PER_MS);
    begin_afresh(hash_add(changed->key, changed->rank));
}
