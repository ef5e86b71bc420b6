#include "run_result.h"

void run_result_free(run_result *result)
{
    if (!result)
        return;
    g_bytes_unref(result->output);
    g_bytes_unref(result->errors);
    g_free((void *)result->plan.arrivals);
    g_free(result->log);
    g_free(result->notes);
    g_free(result->tests);
    g_free(result);
}

void run_result_copy_log(run_result *result, const run_log *log)
{
    result->log_count = MIN(log->count, MAX_LOG_ENTRIES);
    result->log = g_memdup2(log->entries, result->log_count * sizeof *log->entries);
    result->test_count = MIN(log->test_count, MAX_LOGGED_TESTS);
    result->tests = g_memdup2(log->tests, result->test_count * sizeof *log->tests);
    result->is_log_partial = log->is_partial;
    result->has_checkpoint = log->has_checkpoint;
    result->note_count = MIN(log->notes.count, G_N_ELEMENTS(log->notes.notes));
    result->notes = g_memdup2(log->notes.notes, result->note_count * sizeof *result->notes);
    GArray *arrivals = g_array_new(FALSE, FALSE, sizeof(arrival));
    for (const log_entry *entry = result->log; entry < result->log + result->log_count; entry++)
        if (is_arrival(entry))
            g_array_append_vals(arrivals,
                                &(arrival){entry->key, subject_intern(&entry->subject),
                                           entry->came.stretch, entry->came.position,
                                           entry->came.time_ns, entry->size},
                                1);
    result->plan.is_replay = true;
    result->plan.end_position = log->end_position;
    result->plan.arrival_count = arrivals->len;
    result->plan.arrivals = (arrival *)g_array_free(arrivals, FALSE);
}

bool run_result_has_note(const run_result *result, note_kind kind)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].kind == kind)
            return true;
    return false;
}

bool run_results_end_alike(const run_result *a, const run_result *b)
{
    return a->status == b->status && !a->hang == !b->hang;
}
