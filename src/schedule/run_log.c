#include "run_log.h"

#include <string.h>

run_log *run_log_open(void)
{
    memory_name name;
    run_log *log = shared_memory_make(sizeof *log, &name);
    if (log)
        log->name = name;
    return log;
}

void run_log_close(run_log *log)
{
    shared_memory_close(log, sizeof *log, log->name);
}

static bool are_alike(const run_note *a, const run_note *b)
{
    if (a->kind == NOTE_MISSING_API && strcmp(a->detail, b->detail) != 0)
        return false;
    if (a->kind == NOTE_RUNNERS_TIMER)
        return a->ms == b->ms;
    return a->line == b->line && strcmp(a->file, b->file) == 0;
}

void run_notes_merge(run_notes *known, const run_note *note)
{
    size_t kin = 0;
    for (const run_note *next = known->notes; next < known->notes + known->count; next++)
        if (next->kind == note->kind && (++kin == MAX_NOTES_OF_A_KIND || are_alike(next, note)))
            return;
    known->notes[known->count] = *note;
    known->count++;
}

const run_note *run_notes_find(const run_notes *known, note_kind kind)
{
    for (const run_note *next = known->notes; next < known->notes + known->count; next++)
        if (next->kind == kind)
            return next;
    return NULL;
}

log_entry *run_log_add(run_log *log, log_type type, uint64_t key)
{
    if (!log)
        return NULL;
    if (log->count >= MAX_LOG_ENTRIES) {
        log->is_partial = true;
        return NULL;
    }
    log->entries[log->count] = (log_entry){.type = type, .key = key};
    return &log->entries[log->count++];
}

logged_test *run_log_test(run_log *log, uint64_t key)
{
    for (size_t i = log ? log->test_count : 0; i-- > 0;)
        if (log->tests[i].key == key)
            return &log->tests[i];
    if (!log || log->test_count >= MAX_LOGGED_TESTS)
        return NULL;
    log->tests[log->test_count].key = key;
    return &log->tests[log->test_count++];
}
