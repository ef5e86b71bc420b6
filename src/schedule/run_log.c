#include "run_log.h"

#include <string.h>
#include <sys/mman.h>

run_log *run_log_open(void)
{
    void *memory = mmap(NULL, sizeof(run_log), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void run_log_close(run_log *log)
{
    munmap(log, sizeof *log);
}

static bool are_alike(const run_note *a, const run_note *b)
{
    if (a->kind == NOTE_MISSING_API && strcmp(a->detail, b->detail) != 0)
        return false;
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
    if (log->count == MAX_LOG_ENTRIES) {
        log->is_partial = true;
        return NULL;
    }
    log->entries[log->count] = (log_entry){.type = type, .key = key};
    return &log->entries[log->count++];
}
