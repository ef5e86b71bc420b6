/*
 * Runs a program by backtracking, in the order that the standard gives. One trail on the heap holds
 * both the choices still open and the old values of slots, so the C stack does not grow.
 */
#include "regexp_program.h"

#include <string.h>
#include <unicode/utf16.h>

enum {
    FIRST_TRAIL_MARKS = 256,
    MAX_TRAIL_BYTES = 1 << 30,
    WORK_BETWEEN_POLLS = 1 << 20,
    FAIL = -1
};

/* A choice to resume, or, if `step` is negative, the old value `at` of slot `~step`. */
typedef struct {
    int32_t step, at, extra;
} mark;

typedef struct {
    const regexp_program *program;
    const regexp_step *steps;
    regexp_text text;
    bool is_unicode, is_full;
    int32_t at, *slots;
    mark *trail;
    int32_t height, capacity;
    int64_t work;
    GPtrArray *openers; /* atoms, of which one must match first; NULL if that is not known */
    uint8_t opens[256];
} matcher;

/* ---- The trail ---- */

static bool grow_trail(matcher *m)
{
    int32_t capacity = MIN(2 * m->capacity, (int32_t)(MAX_TRAIL_BYTES / sizeof(mark)));
    mark *trail = capacity > m->capacity ? g_try_renew(mark, m->trail, capacity) : NULL;
    if (!trail) {
        m->is_full = true;
        return false;
    }
    m->trail = trail;
    m->capacity = capacity;
    return true;
}

static inline void push(matcher *m, int32_t step, int32_t at, int32_t extra)
{
    if (m->height < m->capacity || grow_trail(m))
        m->trail[m->height++] = (mark){step, at, extra};
}

static inline void set_slot(matcher *m, int32_t slot, int32_t value)
{
    if (m->slots[slot] != value)
        push(m, ~slot, m->slots[slot], 0);
    m->slots[slot] = value;
}

static inline mark pop(matcher *m)
{
    mark top = m->trail[--m->height];
    if (top.step < 0)
        m->slots[~top.step] = top.at;
    return top;
}

/* ---- Characters ---- */

static inline bool splits_pair(const matcher *m, int32_t at)
{
    return m->is_unicode && at > 0 && at < (int32_t)m->text.length &&
           U16_IS_TRAIL(regexp_unit(m->text, at)) && U16_IS_LEAD(regexp_unit(m->text, at - 1));
}

/* Moves `at` over a character and gives it, or gives -1 at the edge of the text. */
static inline int32_t read_character(const matcher *m, int32_t *at, bool is_backward)
{
    if (*at == (is_backward ? 0 : (int32_t)m->text.length))
        return -1;
    int32_t direction = is_backward ? -1 : 1, middle = *at + direction;
    uint32_t unit = regexp_unit(m->text, MIN(*at, middle));
    *at = middle;
    if (!U16_IS_SURROGATE(unit) || !splits_pair(m, middle))
        return (int32_t)unit;
    *at += direction;
    return U16_GET_SUPPLEMENTARY(regexp_unit(m->text, middle - 1), regexp_unit(m->text, middle));
}

static inline bool take_character(matcher *m, const regexp_step *step)
{
    int32_t at = m->at, character = read_character(m, &at, step->is_backward);
    if (character < 0 || !regexp_atom_has(step->atom, character))
        return false;
    m->at = at;
    return true;
}

/* A lazy run's mark holds its count, and a greedy one's where its shortest form ends. */
static inline bool take_characters(matcher *m, int32_t index)
{
    const regexp_step *step = &m->steps[index];
    int32_t count = 0;
    for (; count < step->min; count++)
        if (!take_character(m, step))
            return false;
    int32_t shortest = m->at;
    while (!step->is_lazy && count < step->max && take_character(m, step))
        count++;
    m->work += count;
    if (step->is_lazy ? count < step->max : m->at != shortest)
        push(m, index, m->at, step->is_lazy ? count : shortest);
    return true;
}

static bool retake_characters(matcher *m, mark from)
{
    const regexp_step *step = &m->steps[from.step];
    if (!step->is_lazy) {
        read_character(m, &m->at, !step->is_backward);
        if (step->is_backward ? m->at < from.extra : m->at > from.extra)
            push(m, from.step, m->at, from.extra);
        return true;
    }
    if (!take_character(m, step))
        return false;
    if (from.extra + 1 < step->max)
        push(m, from.step, m->at, from.extra + 1);
    return true;
}

/* The engine finds a class's longest string, so a shorter one is found by showing it less. */
static bool take_string(matcher *m, int32_t index, int32_t longest)
{
    const regexp_step *step = &m->steps[index];
    int32_t direction = step->is_backward ? -1 : 1;
    longest = MIN(longest, step->is_backward ? m->at : (int32_t)m->text.length - m->at);
    if (longest > 0 && splits_pair(m, m->at + direction * longest))
        longest--;
    size_t start = step->is_backward ? m->at - longest : m->at;
    regexp_text shown = {(const char *)m->text.chars + start * (m->text.is_latin1 ? 1 : 2), longest,
                         m->text.is_latin1};
    int32_t length = regexp_atom_match(step->atom, shown);
    if (length < 0)
        return false;
    if (length > 0)
        push(m, index, m->at, length - 1);
    m->at += direction * length;
    return true;
}

static bool differ_only_in_case(const regexp_step *step, int32_t one, int32_t other)
{
    if (!step->atom || other < 0)
        return false;
    uint16_t units[2 * U16_MAX_LENGTH];
    int32_t length = 0;
    U16_APPEND_UNSAFE(units, length, one);
    U16_APPEND_UNSAFE(units, length, other);
    return regexp_atom_match(step->atom, (regexp_text){units, length, false}) == length;
}

static bool take_reference(matcher *m, const regexp_step *step)
{
    for (int32_t group = step->min; group <= step->max; group++) {
        const int32_t *ends = &m->slots[(size_t)2 * group];
        if (ends[0] < 0 ||
            (step->name && step->name != g_array_index(m->program->names, GQuark, group)))
            continue;
        int32_t at = ends[step->is_backward];
        for (; step->is_backward ? at > ends[0] : at < ends[1]; m->work++) {
            int32_t wanted = read_character(m, &at, step->is_backward);
            int32_t found = read_character(m, &m->at, step->is_backward);
            if (found != wanted && !differ_only_in_case(step, wanted, found))
                return false;
        }
        break;
    }
    return true;
}

/* ---- Assertions ---- */

static int32_t neighbour(const matcher *m, bool is_before)
{
    int32_t at = m->at;
    return read_character(m, &at, is_before);
}

static bool is_line_edge(const matcher *m, const regexp_step *step)
{
    int32_t c = neighbour(m, step->kind == STEP_LINE_START);
    return c < 0 || (step->is_multiline && (c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029));
}

static bool is_boundary(const matcher *m, const regexp_step *step)
{
    int32_t before = neighbour(m, true), after = neighbour(m, false);
    return (before >= 0 && regexp_atom_has(step->atom, before)) !=
           (after >= 0 && regexp_atom_has(step->atom, after));
}

/* The body has matched. It is never tried another way, but what it captured can still be undone. */
static int32_t end_look(matcher *m, const regexp_step *step)
{
    int32_t base = m->slots[step->slot];
    if (step->is_negated) {
        while (m->height > base)
            pop(m);
        return FAIL;
    }
    m->at = m->trail[base].at;
    int32_t height = m->height;
    m->height = base;
    for (int32_t i = base; i < height; i++)
        if (m->trail[i].step < 0)
            m->trail[m->height++] = m->trail[i];
    return m->steps[step->other].next;
}

/* ---- Steps. Each function gives the step to run next, or FAIL. ---- */

static inline int32_t advance(matcher *m, int32_t index)
{
    const regexp_step *step = &m->steps[index];
    int32_t *own = &m->slots[step->slot];
    switch (step->kind) {
    case STEP_CHARACTERS:
        return take_characters(m, index) ? step->next : FAIL;
    case STEP_STRINGS:
        return take_string(m, index, step->max) ? step->next : FAIL;
    case STEP_LINE_START:
    case STEP_LINE_END:
        return is_line_edge(m, step) ? step->next : FAIL;
    case STEP_BOUNDARY:
        return is_boundary(m, step) != step->is_negated ? step->next : FAIL;
    case STEP_REFERENCE:
        return take_reference(m, step) ? step->next : FAIL;
    case STEP_EITHER:
        push(m, index, m->at, 0);
        break;
    case STEP_OPEN:
        set_slot(m, step->slot, m->at);
        break;
    case STEP_CLOSE:
        set_slot(m, 2 * step->min, MIN(*own, m->at));
        set_slot(m, 2 * step->min + 1, MAX(*own, m->at));
        break;
    case STEP_LOOP_START:
        set_slot(m, step->slot, 0);
        break;
    case STEP_LOOP:
        if (*own < step->min)
            return step->other;
        if (*own >= step->max)
            break;
        push(m, index, m->at, 0);
        return step->is_lazy ? step->next : step->other;
    case STEP_ROUND:
        set_slot(m, step->slot + 1, m->at);
        for (int32_t group = step->min; group <= step->max; group++)
            set_slot(m, 2 * group, -1);
        break;
    case STEP_ROUND_END:
        if (*own >= step->min && own[1] == m->at)
            return FAIL;
        if (*own < step->min || step->max != REGEXP_UNBOUNDED)
            set_slot(m, step->slot, *own + 1);
        break;
    case STEP_LOOK:
        *own = m->height;
        push(m, index, m->at, 0);
        return step->other;
    case STEP_LOOK_END:
        return end_look(m, step);
    case STEP_NOTHING:
    case STEP_MATCH:
        break;
    }
    return step->next;
}

static inline int32_t resume(matcher *m, mark from)
{
    if (from.step < 0)
        return FAIL;
    const regexp_step *step = &m->steps[from.step];
    m->at = from.at;
    switch (step->kind) {
    case STEP_CHARACTERS:
        return retake_characters(m, from) ? step->next : FAIL;
    case STEP_STRINGS:
        return take_string(m, from.step, from.extra) ? step->next : FAIL;
    case STEP_LOOP:
        return step->is_lazy ? step->other : step->next;
    case STEP_LOOK:
        return step->is_negated ? step->next : FAIL;
    default:
        return step->other;
    }
}

static regexp_outcome match_here(matcher *m, bool (*should_stop)(void))
{
    for (int32_t index = m->program->entry; !m->is_full;) {
        if (index == FAIL) {
            if (m->height == 0)
                return REGEXP_FAILED;
            index = resume(m, pop(m));
            continue;
        }
        if (m->steps[index].kind == STEP_MATCH)
            return REGEXP_MATCHED;
        if (++m->work > WORK_BETWEEN_POLLS) {
            m->work = 0;
            if (should_stop())
                return REGEXP_STOPPED;
        }
        index = advance(m, index);
    }
    return REGEXP_TOO_LARGE;
}

/* ---- Where a match can start ---- */

/* Lookarounds are passed over, as they can only rule more out. */
static GPtrArray *find_openers(const regexp_program *program)
{
    GPtrArray *openers = g_ptr_array_new();
    bool *is_seen = g_new0(bool, program->steps->len);
    int32_t *waiting = g_new(int32_t, 2 * (size_t)program->steps->len + 1), count = 0;
    waiting[count++] = program->entry;
    while (openers && count > 0) {
        int32_t index = waiting[--count];
        const regexp_step *step = &g_array_index(program->steps, regexp_step, index);
        if (is_seen[index])
            continue;
        is_seen[index] = true;
        if (step->kind == STEP_MATCH || step->kind == STEP_REFERENCE || step->kind == STEP_STRINGS)
            g_clear_pointer(&openers, g_ptr_array_unref);
        if (step->kind == STEP_CHARACTERS)
            g_ptr_array_add(openers, step->atom);
        if (step->kind == STEP_EITHER || step->kind == STEP_LOOP)
            waiting[count++] = step->other;
        if (step->kind != STEP_CHARACTERS || step->min == 0)
            waiting[count++] = step->next;
    }
    g_free(waiting);
    g_free(is_seen);
    return openers;
}

static inline bool may_open(matcher *m, int32_t character)
{
    if (!m->openers || character < 0 || character >= (int32_t)sizeof m->opens)
        return true;
    if (m->opens[character] == REGEXP_UNKNOWN) {
        m->opens[character] = REGEXP_NO;
        for (unsigned i = 0; i < m->openers->len && m->opens[character] == REGEXP_NO; i++)
            if (regexp_atom_has(m->openers->pdata[i], character))
                m->opens[character] = REGEXP_YES;
    }
    return m->opens[character] == REGEXP_YES;
}

regexp_outcome regexp_search(const regexp_program *program, regexp_text text, int32_t start,
                             int32_t *offsets, bool (*should_stop)(void))
{
    matcher m = {program,
                 &g_array_index(program->steps, regexp_step, 0),
                 text,
                 .is_unicode = program->flags & (REGEXP_UNICODE | REGEXP_SETS),
                 .slots = g_new(int32_t, program->slot_count),
                 .trail = g_new0(mark, FIRST_TRAIL_MARKS),
                 .capacity = FIRST_TRAIL_MARKS,
                 .openers = find_openers(program)};
    memset(m.slots, -1, program->slot_count * sizeof *m.slots);

    regexp_outcome outcome = REGEXP_FAILED;
    for (int32_t next = start, character = 0; outcome == REGEXP_FAILED && character >= 0;) {
        start = m.at = next;
        character = read_character(&m, &next, false);
        if (may_open(&m, character))
            outcome = match_here(&m, should_stop);
        if (program->flags & REGEXP_STICKY)
            break;
    }
    if (outcome == REGEXP_MATCHED) {
        m.slots[0] = start;
        m.slots[1] = m.at;
        /* Only its start says whether a group is set. */
        for (unsigned i = 0; i < 2 * program->names->len; i++)
            offsets[i] = m.slots[i & ~1U] < 0 ? -1 : m.slots[i];
    }
    g_clear_pointer(&m.openers, g_ptr_array_unref);
    g_free(m.trail);
    g_free(m.slots);
    return outcome;
}
