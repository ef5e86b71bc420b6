#include "run_log.h"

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
