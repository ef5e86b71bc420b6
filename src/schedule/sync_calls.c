#include "sync_calls.h"

#include "departures.h"
#include "gaps.h"
#include "identity.h"
#include "pool_steps.h"
#include "story.h"
#include "turns.h"
#include "virtual_clock.h"

/* Calls that are like one of the last few are repeats. So many in a row are a spin. */
enum { RECENT_CALLS = 8, REPEATS_IN_A_SPIN = 16 };
/* About what a real one takes, so that a spin lasts as many rounds as it would. */
enum { FILE_CALL_NS = 10000, ATOMIC_CALL_NS = 100 };
/* A real pool would have begun its work during so many calls, and a busy-wait for that must end. */
enum { CALLS_BEFORE_POOL_STARTS = 100 };
/* A loop may make thousands of requests and of calls, so only its first calls examine them all. */
enum { THOROUGH_CALLS = 8, MAX_RIVALS = 64 };

static _Thread_local struct calls {
    uint64_t callback_key, count, rivalled_count, paused_rival_count;
    uint64_t recent[RECENT_CALLS], news, repeats, spun_ns;
    uint64_t serial;
} calls;

void sync_calls_note_callback(uint64_t key)
{
    calls = (struct calls){.callback_key = key, .serial = calls.serial};
}

static bool is_repeat(uint64_t mark)
{
    for (size_t i = 0; i < MIN(calls.news, RECENT_CALLS); i++)
        if (calls.recent[i] == mark)
            return true;
    calls.recent[calls.news++ % RECENT_CALLS] = mark;
    return false;
}

/* What it waits for may be a timer in another actor, so time must pass too. */
static void spin(const shared_call *call)
{
    calls.spun_ns += call->is_on_file ? FILE_CALL_NS : ATOMIC_CALL_NS;
    if (calls.repeats == REPEATS_IN_A_SPIN) {
        turns_yield();
    } else if (calls.spun_ns >= NS_PER_MS) {
        calls.spun_ns = 0;
        turns_sleep_until(virtual_now_ns() + NS_PER_MS);
    }
}

static bool is_programs(const call_stack *stack)
{
    return stack && stack->callee_role != FRAME_LOADER && stack->callee_role != FRAME_OWN_LOADING &&
           !watch_is_runners_call(stack);
}

static char *name_of(const shared_call *call)
{
    return g_strconcat(call->name, call->is_on_file ? "Sync" : "", NULL);
}

static void tell_story(const shared_call *call)
{
    const call_stack *stack = story_is_kept() && !call->is_later_step ? call_stack_capture() : NULL;
    if (!is_programs(stack))
        return;
    g_autofree char *name = name_of(call);
    story_add_call(name, stack, call->is_on_file ? call->touched : NULL);
}

/* The pool usually waits for the callback to end, but its threads need not. */
static void offer_early_start(const touch *touched)
{
    rondo_source *rival = pool_steps_find_rival(touched, MAX_RIVALS);
    if (!rival || !is_programs(call_stack_capture()))
        return;
    uint64_t key = hash_add(hash_add(calls.callback_key, EARLY_START), ++calls.rivalled_count);
    if (calls.rivalled_count <= THOROUGH_CALLS &&
        !(rival = pool_steps_find_rival(touched, SIZE_MAX)))
        return;
    if (departures_take(EARLY_START, key, rival) ||
        calls.rivalled_count % CALLS_BEFORE_POOL_STARTS == 0)
        steering_work_while_blocked();
    else
        departures_add_choice(EARLY_START, key, rival);
}

/* A hold ends only between callbacks, so the calls of one all see the request at the same step. */
static void note_paused_rival(const touch *touched)
{
    rondo_source *rival = departures_find_paused_rival(touched);
    if (rival && is_programs(call_stack_capture()) && ++calls.paused_rival_count == 2)
        gaps_note_resumption(rival);
}

void sync_calls_pass(const shared_call *call)
{
    if (call_stack_is_busy())
        return;
    touch touched = touch_of_resource(call->touched);
    if (call->is_on_file && !call->is_later_step) {
        offer_early_start(&touched);
        note_paused_rival(&touched);
    }
    bool has_company = launches_have_company();
    calls.repeats = has_company && is_repeat(call->mark) ? calls.repeats + 1 : 0;
    bool is_spinning = calls.repeats >= REPEATS_IN_A_SPIN;
    bool can_pause = has_company && !is_spinning && calls.count < MAX_CALLS_PAUSED_AT;
    if (call->is_on_file || can_pause)
        tell_story(call);
    if (is_spinning) {
        spin(call);
        return;
    }
    bool is_wanted = can_pause || (!call->is_later_step && departures_want_touch(&touched));
    const call_stack *stack = is_wanted ? call_stack_capture() : NULL;
    if (!is_programs(stack))
        return;
    g_autofree char *name = name_of(call);
    event_subject about = subject_named(name, ROLE_NONE);
    subject_set_place(&about, stack->own->file, stack->own->line);
    if (!can_pause) {
        departures_note_touch(about, &touched);
        return;
    }
    calls.serial += !call->is_later_step;
    uint64_t key = hash_add(~calls.callback_key, ++calls.count);
    departures_pass_call(MAX(key, FIRST_WAIT_KEY + 1), call->is_later_step ? LATE_STEP : LATE_ACTOR,
                         about, calls.serial, call_stack_is_users(stack), &touched);
}
