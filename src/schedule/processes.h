/*
 * Whether processes are at work, by /proc. One that only waits for a processor is, so the answer
 * does not depend on the machine's load.
 */
#ifndef RONDO_PROCESSES_H
#define RONDO_PROCESSES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/*
 * Threads are read one after another, and one may wake another that has been read. So all are at
 * rest only if two surveys in a row find none at work, and have the same mark.
 */
typedef struct {
    bool is_at_work;
    uint64_t mark;
    /* Of process_survey_family alone. */
    bool has_leaf; /* a live process with no child, which so waits for something unknown */
    int64_t processor_us;
} process_survey;

void process_survey_thread(pid_t pid, pid_t tid, process_survey *found);
/* `is_passed_over` may be NULL. */
void process_survey_threads(pid_t pid, bool (*is_passed_over)(pid_t tid), process_survey *found);
/* A process and all below it. Those that `is_passed_over` names hide their descendants too. */
void process_survey_family(pid_t pid, bool (*is_passed_over)(pid_t pid), process_survey *found);
/* The same without the process itself. Returns how many children it has. */
unsigned process_survey_descendants(pid_t pid, bool (*is_passed_over)(pid_t pid),
                                    process_survey *found);

/* All its threads have ended, and its files are closed. */
bool process_has_ended(pid_t pid);
/* By a signal such as SIGSTOP. */
bool process_is_stopped(pid_t pid);
/* 0 if it has gone. */
int64_t process_processor_us(pid_t pid);

#endif
