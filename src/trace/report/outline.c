#include "outline.h"

#include <inttypes.h>

void outline_init(text_outline *self, FILE *out, bool has_colour)
{
    *self = (text_outline){
        .out = out,
        .has_colour = has_colour,
        .line = g_string_new(NULL),
        .margin = g_string_new(NULL),
        .empty_phases = g_string_new(NULL),
    };
}

void outline_clear(text_outline *self)
{
    g_string_free(self->line, TRUE);
    g_string_free(self->margin, TRUE);
    g_string_free(self->empty_phases, TRUE);
    g_free(self->owed_phase);
}

void outline_indent(text_outline *self, size_t width)
{
    while (width-- > 0)
        g_string_append_c(self->line, ' ');
}

void outline_end_line(text_outline *self)
{
    g_string_append_c(self->line, '\n');
    (void)fwrite(self->margin->str, 1, self->margin->len, self->out);
    (void)fwrite(self->line->str, 1, self->line->len, self->out);
    g_string_truncate(self->line, 0);
}

static void print_quiet_steps(text_outline *self)
{
    uint64_t first = self->first_quiet_step, last = self->last_quiet_step;
    self->first_quiet_step = 0;
    if (first > 0)
        OUTLINE_LINE(self, STEP_INDENT, STYLE_DIM,
                     first == last ? "#%" PRIu64 " built-in nextTick"
                                   : "#%" PRIu64 " to #%" PRIu64 " built-in nextTicks",
                     first, last);
}

static void print_empty_turns(text_outline *self, uint64_t last)
{
    uint64_t first = self->first_empty_turn;
    self->first_empty_turn = 0;
    if (first > 0)
        OUTLINE_LINE(self, 0, STYLE_DIM,
                     first == last ? "turn %" PRIu64 ": nothing ran"
                                   : "turns %" PRIu64 " to %" PRIu64 ": nothing ran",
                     first, last);
}

static void print_empty_phases(text_outline *self)
{
    if (self->empty_phases->len > 0)
        OUTLINE_LINE(self, PHASE_INDENT, STYLE_DIM, "%s: empty", self->empty_phases->str);
    g_string_truncate(self->empty_phases, 0);
}

void outline_print_headings(text_outline *self)
{
    print_quiet_steps(self);
    if (self->owes_turn) {
        print_empty_turns(self, self->turn - 1);
        OUTLINE_PAINT(self, STYLE_BOLD, "turn %" PRIu64, self->turn);
        OUTLINE_PAINT(self, STYLE_DIM, "  at %.1f ms", (double)self->turn_us / 1000);
        outline_end_line(self);
        self->owes_turn = false;
    }
    print_empty_phases(self);
    g_autofree char *phase = g_steal_pointer(&self->owed_phase);
    if (phase)
        OUTLINE_LINE(self, PHASE_INDENT, STYLE_CYAN, "%s", phase);
}

static void leave_phase(text_outline *self)
{
    print_quiet_steps(self);
    g_autofree char *phase = g_steal_pointer(&self->owed_phase);
    if (phase)
        g_string_append_printf(self->empty_phases, "%s%s", self->empty_phases->len ? ", " : "",
                               phase);
}

static void leave_turn(text_outline *self)
{
    leave_phase(self);
    if (self->owes_turn && self->first_empty_turn == 0)
        self->first_empty_turn = self->turn;
    /* Before the first turn there is only the pass over timers that are due already. */
    if (self->owes_turn || self->turn == 0)
        g_string_truncate(self->empty_phases, 0);
    print_empty_phases(self);
    self->owes_turn = false;
}

void outline_leave_loop(text_outline *self)
{
    leave_turn(self);
    print_empty_turns(self, self->turn);
}

void outline_enter_turn(text_outline *self, uint64_t turn, uint64_t time_us)
{
    leave_turn(self);
    self->turn = turn;
    self->turn_us = time_us;
    self->owes_turn = true;
}

void outline_enter_phase(text_outline *self, const char *name)
{
    leave_phase(self);
    self->owed_phase = g_strdup(name);
}

void outline_add_quiet_step(text_outline *self, uint64_t step)
{
    self->last_quiet_step = step;
    if (self->first_quiet_step == 0)
        self->first_quiet_step = step;
}
