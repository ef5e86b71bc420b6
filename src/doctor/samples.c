#include "samples.h"

#include "busy_time.h"
#include "doctor.h"
#include "stalls.h"
#include "stretches.h"
#include "test_places.h"

/* The loader may be far out. */
enum { SEARCHED_FRAMES = 216 };

typedef struct {
    js_sampler sampler;
    uint64_t interval_ns;
    atomic_bool is_wanted;
    _Atomic uint64_t job;
    watch_stage stage;
    chain_flags flags;
    js_value queue_marker;
} samples_state;
PER_PATIENT(samples_state)
#define samples (*own_samples_state())

uint64_t samples_interval_ns(void)
{
    return samples.interval_ns;
}

void samples_ask(void)
{
    samples.is_wanted = true;
    __atomic_fetch_add(&samples.flags.asked, 1, __ATOMIC_RELAXED);
}

uint64_t samples_job(void)
{
    return samples.job;
}

void samples_note_progress(void)
{
    atomic_store_explicit(&samples.job, samples.job + 1, memory_order_relaxed);
}

void samples_note_turn(void)
{
    samples.flags.turn++;
}

void samples_note_stage(watch_stage stage)
{
    samples.stage = stage;
    samples_note_progress();
}

chain_flags *samples_open_chains(js_value queue_marker)
{
    samples.queue_marker = js_hold(queue_marker);
    return &samples.flags;
}

/* ---- Telling loading from work ---- */

static bool is_entry(const call_stack *stack)
{
    const char *entry = doctor_get_settings()->entry_file;
    const char *file = stack->frames[stack->count - 1].script;
    return file[0] == '[' || g_strcmp0(file, entry) == 0;
}

static sample_activity activity_in(const GPtrArray *frames, const call_stack *stack)
{
    bool has_program = false, has_loader = false;
    for (guint i = 0; i < frames->len; i++) {
        const call_frame *frame = frames->pdata[i];
        if (frame->role == FRAME_OWN_LOADING)
            return AT_OWN_LOADING;
        if (frame->is_programs && has_loader)
            return AT_START_OF_MODULE;
        has_program |= frame->is_programs;
        has_loader |= frame->role == FRAME_LOADER;
        if (has_loader && !has_program)
            return AT_LOADER;
    }
    return has_loader && stack && !is_entry(stack) ? AT_START_OF_MODULE : AT_WORK;
}

static sample look_at_stack(void)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    const call_stack *stack = call_stack_survey(SEARCHED_FRAMES, frames);
    return (sample){
        .stack = stack, .origin = watch_origin_of(stack), .activity = activity_in(frames, stack)};
}

/*
 * The engine does not say when one microtask ends and the next begins. Its queue is first-in
 * first-out, so a marker that has run by the next sample shows that the drain has moved on.
 */
static void follow_drain(sample *taken, bool is_long)
{
    if (samples.stage == STAGE_CALLBACK)
        return;
    taken->queuer = call_stack_by_number(samples.flags.last_await);
    taken->queued = KIND_AWAIT;
    if (samples.stage == STAGE_REJECTIONS) {
        taken->queuer = taken->stack;
        taken->queued = KIND_REJECTIONS;
    }
    bool asks_then = !taken->queuer && samples.flags.wants_queuer && is_long;
    samples.flags.wants_queuer = true;
    samples.flags.last_await = 0;
    if (samples.stage == STAGE_MICROTASKS && samples.queue_marker &&
        !js_call(samples.queue_marker, JS_ARGS(js_boolean(asks_then))))
        js_take_exception();
}

/* Each interruption costs a walk over all compiled code, so they are few while callbacks are short.
 */
static void pace_sampler(bool is_in_long_stretch)
{
    uint64_t slow_ns = CLAMP(doctor_get_settings()->blocked_ns / 3, NS_PER_MS, 50 * NS_PER_MS);
    samples.sampler.interval_s = (double)(is_in_long_stretch ? samples.interval_ns : slow_ns) / 1e9;
}

static void take_sample(void)
{
    if (call_stack_is_busy())
        return;
    doctor_lock();
    uint64_t now_ns = real_now_ns();
    bool is_due = stretch_needs_sample(now_ns);
    bool is_long = is_due && stretch_busy_ns(now_ns) > doctor_get_settings()->blocked_ns / 2;
    doctor_unlock();
    pace_sampler(is_due);
    if (!is_due)
        return;
    watch_flush();
    sample taken = look_at_stack();
    taken.job = samples.job;
    follow_drain(&taken, is_long && taken.activity == AT_WORK);
    doctor_lock();
    test_places_sample();
    stretch_add_sample(taken, real_now_ns());
    doctor_unlock();
}

void samples_start(void)
{
    samples.interval_ns = CLAMP(doctor_get_settings()->blocked_ns / 8, NS_PER_MS, 10 * NS_PER_MS);
    samples.sampler = (js_sampler){.is_wanted = &samples.is_wanted, .take = take_sample};
    pace_sampler(false);
    stalls_start(look_at_stack);
    js_set_sampler(&samples.sampler);
}
