#include "test_places.h"

#include "busy_time.h"
#include "patient.h"
#include "record/thread_owned.h"
#include "record/watch.h"

typedef struct {
    bool has_runner;
    const char *file; /* the latest, as its ticks may run after its end */
    GHashTable *files, *files_by_case;
    size_t open_cases;
    uint64_t last_end_ns;
    const char *sampled_case;
} tests_state;
PER_PATIENT(tests_state)
#define tests (*own_tests_state())

void test_places_start(bool is_runner)
{
    tests.has_runner = is_runner;
    tests.files = thread_owned_table(g_hash_table_new(NULL, NULL));
    tests.files_by_case = thread_owned_table(g_hash_table_new(NULL, NULL));
}

void test_places_note(const test_event *event)
{
    tests.has_runner = true;
    tests.sampled_case = NULL;
    tests.file = event->file;
    g_hash_table_add(tests.files, (gpointer)event->file);
    if (event->moment == TEST_BEGINS) {
        g_hash_table_insert(tests.files_by_case, (gpointer)event->name, (gpointer)event->file);
        tests.open_cases++;
    } else if (event->moment == TEST_FILE_BEGINS) {
        tests.last_end_ns = 0;
    } else {
        tests.open_cases = event->name && tests.open_cases > 0 ? tests.open_cases - 1 : 0;
        tests.last_end_ns = real_now_ns();
    }
}

bool test_places_have_runner(void)
{
    return tests.has_runner;
}

/* What a case began may go on while a later file runs. */
test_place test_place_of(const char *name)
{
    const char *file = name ? g_hash_table_lookup(tests.files_by_case, name) : NULL;
    return (test_place){file ? file : tests.file, name};
}

const char *test_file_behind(const call_stack *stack)
{
    if (!tests.file || g_hash_table_size(tests.files) == 1)
        return tests.file;
    for (size_t i = stack ? stack->count : 0; i > 0; i--)
        if (g_hash_table_contains(tests.files, stack->frames[i - 1].file))
            return stack->frames[i - 1].file;
    return NULL;
}

uint64_t test_places_over_since_ns(void)
{
    return tests.open_cases > 0 ? 0 : tests.last_end_ns;
}

void test_places_sample(void)
{
    tests.sampled_case = watch_present_test();
}

test_place test_places_sampled(void)
{
    return test_place_of(tests.sampled_case);
}
