#include "growth.h"

#include "busy_time.h"
#include "doctor.h"
#include "record/thread_owned.h"
#include "record/watch.h"
#include "test_places.h"
#include "timing.h"

/* A backlog grows steadily, or is a flood. Each FLOOD_ limit holds however short the time. */
enum {
    STEADY_MS = 500,
    STEADY_TURNS = 4,
    STEADY_ADDITIONS = 20,
    FLOOD_BYTES = 4 << 20,
    FLOOD_WRITES = 20000,
    FLOOD_PUSHED_BYTES = 64 << 20,
    LONG_QUEUE = 100,
    SMALL_CROWD = 32,
    MANY_TIMERS = 1000,
    OUTPUT_WAIT_MS = 500,
};

typedef struct crowd {
    const char *file, *name;
    int line;
    uint64_t size, next_step;
    growth spell;
} crowd;

typedef struct {
    const call_stack *writer; /* of the longest wait */
    uint64_t longest_ns, total_ns;
} output_state;
PER_PATIENT(output_state)
#define output (*own_output_state())

static bool is_backlog(const growth *self, uint64_t size, uint64_t additions, uint64_t now_ns)
{
    bool is_steady =
        self->turns >= STEADY_TURNS && now_ns - self->began_ns >= STEADY_MS * NS_PER_MS;
    uint64_t bytes = self->is_in_bytes ? size : 0;
    switch (self->form) {
    case BACKLOG_WRITES:
        return (is_steady && additions >= STEADY_ADDITIONS) || bytes >= FLOOD_BYTES ||
               additions >= FLOOD_WRITES;
    case BACKLOG_PUSHES:
        return (is_steady && additions >= STEADY_ADDITIONS) || bytes >= FLOOD_PUSHED_BYTES;
    default:
        /* Timers are meant to wait, so it takes more of them. */
        return is_steady && size >= (self->source == KIND_TIMER ? MANY_TIMERS : LONG_QUEUE);
    }
}

bool growth_step(growth *self, uint64_t size, uint64_t additions)
{
    uint64_t now_ns = real_now_ns();
    if (!self->began_ns) {
        self->began_ns = now_ns;
        self->from = size;
        self->memory_from = resident_bytes();
    }
    self->turns += timing_turns() != self->last_turn;
    self->last_turn = timing_turns();
    return is_backlog(self, size, additions, now_ns);
}

void growth_blame(const growth *self, uint64_t size, const call_stack *producer)
{
    if (!producer)
        return;
    finding *found = findings_get(doctor_findings(), &(finding){.kind = FINDING_BACKLOG,
                                                                .stack = producer,
                                                                .source = self->source,
                                                                .subject = self->subject,
                                                                .count = 1});
    bool is_queue = self->form == BACKLOG_ARRAY || self->form == BACKLOG_SOURCES;
    if (size < found->growth.to && !is_queue)
        return;
    uint64_t now_ns = real_now_ns();
    found->worst_ns = now_ns - self->began_ns;
    found->test = test_place_of(watch_present_test());
    found->growth.form = self->form;
    found->growth.is_in_bytes = self->is_in_bytes;
    found->growth.from = self->from;
    found->growth.to = size;
    found->growth.memory_from = self->memory_from;
    found->growth.memory_to = resident_bytes();
    found->growth.last_step_ns = is_queue ? now_ns : 0;
}

bool growth_still_stands(const finding *found, run_ending ending, uint64_t now_ns)
{
    if (!found->growth.last_step_ns)
        return true;
    uint64_t pause_ns = now_ns - found->growth.last_step_ns;
    return ending != ENDING_DRY && pause_ns < MAX(found->worst_ns / 2, 2 * STEADY_MS * NS_PER_MS);
}

/* ---- Tasks and requests ---- */

static guint hash_crowd(gconstpointer key)
{
    const crowd *self = key;
    return g_direct_hash(self->file) ^ g_direct_hash(self->name) ^ (guint)self->line * 31;
}

static gboolean are_one_crowd(gconstpointer first, gconstpointer second)
{
    const crowd *a = first, *b = second;
    return a->file == b->file && a->name == b->name && a->line == b->line;
}

static void begin_spell(crowd *self)
{
    self->next_step = MAX(self->size + 1, SMALL_CROWD);
    self->spell =
        (growth){.form = BACKLOG_SOURCES, .source = self->spell.source, .subject = self->name};
}

static crowd *crowd_of(const source_record *source)
{
    static _Thread_local GHashTable *crowds;
    static _Thread_local crowd *last;
    const call_frame *own = source->origin->own;
    if (last && last->file == own->file && last->line == own->line && last->name == source->name)
        return last;
    if (!crowds)
        crowds = thread_owned_table(g_hash_table_new_full(hash_crowd, are_one_crowd, g_free, NULL));
    crowd key = {own->file, source->name, own->line, .spell.source = source->kind};
    last = g_hash_table_lookup(crowds, &key);
    if (!last) {
        g_hash_table_add(crowds, last = g_memdup2(&key, sizeof key));
        begin_spell(last);
    }
    return last;
}

crowd *crowd_join(const source_record *source)
{
    crowd *self = crowd_of(source);
    if (++self->size < self->next_step)
        return self;
    self->next_step = self->size + self->size / 10;
    if (growth_step(&self->spell, self->size, 0))
        growth_blame(&self->spell, self->size, source->origin);
    return self;
}

void crowd_leave(crowd *self)
{
    if (--self->size < self->next_step / 3 && self->spell.began_ns)
        begin_spell(self);
}

/* ---- Standard output and error, for which rondo waits where Node would fill a buffer ---- */

void growth_note_output_wait(const call_stack *writer, uint64_t ns)
{
    output.total_ns += ns;
    if (ns > output.longest_ns && writer) {
        output.longest_ns = ns;
        output.writer = writer;
    }
}

void growth_diagnose_output(GPtrArray *findings, uint64_t now_ns)
{
    const blocking_call *call = busy_current_call();
    uint64_t current_ns = call->began_ns && call->is_output ? now_ns - call->began_ns : 0;
    const call_stack *writer = current_ns > output.longest_ns ? call->stack : output.writer;
    uint64_t total_ns = output.total_ns + current_ns;
    if (!writer || total_ns < OUTPUT_WAIT_MS * NS_PER_MS ||
        total_ns < timing_elapsed_ns(now_ns) / 2)
        return;
    uint64_t memory = resident_bytes();
    findings_add(findings, &(finding){.kind = FINDING_BACKLOG,
                                      .stack = writer,
                                      .subject = "output",
                                      .count = 1,
                                      .worst_ns = total_ns,
                                      .growth = {BACKLOG_OUTPUT, .memory_from = memory,
                                                 .memory_to = memory}});
}
