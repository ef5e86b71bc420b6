#include "sift.h"

#include "doctor/busy_time.h"
#include "doctor/test_places.h"

static bool is_runners_work(const finding *found)
{
    return test_places_have_runner() &&
           (!call_stack_is_users(found->stack) || found->stack->is_runners);
}

/* Messages wait their turn in any worker that has work. */
static bool kept_others_waiting(const finding *found)
{
    for (guint i = 0; i < found->related->len; i++)
        if (!kind_has(g_array_index(found->related, mention, i).kind, TRAIT_PORT))
            return true;
    return false;
}

/* Long work is what a worker is for. */
static bool is_workers_job(const finding *found, run_ending ending)
{
    if ((found->kind != FINDING_BLOCKED && found->kind != FINDING_STARVED) || found->test.file)
        return false;
    bool spins_to_the_end = found->is_ongoing && !busy_current_call()->began_ns &&
                            (ending == ENDING_TIMEOUT || ending == ENDING_INTERRUPT);
    return !spins_to_the_end && !kept_others_waiting(found);
}

/* What is alive and has no line is the way to its parent. */
static bool is_of_interest(const finding *found, doctor_actor self, run_ending ending)
{
    if (self.number == MAIN_ACTOR)
        return true;
    if (found->kind == FINDING_LOADING || (!found->stack && found->kind == FINDING_ALIVE) ||
        found->excuse == EXCUSE_NOT_THE_PROGRAM)
        return false;
    return !self.is_worker || !is_workers_job(found, ending);
}

void sift_findings(GPtrArray *all, doctor_actor self, run_ending ending)
{
    for (guint i = all->len; i-- > 0;) {
        finding *found = all->pdata[i];
        found->actor = self;
        const char *file = found->test.name ? NULL : test_file_behind(found->stack);
        if (file)
            found->test.file = file;
        if (is_runners_work(found) || !is_of_interest(found, self, ending))
            g_ptr_array_remove_index(all, i);
    }
}
