#include "comparison_text.h"

#include "report/terminal.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_COLUMN_WIDTH = 100,
    MIN_COLUMN_WIDTH = 2, /* for one wide character */
    MAX_CELL_SIZE = 2000,
    SEPARATOR_WIDTH = 3,
    LOOP_NAME_WIDTH = 9,
    /* A long output is shown around its start, its partings and its end. */
    MAX_ROWS_UNFOLDED = 200,
    CONTEXT_ROWS = 20,
    MAX_REPEATS = 10,
};

typedef struct {
    const comparison *compared;
    GString *out;
    bool has_colour;
    int width, margin, column_widths[LOOP_COUNT];
    size_t row_count;
} layout;

#define PAINT(self, ...) terminal_paint((self)->out, (self)->has_colour, __VA_ARGS__)

static void end_line(layout *self)
{
    while (self->out->len > 0 && self->out->str[self->out->len - 1] == ' ')
        g_string_truncate(self->out, self->out->len - 1);
    g_string_append_c(self->out, '\n');
}

/* Takes the longest start of `*rest` that fits, up to a space if there is one. */
static char *take_piece(const char **rest, int width)
{
    const char *start = *rest, *end = terminal_fit(start, width);
    const char *space = *end ? memrchr(start, ' ', end - start + 1) : NULL;
    *rest = space && space > start ? space + 1 : end;
    return g_strndup(start, (space && space > start ? space : end) - start);
}

/* ---- The columns ---- */

static bool parts_at(const layout *self, size_t column, size_t row)
{
    const parting *found = &self->compared->partings[column - 1];
    return found->verdict == RUNS_DIFFERENT && found->line_index == row;
}

static bool is_shown(const layout *self, size_t row)
{
    bool is_near = self->row_count <= MAX_ROWS_UNFOLDED || row < CONTEXT_ROWS;
    for (size_t i = 0; i < LOOP_COUNT - 1; i++) {
        const parting *found = &self->compared->partings[i];
        is_near |=
            row + CONTEXT_ROWS >= found->line_index && row <= found->line_index + CONTEXT_ROWS;
    }
    return is_near || row + CONTEXT_ROWS >= self->row_count;
}

static char *cell_text(const transcript_line *line)
{
    if (!line)
        return g_strdup("");
    GString *text = g_string_new(NULL);
    size_t size = MIN(line->size, MAX_CELL_SIZE);
    /* Not within a character. */
    while (size > 0 && (line->text[size] & 0xc0) == 0x80)
        size--;
    terminal_append_output(text, false, line->text, size);
    return g_string_free(g_string_append(text, size < line->size ? "..." : ""), FALSE);
}

/* The widest column gives way first. */
static void measure_columns(layout *self)
{
    int *widths = self->column_widths, total = 0;
    for (size_t column = 0; column < LOOP_COUNT; column++) {
        const transcript *run = self->compared->runs[column];
        widths[column] = (int)strlen(run->loop_name);
        for (size_t row = 0; row < run->lines->len; row++) {
            g_autofree char *text =
                is_shown(self, row) ? cell_text(transcript_line_at(run, row)) : NULL;
            int width = text ? terminal_width(text) : 0;
            widths[column] = MAX(widths[column], MIN(width, MAX_COLUMN_WIDTH));
        }
        total += widths[column];
    }
    int room = self->width - self->margin - SEPARATOR_WIDTH * (LOOP_COUNT - 1);
    for (; self->width > 0 && total > MAX(room, MIN_COLUMN_WIDTH * LOOP_COUNT); total--) {
        int *widest = widths;
        for (size_t column = 1; column < LOOP_COUNT; column++)
            widest = widths[column] > *widest ? &widths[column] : widest;
        --*widest;
    }
}

/* The margin of its first line is there already. */
static void print_cells(layout *self, const char *rests[LOOP_COUNT],
                        const text_style styles[LOOP_COUNT])
{
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (size_t column = 0; column < LOOP_COUNT; column++) {
            int width = self->column_widths[column];
            g_autofree char *piece = take_piece(&rests[column], width);
            if (column > 0)
                PAINT(self, STYLE_DIM, " | ");
            PAINT(self, piece[0] ? styles[column] : STYLE_PLAIN, "%s", piece);
            PAINT(self, STYLE_PLAIN, "%*s", MAX(width - terminal_width(piece), 0), "");
            has_more |= rests[column][0] != '\0';
        }
        end_line(self);
        if (has_more)
            PAINT(self, STYLE_PLAIN, "%*s", self->margin, "");
    }
}

static void print_heading(layout *self)
{
    const char *names[LOOP_COUNT];
    for (size_t column = 0; column < LOOP_COUNT; column++)
        names[column] = self->compared->runs[column]->loop_name;
    PAINT(self, STYLE_PLAIN, "%*s", self->margin, "");
    print_cells(self, names, (text_style[]){STYLE_BOLD, STYLE_BOLD, STYLE_BOLD});
    PAINT(self, STYLE_PLAIN, "%*s", self->margin, "");
    for (size_t column = 0; column < LOOP_COUNT; column++) {
        g_autofree char *dashes = g_strnfill(self->column_widths[column], '-');
        PAINT(self, STYLE_DIM, "%s%s", column > 0 ? "-+-" : "", dashes);
    }
    end_line(self);
}

static void print_row(layout *self, size_t row)
{
    bool is_parting = parts_at(self, 1, row) || parts_at(self, 2, row);
    char *cells[LOOP_COUNT];
    const char *rests[LOOP_COUNT];
    text_style styles[LOOP_COUNT];
    for (size_t column = 0; column < LOOP_COUNT; column++) {
        const transcript_line *line = transcript_line_at(self->compared->runs[column], row);
        rests[column] = cells[column] = cell_text(line);
        styles[column] = line && line->kind != LINE_OUTPUT                            ? STYLE_RED
                         : is_parting && (column == 0 || parts_at(self, column, row)) ? STYLE_YELLOW
                                                                                      : STYLE_PLAIN;
    }
    PAINT(self, is_parting ? STYLE_YELLOW : STYLE_DIM, "%c%*zu", is_parting ? '>' : ' ',
          self->margin - 3, row + 1);
    g_string_append(self->out, "  ");
    print_cells(self, rests, styles);
    for (size_t column = 0; column < LOOP_COUNT; column++)
        g_free(cells[column]);
}

static bool repeats_last_row(const layout *self, size_t row)
{
    for (size_t column = 0; column < LOOP_COUNT; column++) {
        const transcript *run = self->compared->runs[column];
        const transcript_line *line = transcript_line_at(run, row);
        const transcript_line *last = transcript_line_at(run, row - 1);
        if (line ? !last || !g_str_equal(line->text, last->text) : last != NULL)
            return false;
    }
    return row < self->row_count;
}

static void print_rows(layout *self)
{
    for (size_t row = 0; row < self->row_count;) {
        size_t repeats = 0, hidden = 0;
        while (repeats_last_row(self, row + repeats))
            repeats++;
        while (repeats <= MAX_REPEATS && !is_shown(self, row + hidden))
            hidden++;
        if (repeats <= MAX_REPEATS && hidden == 0) {
            print_row(self, row++);
            continue;
        }
        size_t count = hidden > 0 ? hidden : repeats;
        PAINT(self, STYLE_DIM, "%*s(%zu more %s)", self->margin, "", count,
              hidden == 0  ? "of the same"
              : count == 1 ? "line"
                           : "lines");
        end_line(self);
        row += count;
    }
}

/* ---- The explanation ---- */

/* `head` stands in the margin of the first line, and is no wider than `margin`. */
G_GNUC_PRINTF(4, 5)
static void print_paragraph(layout *self, const char *head, int margin, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *raw = g_strdup_vprintf(format, list), *text = terminal_safe(raw);
    va_end(list);
    int width = self->width > 0 ? MAX(MIN(self->width, MAX_COLUMN_WIDTH) - margin, 1) : G_MAXINT;
    for (const char *rest = text; *rest; head = "") {
        g_autofree char *piece = take_piece(&rest, width);
        PAINT(self, head[0] ? STYLE_CYAN : STYLE_PLAIN, "%-*s", margin, head);
        PAINT(self, margin == 0 ? STYLE_BOLD : STYLE_PLAIN, "%s", piece);
        end_line(self);
    }
}

/* Steps have the numbers that `rondo trace` and the player give them. */
static char *wording_of_callback(const callback *each, const transcript_line *printed)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "#%" PRIu64 " %s", each->step, each->label);
    if (each->kind == KIND_SCRIPT && printed && printed->at.file)
        g_string_append_printf(text, " (%s:%" PRIu64 ")", printed->at.file, printed->at.line);
    if (each->is_job && each->task->kind != KIND_SCRIPT)
        g_string_append_printf(text, ", after #%" PRIu64 " %s", each->task->step,
                               each->task->label);
    return g_string_free(text, FALSE);
}

static char *wording_of_side(parting_side side, bool is_at_line)
{
    if (side.callback)
        return wording_of_callback(side.callback, side.line);
    if (!is_at_line)
        return g_strdup("never runs that");
    if (side.line && side.run->has_reached_limit)
        return g_strdup("is past the end of its trace, which --max-events can lengthen");
    if (side.line && side.line->kind == LINE_CUT && side.run->kept_alive_by)
        return g_strconcat("was still running, kept alive by ", side.run->kept_alive_by, NULL);
    if (side.line && side.line->kind == LINE_CUT)
        return g_strdup("was still running");
    return g_strdup(side.line && side.line->kind == LINE_OUTPUT
                        ? "output that the trace has not seen, such as a child's"
                        : "has ended");
}

static void print_side(layout *self, parting_side side, bool is_at_line)
{
    g_autofree char *head = g_strconcat("  ", side.run->loop_name, NULL);
    g_autofree char *text = wording_of_side(side, is_at_line);
    print_paragraph(self, head, LOOP_NAME_WIDTH + 2, "%s", text);
}

static void explain(layout *self, const parting *found)
{
    const char *node = found->node.run->loop_name, *other = found->other.run->loop_name;
    end_line(self);
    if (found->verdict != RUNS_DIFFERENT) {
        print_paragraph(self, "", 0, "%s and %s print the same%s.", node, other,
                        found->verdict == RUNS_SAME ? ""
                                                    : " as far as they ran, but both were cut");
        return;
    }
    print_paragraph(self, "", 0, "%s and %s part at line %zu:", node, other, found->line_index + 1);
    print_side(self, found->node, true);
    print_side(self, found->other, true);
    if (found->cause != CAUSE_AT_LINE) {
        print_paragraph(self, "", 2,
                        found->cause == CAUSE_EARLIER
                            ? "That follows from an earlier choice:"
                            : "The likely cause is the first choice that differs:");
        print_side(self, found->earlier_node, false);
        print_side(self, found->earlier_other, false);
    }
    const char *unknown =
        found->is_same_callback
            ? "none of the loop's. One callback printed both lines, so a value differs: the "
              "time, a random number, or what an API gives there."
            : "none is recognised. With -o, the players show each step that led here.";
    print_paragraph(self, "  rule", LOOP_NAME_WIDTH + 2, "%s", found->rule ? found->rule : unknown);
}

char *comparison_to_text(const comparison *compared, int width, bool has_colour)
{
    layout self = {compared, g_string_new(NULL), has_colour, .width = width};
    for (size_t column = 0; column < LOOP_COUNT; column++)
        self.row_count = MAX(self.row_count, compared->runs[column]->lines->len);
    self.margin = snprintf(NULL, 0, "> %zu  ", self.row_count);
    measure_columns(&self);
    print_heading(&self);
    print_rows(&self);

    if (compared->partings[0].verdict == RUNS_SAME && compared->partings[1].verdict == RUNS_SAME) {
        end_line(&self);
        print_paragraph(&self, "", 0, "All three loops print the same.");
    } else {
        for (size_t i = 0; i < LOOP_COUNT - 1; i++)
            explain(&self, &compared->partings[i]);
    }
    return g_string_free(self.out, FALSE);
}
