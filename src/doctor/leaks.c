#include "leaks.h"

#include "busy_time.h"
#include "doctor.h"
#include "record/thread_owned.h"
#include "runtime/binding.h"
#include "stretches.h"
#include "timing.h"

/* docs/doctor.md gives the sizes. */
enum {
    FEWEST_STEPS = 6,
    MANY_LISTENERS = 100,
    MANY_ENTRIES = 1000,
    HEAVY_FOR_EVER = 16 << 20,
    HEAVY = 64 << 20,
    HEAVY_THOUGH_BOUNDED = 512 << 20,
    /* Of the first half's growth, in percent, that the second half must reach. */
    STEADY_SHARE = 60,
    MOST_STEPS = 128,
};

/* As in lib/internal/doctor/traits.js. */
enum { MAY_BE_DROPPED = 1, IS_EMPTIED = 2, IS_BOUNDED = 4 };

/* Time is counted in turns, so a server's quiet hours do not look like levelling off. */
typedef struct {
    uint64_t turn, size;
} leak_step;

/* One spell in which a collection has grown. */
typedef struct {
    uint64_t id;
    const char *name;
    int traits;
    bool is_listeners, is_opaque, is_dropped;
    bool is_for_client, is_by_timer; /* of the last step */
    const call_stack *filler;
    uint64_t entry_bytes, began_ns, last_ns, memory_from;
    size_t count;
    leak_step steps[MOST_STEPS];
} leak;

typedef struct {
    uint64_t last_id;
    GArray *suspects; /* a copy of the largest leak of each line */
} leaks_state;
PER_PATIENT(leaks_state)
#define leaks (*own_leaks_state())

static const js_box_class leak_class = {"leak", g_free, sizeof(leak)};

void leaks_start(void)
{
    leaks.suspects =
        thread_owned(g_array_new(FALSE, FALSE, sizeof(leak)), (GDestroyNotify)g_array_unref);
}

static uint64_t size_of(const leak *self)
{
    return self->steps[self->count - 1].size;
}

/* ---- Judging ---- */

static uint64_t size_at(const leak *self, uint64_t turn)
{
    for (size_t i = 1; i < self->count; i++) {
        leak_step before = self->steps[i - 1], after = self->steps[i];
        if (after.turn > turn)
            return before.size +
                   (after.size - before.size) * (turn - before.turn) / (after.turn - before.turn);
    }
    return size_of(self);
}

static bool still_grows(const leak *self)
{
    leak_step first = self->steps[0];
    uint64_t halfway = size_at(self, (first.turn + timing_turns()) / 2);
    return (size_of(self) - halfway) * 100 >= (halfway - first.size) * STEADY_SHARE;
}

static uint64_t estimate_of(const leak *self)
{
    return self->entry_bytes * size_of(self);
}

/* Entries may share what they hold, so the process's growth sets a limit. */
static uint64_t bytes_held(const leak *self, uint64_t memory)
{
    uint64_t gained = memory > self->memory_from ? memory - self->memory_from : 0;
    /* What cannot be weighed is given the growth that neither garbage nor the others explain. */
    uint64_t explained = 2 * (uint64_t)HEAVY;
    for (guint i = 0; i < leaks.suspects->len; i++)
        explained += 2 * estimate_of(&g_array_index(leaks.suspects, leak, i));
    if (self->is_opaque && gained > explained)
        return gained;
    return MIN(estimate_of(self), 2 * gained);
}

static bool is_leak(const leak *self, bool is_cut_short, uint64_t memory)
{
    if (self->is_dropped || !still_grows(self))
        return false;
    if (self->is_listeners)
        return size_of(self) >= MANY_LISTENERS;
    uint64_t bytes = bytes_held(self, memory);
    if (self->traits & IS_BOUNDED && self->traits & (IS_EMPTIED | MAY_BE_DROPPED))
        return bytes >= HEAVY_THOUGH_BOUNDED;
    /* A job ends, but clients and a timer that is still going do not. */
    bool is_for_ever =
        self->is_for_client || (is_cut_short && (self->is_by_timer || sources_have_served()));
    if (!is_for_ever)
        return bytes >= HEAVY && (is_cut_short || !(self->traits & MAY_BE_DROPPED));
    if (self->traits & IS_EMPTIED)
        return bytes >= HEAVY;
    return bytes >= HEAVY_FOR_EVER || size_of(self) >= MANY_ENTRIES;
}

static bool has_backlog(const GPtrArray *findings, const call_stack *line)
{
    for (guint i = 0; i < findings->len; i++) {
        const finding *known = findings->pdata[i];
        if (known->kind == FINDING_BACKLOG && call_stack_same_line(known->stack, line))
            return true;
    }
    return false;
}

void leaks_diagnose(GPtrArray *findings, bool is_cut_short)
{
    uint64_t memory = resident_bytes();
    for (guint i = 0; i < leaks.suspects->len; i++) {
        const leak *self = &g_array_index(leaks.suspects, leak, i);
        if (!is_leak(self, is_cut_short, memory) || has_backlog(findings, self->filler))
            continue;
        findings_add(findings, &(finding){.kind = FINDING_LEAK,
                                          .stack = self->filler,
                                          .subject = self->name,
                                          .count = 1,
                                          .worst_ns = self->last_ns - self->began_ns,
                                          .growth = {.from = self->steps[0].size,
                                                     .to = size_of(self),
                                                     .memory_from = self->memory_from,
                                                     .memory_to = memory},
                                          .leak = {self->is_listeners, bytes_held(self, memory)}});
    }
}

void leaks_look_again(void)
{
    if (leaks.suspects->len == 0)
        return;
    js_value module = binding_require("internal/doctor/leaks");
    js_value look_again = module ? js_get(module, "lookAgain") : NULL;
    if (!look_again || !js_call(look_again, JS_NO_ARGS))
        js_take_exception();
}

/* ---- The binding ---- */

/* A line that fills one collection after another is suspected only if they get much larger. */
static bool suspect(const leak *self)
{
    for (guint i = 0; i < leaks.suspects->len; i++) {
        leak *known = &g_array_index(leaks.suspects, leak, i);
        if (known->id != self->id && !call_stack_same_line(known->filler, self->filler))
            continue;
        if (known->id != self->id && size_of(self) < 2 * size_of(known))
            return false;
        *known = *self;
        return true;
    }
    g_array_append_vals(leaks.suspects, self, 1);
    return true;
}

static js_value begin(js_args args)
{
    g_autofree char *name = js_to_c_string(js_arg(args, 0), NULL);
    if (!name)
        return NULL;
    leak model = {.id = ++leaks.last_id,
                  .name = g_intern_string(name),
                  .is_listeners = js_is_true(js_arg(args, 1)),
                  .traits = js_to_int(js_arg(args, 2)),
                  .began_ns = real_now_ns(),
                  .memory_from = resident_bytes()};
    return js_box(&leak_class, g_memdup2(&model, sizeof model));
}

static js_value step(js_args args)
{
    leak *self = js_unbox(js_arg(args, 0), &leak_class);
    if (!self)
        return js_boolean(false);
    if (self->count == MOST_STEPS) {
        self->count /= 2;
        for (size_t i = 1; i < self->count; i++)
            self->steps[i] = self->steps[2 * i];
    }
    self->steps[self->count++] =
        (leak_step){timing_turns(), (uint64_t)js_to_int64(js_arg(args, 1))};
    if (self->count < FEWEST_STEPS)
        return js_boolean(false);
    self->entry_bytes = (uint64_t)js_to_int64(js_arg(args, 2));
    self->is_opaque = js_is_true(js_arg(args, 3));
    self->is_for_client = sources_run_for_client();
    self->is_by_timer = stretch_callback()->kind == KIND_TIMER;
    self->last_ns = real_now_ns();
    const call_stack *stack = call_stack_capture();
    self->filler = watch_origin_of(stack);
    if (!call_stack_is_users(self->filler) || watch_is_runners_call(stack))
        return js_boolean(false);
    doctor_lock();
    bool is_suspected = suspect(self);
    doctor_unlock();
    return js_boolean(is_suspected);
}

static js_value drop(js_args args)
{
    const leak *self = js_unbox(js_arg(args, 0), &leak_class);
    doctor_lock();
    for (guint i = 0; self && i < leaks.suspects->len; i++) {
        leak *known = &g_array_index(leaks.suspects, leak, i);
        known->is_dropped |= known->id == self->id;
    }
    doctor_unlock();
    return js_undefined();
}

static const binding_function functions[] = {{"begin", begin}, {"step", step}, {"drop", drop}, {0}};

BINDING("leaks", functions, NULL);
