#include "gather.h"

#include "doctor/monitor.h"
#include "roster.h"
#include "tree.h"

/* Ctrl-C reaches all processes at once, and any may be the first to take note. */
enum { SAME_SIGNAL_MS = 1000, MOST_GAPS = 10 };

static void add_gap(diagnosis *found, doctor_gap added)
{
    for (guint i = 0; i < found->gaps->len && added.command; i++)
        if (g_array_index(found->gaps, doctor_gap, i).command == added.command)
            return;
    if (found->gaps->len < MOST_GAPS)
        g_array_append_val(found->gaps, added);
    else
        found->unlisted_gaps++;
}

/* A runner's helpers, such as git, are no loss unless the program itself was never reached. */
static void list_unjoined(diagnosis *found)
{
    bool has_program = false;
    for (actor_id number = 0; number <= roster_last_actor(); number++)
        has_program |= roster->actors[number].runs_program;
    for (uint32_t number = 1; number <= roster_last_launch(); number++) {
        const roster_launch *launch = &roster->launches[number];
        if (!launch->has_started || launch->was_joined || (launch->is_runners && has_program))
            continue;
        g_autofree char *command = g_strndup(launch->command, sizeof launch->command);
        add_gap(found, (doctor_gap){GAP_NOT_RONDO, .command = g_intern_string(command)});
    }
}

/* ---- One member's findings ---- */

/* A child that its parent ends, or leaves running, has a right to its handles and its work. */
static bool still_counts(const finding *next, run_ending ending, bool met_the_stop, bool is_living)
{
    if (ending == ENDING_STUCK)
        return is_living || !(next->is_ongoing || next->kind == FINDING_ALIVE);
    if (next->kind == FINDING_ALIVE)
        return met_the_stop ||
               (next->excuse ? is_living && ending == ENDING_NONE : next->is_left_over);
    bool is_at_work = next->is_ongoing && next->actor.is_worker && !next->test.file &&
                      (next->kind == FINDING_BLOCKED || next->kind == FINDING_STARVED);
    return !is_at_work || met_the_stop || ending == ENDING_NONE;
}

static void take_report(actor_id number, GPtrArray *all, diagnosis *found)
{
    roster_actor *actor = &roster->actors[number];
    bool is_living = roster_is_living(actor);
    bool is_lost = !is_living && actor->is_enrolled && !actor->has_ended && !actor->expects_end;
    bool is_mute = is_living && actor->answered != actor->asked;
    if (is_mute || (is_lost && actor->runs_program))
        add_gap(found, (doctor_gap){is_mute ? GAP_NO_ANSWER : GAP_KILLED,
                                    .actor = roster_describe(number)});

    g_autofree char *report = roster_read(actor);
    g_autoptr(GPtrArray) told = findings_new();
    uint64_t made_ns = report ? tree_get_courier()->read(report, roster_describe(number), told) : 0;
    uint64_t stop_ns = monitor_stop_ns();
    bool met_the_stop = !is_lost && stop_ns && made_ns + SAME_SIGNAL_MS * NS_PER_MS >= stop_ns;
    for (guint i = 0; i < told->len; i++)
        if (still_counts(told->pdata[i], found->ending, met_the_stop, is_living))
            findings_add(all, told->pdata[i]);
}

/* ---- A parent that waits for a child: only one of the two is the cause ---- */

static bool holds_up(const finding *found)
{
    return !found->excuse && (found->is_ongoing || found->kind == FINDING_ALIVE);
}

static const roster_launch *launch_of(actor_id number)
{
    return &roster->launches[roster->actors[number].launch];
}

/* A parent has a lower number than its children. */
static bool is_within(actor_id number, actor_id top)
{
    while (number > top)
        number = launch_of(number)->parent;
    return number == top;
}

static bool is_wait_for(const finding *found, actor_id child)
{
    return holds_up(found) && found->stack && found->actor.number == launch_of(child)->parent &&
           roster_place(found->stack) == launch_of(child)->place;
}

static void choose_cause(GPtrArray *all, actor_id child)
{
    bool is_awaited = false, is_left_over = false, has_cause = false;
    for (guint i = 0; i < all->len; i++) {
        const finding *next = all->pdata[i];
        if (is_wait_for(next, child)) {
            is_awaited = true;
            is_left_over |= next->is_left_over;
        } else if (holds_up(next) && is_within(next->actor.number, child)) {
            /* The line that gave it is a better place than one in code with no file. */
            has_cause |= next->stack && g_path_is_absolute(next->stack->own->file);
        }
    }
    /* A test must stop the server that it starts, which does right to stay until then. */
    bool is_childs_fault = has_cause && !is_left_over;
    for (guint i = all->len; is_awaited && i-- > 0;) {
        const finding *next = all->pdata[i];
        if (is_childs_fault ? is_wait_for(next, child)
                            : next->kind == FINDING_ALIVE && is_within(next->actor.number, child))
            g_ptr_array_remove_index(all, i);
    }
}

void gather_findings(GPtrArray *all, diagnosis *found)
{
    run_ending ending = found->ending;
    tree_get_courier()->forget();
    if (ending != ENDING_STUCK)
        roster_ask(ending == ENDING_NONE || ending == ENDING_TIMEOUT ? ending : ENDING_INTERRUPT,
                   false);
    actor_id last = roster_last_actor();
    for (actor_id number = 1; number <= last; number++)
        take_report(number, all, found);
    for (actor_id number = last; number > MAIN_ACTOR; number--)
        if (roster->actors[number].is_enrolled)
            choose_cause(all, number);
    list_unjoined(found);
    if (roster->is_full)
        g_array_append_val(found->gaps, ((doctor_gap){.reason = GAP_TOO_MANY}));
}
