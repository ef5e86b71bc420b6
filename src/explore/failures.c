#include "failures.h"

#include "choices.h"

bool test_has_failed(const run_result *result, uint64_t test)
{
    const logged_test *found = test_with_key(result, test);
    return found && found->outcome == TEST_FAILED;
}

GPtrArray *failed_tests(const run_result *result)
{
    GPtrArray *all = g_ptr_array_new();
    for (size_t i = 0; i < result->test_count; i++)
        if (result->tests[i].outcome == TEST_FAILED)
            g_ptr_array_add(all, &result->tests[i]);
    return all;
}

uint64_t test_cut_short(const run_result *result, const run_result *baseline)
{
    for (size_t i = result->test_count; i-- > 0;) {
        const logged_test *test = &result->tests[i];
        const logged_test *usual = test->outcome == TEST_UNFINISHED && *test->name
                                       ? test_with_key(baseline, test->key)
                                       : NULL;
        if (usual && usual->outcome != TEST_UNFINISHED)
            return test->key;
    }
    return 0;
}

bool fails_outside_tests(const run_result *result, const run_result *baseline)
{
    if (result->status == 0 || result->hang || result->signal || baseline->test_count == 0 ||
        test_cut_short(result, baseline))
        return result->status != 0;
    /* A runner may let some tests fail. */
    for (const logged_test *test = result->tests; test < result->tests + result->test_count; test++)
        if (test->outcome == TEST_FAILED &&
            (baseline->status != 0 || !test_has_failed(baseline, test->key)))
            return false;
    return true;
}

bool shows_same(const run_result *finding, const run_result *other)
{
    return run_results_end_alike(finding, other) &&
           (finding->status != 0 || g_bytes_equal(finding->output, other->output));
}
