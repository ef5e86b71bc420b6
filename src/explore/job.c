#include "job.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- What runs share ---- */

static char *describe_effect(const run_effects *effects)
{
    g_autofree char *here = g_strconcat(effects->work_folder, "/", NULL);
    const char *name = effects->name + (g_str_has_prefix(effects->name, here) ? strlen(here) : 0);
    GString *text = g_string_new(NULL);
    if (effects->kind == EFFECT_PORT)
        g_string_printf(text, "uses port %d", effects->port);
    else if (effects->kind == EFFECT_SOCKET)
        g_string_printf(text, "uses the socket %s", name);
    else if (effects->kind == EFFECT_WRITE)
        g_string_printf(text, "writes %s", name);
    else
        g_string_printf(text, "runs %s, whose effects explore cannot see", name);
    g_autofree char *file = g_path_get_basename(effects->file);
    if (effects->line)
        g_string_append_printf(text, " (%s:%d)", file, effects->line);
    return g_string_free(text, FALSE);
}

static void learn_effects(runner *self, const run_effects *effects)
{
    if (effects->kind == EFFECT_NONE || self->shares_world)
        return;
    self->shares_world = true;
    g_autofree char *cause = describe_effect(effects);
    g_strlcpy(self->untold_cause, cause, sizeof self->untold_cause);
}

/* No two runs begin on one date, so that the names that runners make from it differ. */
static int64_t next_date_ms(runner *self)
{
    self->last_date_ms = MAX(g_get_real_time() / 1000, self->last_date_ms + 1);
    return self->fixed_date_ms ? self->fixed_date_ms : self->last_date_ms;
}

/* ---- Its start ---- */

static _Noreturn void fail_to_prepare(void)
{
    perror("rondo: cannot prepare a run");
    _exit(EXIT_FAILURE);
}

static _Noreturn void run_child(const runner *self, const job *work, const schedule *plan,
                                const sigset_t *mask)
{
    run_effects *effects = &work->log->effects;
    g_strlcpy(effects->own_folder, work->kept->folder, sizeof effects->own_folder);
    int input_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    /* In a group of its own, it neither gets the terminal's signals nor sends any to explore. */
    if (setpgid(0, 0) != 0 || !getcwd(effects->work_folder, sizeof effects->work_folder) ||
        input_fd < 0 || dup2(input_fd, STDIN_FILENO) < 0 ||
        dup2(work->output_fd, STDOUT_FILENO) < 0 || dup2(work->errors_fd, STDERR_FILENO) < 0 ||
        close(input_fd) != 0 || sigprocmask(SIG_SETMASK, mask, NULL) != 0)
        fail_to_prepare();
    if (work->from)
        self->expect_checkpoint(trunk_serve);
    self->run_program(self->data, plan, work->log);
    abort();
}

static bool start_cold(const runner *self, job *work, const sigset_t *mask)
{
    if (keeper_fork(work->kept) == 0)
        run_child(self, work, &work->result->plan, mask);
    return work->kept->pid > 0;
}

static int join_capture(pid_t owner, int fd)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", owner, fd);
    return open(path, O_RDWR | O_APPEND | O_CLOEXEC);
}

static _Noreturn void run_warm_child(const runner *self, keeper *kept, const run_order *order,
                                     const sigset_t *mask)
{
    if (!tree_join(order->plan))
        fail_to_prepare();
    job work = {.kept = kept,
                .log = tree_log(),
                .output_fd = join_capture(order->plan.pid, order->output_fd),
                .errors_fd = join_capture(order->plan.pid, order->errors_fd)};
    run_child(self, &work, tree_plan(), mask);
}

static bool warm_up(void *data)
{
    const runner *self = data;
    return self->warm_up(self->data, &self->baseline->plan);
}

static bool start_warm(runner *self, job *work, const sigset_t *mask)
{
    run_order order = {.output_fd = work->output_fd, .errors_fd = work->errors_fd};
    if (!work->kept->pid && keeper_open(work->kept, warm_up, self, &order, sizeof order) == 0)
        run_warm_child(self, work->kept, &order, mask);
    if (!work->kept->pid || !tree_offer(&work->result->plan, work->log, &order.plan))
        return false;
    work->plan_fd = order.plan.fd;
    return keeper_order(work->kept, &order, sizeof order);
}

static bool start_from_trunk(const runner *self, job *work, const sigset_t *mask)
{
    const schedule *plan = &work->result->plan;
    run_order order = {.output_fd = work->output_fd, .errors_fd = work->errors_fd};
    if (!trunk_serves(work->from, plan)) {
        trunk_close(work->from);
        if (trunk_open(work->from, plan) == 0)
            run_child(self, work, plan, mask);
    }
    if (work->kept->pid <= 0 || !tree_offer(plan, work->log, &order.plan))
        return false;
    work->plan_fd = order.plan.fd;
    return trunk_order(work->from, &order);
}

/* Appending keeps the program's children from writing over each other. */
static int open_capture(void)
{
    int fd = memfd_create("output", MFD_CLOEXEC);
    if (fd >= 0 && fcntl(fd, F_SETFL, O_APPEND) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

static void clear_job(job *work)
{
    if (work->output_fd >= 0)
        close(work->output_fd);
    if (work->errors_fd >= 0)
        close(work->errors_fd);
    if (work->plan_fd >= 0)
        close(work->plan_fd);
    if (work->log)
        run_log_close(work->log);
    run_result_free(work->result);
    *work = (job){0};
}

void job_start(runner *self, job *work, size_t slot, keeper *cold, bool is_warm,
               const schedule *plan, size_t index, bool has_company, const sigset_t *child_mask)
{
    /* A replay, or a run that tells its story, differs from the first moment. */
    bool may_branch = is_warm && self->trunks && !plan->is_replay && !plan->story.pid;
    trunk *from = may_branch ? &self->trunks[slot] : NULL;
    is_warm &= !self->trunks;
    *work = (job){.kept = from      ? &from->kept
                          : is_warm ? &self->warm_keepers[slot]
                                    : cold,
                  .from = from,
                  .index = index,
                  .result = g_new0(run_result, 1),
                  .log = run_log_open(),
                  .output_fd = open_capture(),
                  .errors_fd = open_capture(),
                  .plan_fd = -1,
                  .watch.start_us = g_get_monotonic_time()};
    schedule *own = &work->result->plan;
    *own = *plan;
    own->start_date_ms = next_date_ms(self);
    bool has_started = false;
    if (work->log && work->output_fd >= 0 && work->errors_fd >= 0) {
        work->log->effects.has_company = has_company;
        work->log->effects.has_fixed_date = self->fixed_date_ms != 0;
        has_started = from      ? start_from_trunk(self, work, child_mask)
                      : is_warm ? start_warm(self, work, child_mask)
                                : start_cold(self, work, child_mask);
    }
    *own = schedule_without_arrivals(*own);
    self->start_count += has_started;
    if (has_started)
        return;
    runner_note_error(self);
    clear_job(work);
}

/* ---- Its end ---- */

static GBytes *read_capture(runner *self, int fd)
{
    off_t end = lseek(fd, 0, SEEK_END);
    size_t size = CLAMP(end, 0, MAX_KEPT_OUTPUT);
    char *bytes = g_malloc0(size + 1);
    if (end < 0 || pread(fd, bytes, size, end - (off_t)size) < 0)
        runner_note_error(self);
    return g_bytes_new_take(bytes, size);
}

static bool has_halted(const job *work)
{
    return work->log->effects.has_company && work->log->effects.kind != EFFECT_NONE;
}

run_result *job_finish(runner *self, job *work)
{
    int status = 0;
    int64_t *processor_us = &work->result->processor_us;
    if (work->from ? !trunk_finish_run(work->from, &status, processor_us)
                   : !keeper_finish(work->kept, &status, processor_us))
        runner_note_error(self);
    learn_effects(self, &work->log->effects);
    if (has_halted(work)) {
        clear_job(work);
        return NULL;
    }
    run_result *result = g_steal_pointer(&work->result);
    result->wall_us = g_get_monotonic_time() - work->watch.start_us;
    result->signal = WIFSIGNALED(status) && !result->hang ? WTERMSIG(status) : 0;
    result->status = result->hang     ? STATUS_HUNG
                     : result->signal ? 128 + result->signal
                                      : WEXITSTATUS(status);
    result->output = read_capture(self, work->output_fd);
    result->errors = read_capture(self, work->errors_fd);
    run_result_copy_log(result, work->log);
    clear_job(work);
    return result;
}

bool job_is_over(runner *self, job *work)
{
    return (work->from ? trunk_run_is_over(work->from) : keeper_is_over(work->kept)) ||
           has_halted(work) ||
           (work->result->hang = hang_find(&work->watch, self, work->kept->pid, work->log)) ||
           runner_has_stopped(self);
}
