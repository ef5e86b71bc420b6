#include "timing.h"

#include "patient.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define BEAT_NS (DELAY_RESOLUTION_MS * NS_PER_MS)

/* Each bucket is a thousandth wider than the last, from one beat to an hour. */
#define BUCKET_RATIO 1.001
enum { BUCKETS = 12800 };

typedef struct {
    uint64_t start_ns, loop_start_ns, moved_ns;
    int place;
    uint64_t spent_ns[TIME_PLACES];
    uint64_t turns, callbacks;
    uint64_t last_beat_ns, longest_beat_ns, beats, beats_by_length[BUCKETS];
    run_series series;
    uint64_t memory_read_ns, memory_bytes;
} timing_state;
PER_PATIENT(timing_state)
#define timing (*own_timing_state())

static int memory_fd = -1; /* the process's */

void timing_start(uint64_t now_ns)
{
    timing.start_ns = timing.moved_ns = now_ns;
    timing.place = TIME_IN_SCRIPT;
    /* Opened now, as a leaking program may leave no descriptor. Without it, memory reads as 0. */
    if (memory_fd < 0)
        memory_fd = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    timing.series.step_ns = BEAT_NS;
    timing.memory_read_ns = now_ns;
    timing.memory_bytes = resident_bytes();
}

static void raise_series(uint64_t from_ns, uint64_t to_ns, series_step to)
{
    series_raise(&timing.series, timing_elapsed_ns(from_ns), timing_elapsed_ns(to_ns), to);
}

/*
 * Loop delay is what monitorEventLoopDelay would measure. Its timer is only imagined, as a real one
 * would wake the loop and change the order of the program's callbacks.
 */
static void count_beats(uint64_t length_ns, uint64_t count)
{
    double bucket = log((double)length_ns / BEAT_NS) / log(BUCKET_RATIO);
    timing.beats_by_length[(size_t)MIN(bucket, BUCKETS - 1)] += count;
    timing.beats += count;
    timing.longest_beat_ns = MAX(timing.longest_beat_ns, length_ns);
    uint64_t from_ns = timing.last_beat_ns;
    timing.last_beat_ns += length_ns * count;
    raise_series(from_ns, timing.last_beat_ns, (series_step){.delay_ns = length_ns});
}

static void beat_if_due(uint64_t now_ns)
{
    if (now_ns - timing.last_beat_ns >= BEAT_NS)
        count_beats(now_ns - timing.last_beat_ns, 1);
}

/* Counts the time up to now, in which the loop has stayed where it was. */
static void catch_up(uint64_t now_ns)
{
    /* The monitor may have read the clock since the main thread did. */
    now_ns = MAX(now_ns, timing.moved_ns);
    if (timing.place == TIME_IDLE && now_ns - timing.last_beat_ns >= BEAT_NS)
        count_beats(BEAT_NS, (now_ns - timing.last_beat_ns) / BEAT_NS);
    timing.spent_ns[timing.place] += now_ns - timing.moved_ns;
    timing.moved_ns = now_ns;
}

void timing_move_to(int place, uint64_t now_ns)
{
    catch_up(now_ns);
    if (!timing.loop_start_ns && place != TIME_IN_SCRIPT)
        timing.loop_start_ns = timing.last_beat_ns = timing.moved_ns;
    if (place == RONDO_PHASE_TIMERS || place == TIME_IDLE)
        beat_if_due(timing.moved_ns);
    timing.place = place;
}

void timing_count_turn(void)
{
    timing.turns++;
}

void timing_count_callback(void)
{
    timing.callbacks++;
}

uint64_t timing_turns(void)
{
    return timing.turns;
}

uint64_t *timing_callback_count(void)
{
    return &timing.callbacks;
}

uint64_t timing_idle_ns(void)
{
    return timing.spent_ns[TIME_IDLE];
}

uint64_t timing_elapsed_ns(uint64_t now_ns)
{
    return now_ns - timing.start_ns;
}

uint64_t resident_bytes(void)
{
    char text[128] = "";
    const char *second = pread(memory_fd, text, sizeof text - 1, 0) > 0 ? strchr(text, ' ') : NULL;
    return second ? g_ascii_strtoull(second, NULL, 10) * (uint64_t)getpagesize() : 0;
}

/* `overdue_ns` counts as one more beat, and is the longest if it is reached. */
static uint64_t delay_at(double share, uint64_t overdue_ns)
{
    double wanted = ceil(share * (double)(timing.beats + (overdue_ns > 0)));
    uint64_t seen = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++)
        if ((seen += timing.beats_by_length[bucket]) > 0 && (double)seen >= wanted)
            return (uint64_t)(BEAT_NS * pow(BUCKET_RATIO, bucket));
    return MAX(overdue_ns, timing.longest_beat_ns);
}

run_summary timing_summary(uint64_t now_ns)
{
    catch_up(now_ns);
    run_summary summary = {.elapsed_ns = timing_elapsed_ns(now_ns),
                           .turns = timing.turns,
                           .callbacks = timing.callbacks,
                           .memory_bytes = resident_bytes()};
    memcpy(summary.spent_ns, timing.spent_ns, sizeof summary.spent_ns);
    if (!timing.loop_start_ns || now_ns == timing.loop_start_ns) {
        /* Only the script has run, and it never sleeps in the loop. */
        summary.utilization = 1;
        return summary;
    }
    summary.utilization =
        1 - (double)timing.spent_ns[TIME_IDLE] / (double)(now_ns - timing.loop_start_ns);
    uint64_t overdue_ns = now_ns - timing.last_beat_ns > BEAT_NS ? now_ns - timing.last_beat_ns : 0;
    summary.delay_p50_ns = delay_at(0.5, overdue_ns);
    summary.delay_p99_ns = delay_at(0.99, overdue_ns);
    summary.delay_max_ns = MAX(timing.longest_beat_ns, overdue_ns);
    return summary;
}

/* The last reading stands for the time since. */
static void read_memory(uint64_t now_ns)
{
    raise_series(timing.memory_read_ns, now_ns, (series_step){.memory_bytes = timing.memory_bytes});
    timing.memory_read_ns = now_ns;
    timing.memory_bytes = resident_bytes();
    raise_series(now_ns, now_ns, (series_step){.memory_bytes = timing.memory_bytes});
}

void timing_sample_memory(uint64_t now_ns)
{
    if (now_ns >= timing.memory_read_ns + BEAT_NS)
        read_memory(now_ns);
}

const run_series *timing_series(uint64_t now_ns)
{
    read_memory(now_ns);
    /* A beat that is overdue will be at least this long. */
    if (timing.loop_start_ns && now_ns > timing.last_beat_ns + BEAT_NS)
        raise_series(timing.last_beat_ns, now_ns,
                     (series_step){.delay_ns = now_ns - timing.last_beat_ns});
    return &timing.series;
}
