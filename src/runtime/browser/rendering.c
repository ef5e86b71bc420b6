#include "rendering.h"

#include "queues.h"
#include "record/watch.h"

enum { FRAME_NS = 1000000000 / 60, URGENT_AFTER_NS = 100 * NS_PER_MS };

static _Thread_local struct {
    GQueue callbacks;
    page_task step;
    uint64_t first_ns, last_run_ns, last_frame_end_ns;
    bool has_started, is_wanted;
} rendering = {.step.priority = PRIORITY_NORMAL};

static uint64_t frame_at(uint64_t time_ns)
{
    return time_ns - (time_ns - rendering.first_ns) % FRAME_NS;
}

static void expect_frame(uint64_t due_ns)
{
    queues_expect(&rendering.step, due_ns + steer_frame_delay_ms(due_ns / NS_PER_MS) * NS_PER_MS);
}

void rendering_start(uint64_t now_ns)
{
    rendering.has_started = true;
    rendering.first_ns = rendering.last_run_ns = now_ns;
    if (rendering.is_wanted)
        expect_frame(now_ns);
}

page_task *rendering_request(void)
{
    page_task *callback = page_task_new("animation frame");
    if (rendering.has_started) {
        uint64_t now_ns = page_now_ns();
        if (!rendering.is_wanted)
            expect_frame(frame_at(now_ns) + FRAME_NS);
        uint64_t due_ns = MAX(rendering.step.deadline_ns, now_ns);
        page_task_report_deadline(callback, (due_ns - now_ns + NS_PER_MS / 2) / NS_PER_MS, due_ns);
    }
    rendering.is_wanted = true;
    page_task_join(callback, &rendering.callbacks, QUEUE_FRAMES);
    return callback;
}

static void drop_step(void)
{
    queues_withdraw(&rendering.step);
    rendering.is_wanted = false;
}

void rendering_drop_if_unwanted(void)
{
    if (g_queue_is_empty(&rendering.callbacks))
        drop_step();
}

bool rendering_is_step(const page_task *task)
{
    return task == &rendering.step;
}

bool rendering_is_urgent(uint64_t now_ns)
{
    return rendering.step.place && now_ns - rendering.last_run_ns >= URGENT_AFTER_NS;
}

/* All the callbacks get one time. Those requested meanwhile wait for the next frame. */
void rendering_run(uint64_t now_ns)
{
    drop_step();
    uint64_t frame_ns = frame_at(now_ns);
    uint64_t last_id = ((const page_task *)g_queue_peek_tail(&rendering.callbacks))->id;
    for (page_task *next; (next = g_queue_peek_head(&rendering.callbacks)) && next->id <= last_id;)
        page_task_run(next, frame_ns);
    rendering.last_frame_end_ns = frame_ns + FRAME_NS;
    rendering.last_run_ns = page_now_ns();
}

bool rendering_allows_idle(uint64_t now_ns)
{
    return !rendering.is_wanted || now_ns < rendering.last_frame_end_ns;
}
