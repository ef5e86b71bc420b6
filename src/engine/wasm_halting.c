/*
 * Compiled WebAssembly never looks whether it should stop. But the engine turns a fault in any
 * WebAssembly memory into a trap, which WebAssembly cannot catch. So a timer interrupts the thread,
 * steps it to a place where its frame is whole, and reports such a fault there.
 */
#include "wasm_halting.h"

#include "internals.h"
#include "views.h"

#ifdef __x86_64__

#include <jsc/jsc.h>
#include <signal.h>
#include <ucontext.h>

#define TIMER_SIGNAL (SIGRTMIN + 7)

enum { INTERVAL_NS = 20 * 1000 * 1000, MOST_STEPS = 2000, TRAP_FLAG = 1 << 8 };
enum { RETURN = 0xc3, PUSH_FRAME = 0x55, SHORT_JUMP = 0xeb, JUMP = 0xe9, LONG_FORM = 0x0f };

static _Thread_local struct {
    void *address; /* in a memory */
    const uint8_t *last;
    int count;
} steps;

static struct sigaction others_trap;

static const uint8_t *place_of(const ucontext_t *state)
{
    return (const uint8_t *)state->uc_mcontext.gregs[REG_RIP];
}

static bool is_compiled(const uint8_t *place)
{
    return place >= jsc_code_start() && place < jsc_code_end();
}

/* The callee of WebAssembly's frames is tagged. */
static bool is_in_wasm_code(const ucontext_t *state)
{
    const call_frame *frame = (const call_frame *)state->uc_mcontext.gregs[REG_RBP];
    return is_compiled(place_of(state)) && (uintptr_t)frame->callee % 8 != 0;
}

static bool is_jump(const uint8_t *code)
{
    return code[0] == SHORT_JUMP || code[0] == JUMP || code[0] >> 4 == 0x7 ||
           (code[0] == LONG_FORM && code[1] >> 4 == 0x8);
}

/* After a call, or at the top of a loop. A jump to a function's start is a tail call. */
static bool is_frame_whole(const uint8_t *last, const uint8_t *next)
{
    return *last == RETURN || (is_jump(last) && next <= last && *next != PUSH_FRAME);
}

static void on_step(int number, siginfo_t *info, void *context)
{
    if (info->si_code != TRAP_TRACE) {
        (void)sigaction(number, &others_trap, NULL);
        (void)raise(number);
        return;
    }
    ucontext_t *state = context;
    const uint8_t *next = place_of(state);
    bool can_trap = is_frame_whole(steps.last, next) && is_in_wasm_code(state);
    steps.last = next;
    if (can_trap || !is_compiled(next) || ++steps.count == MOST_STEPS)
        state->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
    if (can_trap)
        faults_report(steps.address, state);
}

static bool handle(int number, void (*handler)(int, siginfo_t *, void *), struct sigaction *before)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, TIMER_SIGNAL);
    return sigaction(number, &action, before) == 0;
}

static void on_timer(int number, siginfo_t *info, void *context)
{
    (void)number;
    ucontext_t *state = context;
    struct sigaction before;
    if (info->si_code != SI_TIMER || !is_in_wasm_code(state) || !handle(SIGTRAP, on_step, &before))
        return;
    if (before.sa_sigaction != on_step)
        others_trap = before;
    steps.address = info->si_value.sival_ptr;
    steps.last = place_of(state);
    steps.count = 0;
    state->uc_mcontext.gregs[REG_EFL] |= TRAP_FLAG;
}

/* The code may have no memory of its own. The engine knows the addresses of every shared one. */
static js_value make_memory(void)
{
    JSGlobalContextRef scratch = JSGlobalContextCreateInGroup(engine.vm, NULL);
    if (!scratch)
        return NULL;
    JSStringRef source = JSStringCreateWithUTF8CString(
        "new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer");
    js_value buffer = JSEvaluateScript(scratch, source, NULL, NULL, 1, NULL);
    JSStringRelease(source);
    JSGlobalContextRelease(scratch);
    return buffer && js_is_object(buffer) ? buffer : NULL;
}

void js_wasm_halt_begin(js_wasm_halt *halt, pthread_t thread, pid_t thread_id)
{
    clockid_t processor_time;
    /* An older engine aborts at such a fault inside an optimized `try`. */
    bool can_trap = jsc_get_major_version() > 2 || jsc_get_minor_version() >= 50;
    if (halt->memory || !can_trap || unofficial_missing(FEATURE_WASM_HALTING) ||
        pthread_getcpuclockid(thread, &processor_time) != 0)
        return;
    js_value memory = make_memory();
    if (!memory || !handle(TIMER_SIGNAL, on_timer, NULL))
        return;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = TIMER_SIGNAL,
                             .sigev_value.sival_ptr = js_buffer_bytes(memory).data};
    event._sigev_un._tid = thread_id;
    if (timer_create(processor_time, &event, &halt->timer) != 0)
        return;
    halt->memory = js_hold(memory);
    struct itimerspec period = {{0, INTERVAL_NS}, {0, INTERVAL_NS}};
    if (timer_settime(halt->timer, 0, &period, NULL) != 0)
        js_wasm_halt_end(halt);
}

#else

void js_wasm_halt_begin(js_wasm_halt *halt, pthread_t thread, pid_t thread_id)
{
    (void)halt, (void)thread, (void)thread_id;
}

#endif

void js_wasm_halt_end(js_wasm_halt *halt)
{
    if (!halt->memory)
        return;
    (void)timer_delete(halt->timer);
    js_release(g_steal_pointer(&halt->memory));
}
