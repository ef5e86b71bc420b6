#include "tree.h"

#include "doctor/busy_time.h"
#include "doctor/monitor.h"
#include "doctor/stretches.h"
#include "doctor/stuck.h"
#include "doctor/test_places.h"
#include "gather.h"
#include "roster.h"
#include "runtime/runner.h"
#include "runtime/runtime.h"
#include "sift.h"

#include <errno.h>
#include <stdlib.h>

#define TICKET_VARIABLE "RONDO_DOCTOR"

/* A ticket is these numbers. */
enum { ROSTER_PID, ROSTER_FD, LAUNCH, TICKET_SIZE };

typedef struct {
    actor_id number;
    uint32_t last_launch, alarms;
    bool was_terminated;
    doctor_settings settings;
} tree_state;
PER_PATIENT(tree_state)
#define tree (*own_tree_state())

static const tree_courier *courier;

static int follow_this_thread(const doctor_settings *settings, bool is_worker, actor_id number);

static roster_actor *own_entry(void)
{
    return &roster->actors[tree.number];
}

const tree_courier *tree_get_courier(void)
{
    return courier;
}

bool tree_is_member(void)
{
    return tree.number != MAIN_ACTOR;
}

bool tree_was_terminated(void)
{
    return tree.was_terminated;
}

/* ---- Reports ---- */

void tree_complete(GPtrArray *all, diagnosis *found)
{
    doctor_actor self = tree_is_member() ? roster_describe(tree.number) : (doctor_actor){0};
    bool is_signalled = !self.is_worker && monitor_stop_ns();
    self.was_stopped = tree_is_member() && (tree.was_terminated || is_signalled);
    sift_findings(all, self, found->ending);
    if (!tree_is_member())
        gather_findings(all, found);
}

static bool has_ongoing(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++)
        if (((const finding *)findings->pdata[i])->is_ongoing)
            return true;
    return false;
}

static void publish(const diagnosis *found)
{
    g_autofree char *report = courier->write(found, roster->folder[0] ? roster->folder : NULL,
                                             roster->has_colour, real_now_ns());
    roster_publish(own_entry(), report);
    if (found->ending == ENDING_STUCK && has_ongoing(found->findings))
        roster->alarms++;
}

static int report_as_member(const diagnosis *found)
{
    roster_actor *self = own_entry();
    bool exits = found->ending == ENDING_DRY || found->ending == ENDING_EXIT;
    bool may_end = !self->is_worker && (exits || found->ending == ENDING_INTERRUPT);
    if (!self->has_ended) {
        publish(found);
        if (may_end && monitor_stop_ns())
            self->expects_end = true;
        if (may_end && (exits || self->expects_end))
            roster_ask(ENDING_INTERRUPT, true);
        self->has_ended = exits;
    }
    if (may_end)
        monitor_die_if_signalled();
    return DOCTOR_GOES_ON;
}

bool tree_answer(void (*report)(run_ending ending, int status))
{
    roster_actor *self = own_entry();
    uint32_t asked = self->asked;
    if (asked == self->answered)
        return false;
    report(self->question, 0);
    self->answered = asked;
    return true;
}

bool tree_has_alarm(void)
{
    uint32_t known = tree.alarms;
    return (tree.alarms = roster->alarms) != known;
}

/* ---- Launching and joining ---- */

static char *on_launch(bool is_worker)
{
    (void)is_worker;
    const call_stack *stack = call_stack_capture();
    tree.last_launch =
        roster_add_launch(tree.number, watch_origin_of(stack), watch_is_runners_call(stack));
    memory_name name = roster_name();
    return tree.last_launch ? g_strdup_printf("%d %d %u", name.pid, name.fd, tree.last_launch)
                            : NULL;
}

static void on_child(int pid, const char *command)
{
    roster_launch *launch = &roster->launches[tree.last_launch];
    g_strlcpy(launch->command, command, sizeof launch->command);
    launch->has_started = pid > 0;
}

static bool read_ticket(const char *text, guint64 ticket[TICKET_SIZE])
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (size_t i = 0; i < TICKET_SIZE; i++)
        if (!words[i] || !g_ascii_string_to_unsigned(words[i], 10, 0, G_MAXINT, &ticket[i], NULL))
            return false;
    return ticket[LAUNCH] < ROSTER_SIZE;
}

/* One that cannot be watched runs all the same, and the report says that it gave no answer. */
static void join(const char *text, bool is_worker)
{
    guint64 ticket[TICKET_SIZE];
    if (!read_ticket(text, ticket) ||
        (!is_worker &&
         !roster_join((memory_name){(int)ticket[ROSTER_PID], (int)ticket[ROSTER_FD]})))
        return;
    actor_id number = roster_enrol((uint32_t)ticket[LAUNCH], is_worker);
    doctor_settings settings = {.blocked_ns = roster->blocked_ns, .report = report_as_member};
    if (number)
        (void)follow_this_thread(&settings, is_worker, number);
}

static void in_worker(const char *ticket)
{
    join(ticket, true);
}

void doctor_join_tree(const tree_courier *given)
{
    g_autofree char *ticket = g_strdup(g_getenv(TICKET_VARIABLE));
    if (!ticket)
        return;
    g_unsetenv(TICKET_VARIABLE);
    courier = given;
    join(ticket, false);
}

/* ---- Listening ---- */

static void introduce(void)
{
    const char *program =
        runtime_is_worker() ? runtime_worker_file() : runtime_get_options()->args[0];
    g_autofree char *path = program ? realpath(program, NULL) : NULL;
    g_autofree char *name = program ? g_path_get_basename(program) : g_strdup("[eval]");
    tree.settings.entry_file = g_intern_string(path);
    g_strlcpy(own_entry()->name, name, ROSTER_NAME_SIZE);
}

static void on_start(rondo_loop *loop)
{
    (void)loop;
    if (runtime_runs_runner(roster->launches[own_entry()->launch].is_runners))
        watch_set_runner();
    own_entry()->runs_program = !watch_is_runner();
    doctor_lock();
    if (tree_is_member())
        introduce();
    test_places_start(watch_is_runner());
    doctor_unlock();
}

/* Cases may follow each other with no turn between, and each answers for its own time alone. */
static void on_test(const test_event *event)
{
    own_entry()->runs_program = true;
    doctor_lock();
    stretch_divide(real_now_ns());
    test_places_note(event);
    doctor_unlock();
}

/* By a worker's exit its engine is halted, however it ended, so this is the last chance to ask. */
static void on_workers_notice(rondo_notice notice, source_record *subject, int64_t value)
{
    (void)value;
    if (notice != RONDO_NOTICE_ENTER || subject->kind != KIND_EXIT)
        return;
    doctor_lock();
    tree.was_terminated = js_is_halted();
    if (!tree.was_terminated)
        stuck_examine(true);
    doctor_unlock();
}

static void on_workers_exit(int status)
{
    (void)status;
    monitor_stop();
    roster_leave(own_entry());
}

static int follow_this_thread(const doctor_settings *settings, bool is_worker, actor_id number)
{
    static _Thread_local watch_listener listener = {.on_start = on_start,
                                                    .on_test = on_test,
                                                    .ticket_variable = TICKET_VARIABLE,
                                                    .on_launch = on_launch,
                                                    .on_child = on_child,
                                                    .in_worker = in_worker};
    if (is_worker) {
        listener.on_notice = on_workers_notice;
        listener.on_exit = on_workers_exit;
    }
    /* A schedule of version 1 was made with the first thread alone, and must find it so. */
    if (watch_is_on() && !watch_follows_launches() && steer_current())
        listener.on_launch = NULL;
    patient_admit();
    tree.number = number;
    tree.settings = *settings;
    tree.settings.is_worker = is_worker;
    int status = doctor_start(&tree.settings);
    watch_add(&listener);
    return status;
}

int doctor_start_tree(const doctor_settings *settings, const tree_courier *given,
                      const char *folder, bool has_colour)
{
    courier = given;
    g_unsetenv(TICKET_VARIABLE);
    if (!roster_make())
        return -errno;
    roster->blocked_ns = settings->blocked_ns;
    roster->has_colour = has_colour;
    g_strlcpy(roster->folder, folder ? folder : "", sizeof roster->folder);
    return follow_this_thread(settings, false, MAIN_ACTOR);
}
